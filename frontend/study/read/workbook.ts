// A sheet of an .xlsx workbook as tab-separated text, streamed so that the XML is never held.
import { Parser } from 'saxen';
import { InputError } from '../../messages.ts';
import { breathe, type Work } from '../../work.ts';
import { checkShape, checkUnpacked, LIMITS } from '../limits.ts';
import type { ZipEntry } from './zip.ts';

export interface Worksheet {
  name: string;
  hidden: boolean;
  /** Of its XML, in bytes. */
  size: number;
  /** One line for each row. `decimals` says that some cell is stored as a number with a fraction. */
  read: () => Promise<{ blob: Blob; decimals: boolean }>;
}

interface Handlers {
  open?: (tag: string, attributes: () => Record<string, string | undefined>) => void;
  /** Gets the text of value elements, without phonetic guides. */
  text?: (text: string) => void;
  close?: (tag: string) => void;
}

interface Book {
  work: Work;
  file: string;
  entries: ZipEntry[];
}

/** Excel's last row and column. */
const [LAST_ROW, LAST_COLUMN] = [2 ** 20, 2 ** 14];

async function walk(
  { work, file }: Book,
  entry: ZipEntry | undefined,
  on: Handlers,
): Promise<void> {
  if (!entry) return;
  checkUnpacked(file, entry.size, LIMITS.worksheetBytes);
  const local = (tag: string) => (tag.includes(':') ? tag.slice(tag.indexOf(':') + 1) : tag);
  let [inValue, phonetic] = [false, false];
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) => {
    const tag = local(name);
    phonetic ||= tag === 'rPh';
    inValue = !phonetic && (tag === 'v' || tag === 't');
    on.open?.(
      tag,
      tag === 'c'
        ? attributes
        : () =>
            Object.fromEntries(
              Object.entries(attributes()).map(([key, value]) => [local(key), decode(value)]),
            ),
    );
  });
  parser.on('text', (text, decode) => inValue && on.text?.(decode(text)));
  parser.on('cdata', (text) => inValue && on.text?.(text));
  parser.on('closeTag', (name) => {
    const tag = local(name);
    phonetic &&= tag !== 'rPh';
    inValue = false;
    on.close?.(tag);
  });

  const decoder = new TextDecoder();
  let read = 0;
  await entry.stream(async (chunk) => {
    for (let i = 0; i < chunk.length; i += 2 ** 16) {
      parser.write(decoder.decode(chunk.subarray(i, i + 2 ** 16), { stream: true }));
      await breathe(work);
    }
    work.onProgress?.({ step: `Reading ${file}`, share: (read += chunk.length) / entry.size });
  });
}

function find({ entries }: Book, path: string): ZipEntry | undefined {
  return entries.find((entry) => entry.path.toLowerCase() === path.toLowerCase());
}

/** Text as one field of one line. */
function asField(text: string): string {
  const plain = text.replace(/_x00(0[9AD])_|[\t\r\n]/g, ' ');
  return plain.includes('"') ? `"${plain.replaceAll('"', '""')}"` : plain;
}

async function readStrings(book: Book): Promise<string[]> {
  const strings: string[] = [];
  let value = '';
  await walk(book, find(book, 'xl/sharedStrings.xml'), {
    text: (text) => (value += text),
    close(tag) {
      if (tag !== 'si') return;
      strings.push(asField(value));
      value = '';
    },
  });
  return strings;
}

/** The number format of each cell style, with only the built-in ones that are dates. */
async function readFormats(book: Book): Promise<string[]> {
  const codes = new Map([
    ['14', 'y-m-d'],
    ['15', 'y-m-d'],
    ['16', 'd-mmm'],
    ['17', 'mmm-yy'],
    ['22', 'y-m-d'],
  ]);
  const formats: string[] = [];
  let inCellStyles = false;
  await walk(book, find(book, 'xl/styles.xml'), {
    open(tag, attributes) {
      const { numFmtId = '', formatCode = '' } = attributes();
      if (tag === 'numFmt')
        codes.set(
          numFmtId,
          formatCode.replace(/"[^"]*"|\[[^\]]*\]|\\(?=-)|\\.|;.*/g, '').toLowerCase(),
        );
      inCellStyles ||= tag === 'cellXfs';
      if (inCellStyles && tag === 'xf') formats.push(codes.get(numFmtId) ?? '');
    },
    close: (tag) => (inCellStyles &&= tag !== 'cellXfs'),
  });
  return formats;
}

/** A count that took on a date's format from the cell beside it falls in the early 1900s. */
function isMisformatted(days: number, format: string): boolean {
  return days < (format.includes('y') && format.includes('d') ? 1500 : 30_000);
}

