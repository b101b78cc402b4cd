// Works back from the dates into which spreadsheets turn symbols such as SEPT2 and MARCH1.
import { unique } from '../collections.ts';

/** A month, and the number that followed it in the symbol. */
type Reading = [month: number, number: number];

/** How each month that begins some gene's name starts, in the languages of common spreadsheets. */
const MONTHS: [number, RegExp][] = [
  [2, /^(feb|f[eé]v|helmi|lut|фев)/],
  [3, /^(m[aáä]r|mrz|mrt|maa|bře|мар)/],
  [4, /^(apr|avr|abr|huhti|kwi|апр)/],
  [9, /^(sep|set|szept|syys|wrz|zář|eyl|rugs|сен)/],
  [10, /^(o[ck]t|ott|out|loka|paź|окт)/],
  [11, /^(nov|lis|ноя)/],
  [12, /^(d[eé][csz]|dic|joulu|gru|дек)/],
];
const STEMS: Record<number, string[]> = {
  2: ['FEB'],
  3: ['MAR', 'MARC', 'MARCH'],
  4: ['APR'],
  9: ['SEP', 'SEPT'],
  10: ['OCT'],
  11: ['NOV'],
  12: ['DEC'],
};

// R's make.names adds the X, and make.unique the last digit.
const DAY_MONTH = /^x?(\d\d?)[-./ ]+(\p{L}{3,9})\.?(?:[-./ ]+(\d\d|\d{4}))?(?:[._]\d)?$/u;
const MONTH_DAY = /^(\p{L}{3,9})[-./ ]+(\d\d?)(?:[-,/ ]+(\d\d|\d{4}))?$/u;
const YEAR_FIRST = /^x?(\d{4})[-./](\d\d?)[-./](\d\d?)(?:[ t].*)?$/;
const YEAR_LAST = /^x?(\d\d?)[-./] ?(\d\d?)[-./] ?(\d\d|\d{4})(?: .*)?$/;
const EAST_ASIAN = /^(\d\d?)[月월] ?(\d\d?)[日일]$/;
const SERIAL = /^[34]\d{4}(\.0)?$/;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;

/** A spreadsheet reads SEPT2 as 2 September of this year or, in some locales, as September 2002. */
function byDayOrYear(month: number, day: number, year: number): (Reading | null)[] {
  return [[month, day], day === 1 ? [month, year % 100] : null];
}

/** A quick test that every date passes. */
export function mayBeDate(label: string): boolean {
  return label.length <= 25 && /^x?\d(?!\d*_)|[-./ ](\d\d?|\d{4})$/i.test(label);
}

/** What a date means under each of four conventions: day or month first, by day or by year. */
function readDate(label: string, serials: boolean): (Reading | null)[] | null {
  const text = label.toLowerCase();
  const eitherOrder = (readings: (Reading | null)[]) => [...readings, ...readings];
  const named = (name = '', day = '', year?: string) => {
    const month = MONTHS.find(([, start]) => start.test(name))?.[0];
    if (!month) return null;
    const plain: Reading = [month, Number(day)];
    return eitherOrder(year ? byDayOrYear(month, Number(day), Number(year)) : [plain, plain]);
  };

  let parts;
  if ((parts = DAY_MONTH.exec(text))) return named(parts[2], parts[1], parts[3]);
  if ((parts = MONTH_DAY.exec(text))) return named(parts[1], parts[2], parts[3]);
  if (serials && SERIAL.test(text)) {
    const date = new Date(EXCEL_EPOCH + Number(text) * DAY_MS);
    return eitherOrder(
      byDayOrYear(date.getUTCMonth() + 1, date.getUTCDate(), date.getUTCFullYear()),
    );
  }
  parts = YEAR_FIRST.exec(text) ?? YEAR_LAST.exec(text) ?? EAST_ASIAN.exec(text);
  if (!parts) return null;
  const [a = 0, b = 0, c] = parts.slice(1).map(Number);
  if (c === undefined) return Array<Reading>(4).fill([a, b]);
  if (a > 31) return eitherOrder(byDayOrYear(b, c, a));
  return [...byDayOrYear(b, a, c), ...byDayOrYear(a, b, c)];
}

/** The current names of the mammalian genes whose official symbols once read as this date. */
export function mammalianGenes([month, number]: Reading): string[] {
  if (month === 3 && number >= 1 && number <= 11)
    return [`MARCHF${number}`, ...(number <= 2 ? [`MTARC${number}`] : [])];
  if (month === 9 && number === 15) return ['SELENOF'];
  if (month === 9 && number === 13) return ['SEPTIN7P2'];
  if (month === 9 && number >= 1 && number <= 14) return [`SEPTIN${number}`];
  return month === 12 && number === 1 ? ['DELEC1'] : [];
}

/** Every symbol, in capitals, that a spreadsheet would read as this date. */
export function spellings([month, number]: Reading): string[] {
  return (STEMS[month] ?? []).map((stem) => `${stem}${number}`);
}

/**
 * The genes that each date among `labels` could be. One spreadsheet wrote them all, so only the
 * conventions that explain the most of them count. `serials` allows Excel's day numbers.
 */
export function restoreDates(
  labels: readonly string[],
  serials: boolean,
  genesOf: (reading: Reading) => string[],
): Map<string, string[]> {
  const dates = labels.flatMap((label) => {
    const readings = mayBeDate(label) && readDate(label, serials);
    return readings ? [{ label, genes: readings.map((each) => (each ? genesOf(each) : [])) }] : [];
  });
  const explained = [0, 1, 2, 3].map(
    (convention) => unique(dates.flatMap(({ genes }) => genes[convention]?.[0] ?? [])).length,
  );
  const most = Math.max(...explained);
  return new Map(
    dates
      .map(({ label, genes }): [string, string[]] => [
        label,
        unique(genes.filter((_, convention) => explained[convention] === most).flat()),
      ])
      .filter(([, genes]) => genes.length > 0),
  );
}