/** Dates that were once gene symbols, such as 2-Sep, keep the spelling that they have on screen. */
function spellDate(days: number, format: string, from1904: boolean): string {
  const date = new Date(Date.UTC(1899, 11, 30) + (days + (from1904 ? 1462 : 0)) * 86_400_000);
  if (Number.isNaN(date.getTime())) return String(days);
  const [, day = '', month = '', year = ''] = date.toUTCString().split(' ');
  if (!format.includes('y')) return `${Number(day)}-${month}`;
  return format.includes('d') ? date.toISOString().slice(0, 10) : `${month}-${year.slice(2)}`;
}

/** "B3" gives [2, 1]. */
function positionOf(address: string): [row: number, column: number] {
  let [column, i] = [0, 0];
  for (; address.charCodeAt(i) >= 65; i++) column = column * 26 + address.charCodeAt(i) - 64;
  return [Math.min(Number(address.slice(i)), LAST_ROW) - 1, Math.min(column, LAST_COLUMN) - 1];
}

/** A merged cell stands for all that it covers, unless it is a title with nothing beside it. */
function fillMerged(lines: string[], range: string): void {
  const [from = '', to = from] = range.split(':');
  const [[top, left], [bottom, right]] = [positionOf(from), positionOf(to)];
  const first = lines[top]?.split('\t') ?? [];
  const value = first[left];
  if (!value || (right > left && first.filter(Boolean).length === 1)) return;
  for (let row = top; row <= Math.min(bottom, lines.length - 1); row++) {
    const cells = lines[row]?.split('\t') ?? [];
    for (let column = left; column <= right; column++) cells[column] = value;
    lines[row] = cells.join('\t');
  }
}

async function readSheet(book: Book, entry: ZipEntry | undefined, from1904: boolean) {
  checkUnpacked(book.file, entry?.size ?? 0, LIMITS.worksheetBytes);
  const [strings, formats] = [await readStrings(book), await readFormats(book)];
  const isDate = formats.map((format) => /[dy]/.test(format));
  const lines: string[] = [];
  let cells: string[] = [];
  let [row, column, width, decimals] = [-1, -1, 0, false];
  let [value, type, style] = ['', '', 0];

  const spell = () => {
    if (type === 's') return strings[Number(value)] ?? '';
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    if (type !== 'n') return asField(value);
    if (isDate[style] && !isMisformatted(Number(value), formats[style] ?? ''))
      return spellDate(Number(value), formats[style] ?? '', from1904);
    decimals ||= value.includes('.');
    // Excel stores 7.1 as 7.0999999999999996.
    return value.length > 15 && value.includes('.') ? String(Number(value)) : value;
  };
  await walk(book, entry, {
    open(tag, attributes) {
      if (tag === 'c') {
        const { r, t = 'n', s } = attributes();
        [column, value, type, style] = [r ? positionOf(r)[1] : column + 1, '', t, Number(s ?? 0)];
      } else if (tag === 'row') {
        [row, column, cells] = [Math.min(Number(attributes().r ?? row + 2), LAST_ROW) - 1, -1, []];
      } else if (tag === 'mergeCell') fillMerged(lines, attributes().ref ?? '');
    },
    text: (text) => (value += text),
    close(tag) {
      if (tag === 'c' && value) cells[column] = spell();
      if (tag !== 'row' || cells.length === 0) return;
      width = Math.max(width, cells.length);
      checkShape(book.file, row + 1, width);
      lines[row] = cells.join('\t');
    },
  });

  // A workbook leaves out a row's last cells if they are empty, and in text that is a fault.
  const parts: Blob[] = [];
  const padded = (line = '') =>
    line ? line + '\t'.repeat(Math.max(0, width - line.split('\t').length)) : '';
  for (let i = 0, step = Math.ceil(50_000 / (width + 1)); i < lines.length; i += step) {
    parts.push(new Blob([Array.from(lines.slice(i, i + step), padded).join('\n'), '\n']));
    await breathe(book.work);
  }
  return { blob: new Blob(parts), decimals };
}

export async function listSheets(
  work: Work,
  file: string,
  entries: ZipEntry[],
): Promise<Worksheet[]> {
  const book = { work, file, entries };
  const targets = new Map<string, string>();
  await walk(book, find(book, 'xl/_rels/workbook.xml.rels'), {
    open(_, attributes) {
      const { Id = '', Target = '' } = attributes();
      targets.set(Id, Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`);
    },
  });
  const sheets: Worksheet[] = [];
  let from1904 = false;
  await walk(book, find(book, 'xl/workbook.xml'), {
    open(tag, attributes) {
      const { name = '', state = 'visible', id = '', date1904 = '' } = attributes();
      if (tag === 'workbookPr') from1904 ||= /^(1|true)$/.test(date1904);
      if (tag !== 'sheet') return;
      const entry = find(book, targets.get(id) ?? '');
      const read = () => readSheet(book, entry, from1904);
      sheets.push({ name, hidden: state !== 'visible', size: entry?.size ?? 0, read });
    },
  });
  if (sheets.length === 0) throw new InputError(`${file} has no sheets. Save it again as .xlsx.`);
  return sheets;
}
