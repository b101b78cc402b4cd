// A ranked list: each gene with one number, as in GSEA's RNK format.
import { at, bestOf, countOf, indicesOf, pick } from '../../collections.ts';
import {
  counted,
  errorAt,
  examples,
  fileNote,
  InputError,
  noteOn,
  quoted,
  type Note,
} from '../../messages.ts';
import { mapGently, type Work } from '../../work.ts';
import type { InputFile, TextColumn } from '../source.ts';
import { baseName } from './file-names.ts';
import { kindOf } from './kinds.ts';
import {
  allRecords,
  columnOf,
  filled,
  isComment,
  openText,
  readCells,
  SPACE,
  type TextRecord,
} from './text.ts';

export interface RankFile {
  file: InputFile;
  /** The file's name without its folder and extension. */
  name: string;
  /** Each column that could name the genes. */
  labels: TextColumn[];
  /** Finite, in the file's order. */
  values: Float64Array;
  notes: Note[];
}

export const RANK_FILE = /\.rnk(\.(txt|tsv|csv))?(\.gz)?$/i;

/** The test statistic in the tables of DESeq2 and limma. */
const STATISTIC = /^(stat|statistic|t)$/i;
const INFINITE = /^([+\-−]?)(inf|infinity|∞)$/i;
const NUMBER_LIKE = /^[+\-−]?([.,]?\d[\d.,'’\s]*(e[+-]?\d+)?|inf|infinity|∞|#?n\/?a|nan)$/i;
const SLIP = /^[+\-−]?\d+[.,]\d+\S?$/;
const NO_GENE = /[\s:]|gene|symbol|name|probe|feature|ensembl$|entrez|id$|^(x|v1|\.*1|row.*)?$/i;
const SUMMARY = /^(grand )?(totals?|sum|mean|average)$/i;
const SAMPLED = 200;

function isNumeric(records: readonly TextRecord[], column: number): boolean {
  const cells = columnOf(records, column).filter(Boolean);
  return countOf(cells, (cell) => NUMBER_LIKE.test(cell)) * 2 > cells.length;
}

/** Records from all over the file: a sorted one may start with nothing but gaps. */
function sampleOf(records: readonly TextRecord[]): TextRecord[] {
  const step = Math.ceil(records.length / SAMPLED);
  return records.filter((_, i) => i % step === 0);
}

function usualWidth(records: readonly TextRecord[]): number {
  const widths = records.map(({ cells }) => cells.length);
  return bestOf(widths, (width) => countOf(widths, (other) => other === width)) ?? 0;
}

/** The first gene is often the strongest, so a slip in its value must not make it a header. */
function findStart(records: readonly TextRecord[], genes: number, values: number): number {
  let headed = false;
  return records.findIndex((record) => {
    if (isComment(record)) return false;
    const [gene = '', value = ''] = [record.cells[genes], record.cells[values]];
    if (NUMBER_LIKE.test(value) || SLIP.test(value)) return true;
    if (headed && value && !NO_GENE.test(gene)) return true;
    headed ||= filled(record).length > 1;
    return false;
  });
}

/** Parts the data from the titles and header above it, and finds the columns. */
function findColumns(file: string, records: TextRecord[]) {
  const sample = sampleOf(records.filter((record) => !isComment(record)));
  const width = usualWidth(sample);
  const used = indicesOf({ length: width }).filter(
    (j) => countOf(sample, ({ cells }) => cells[j]) * 2 > sample.length,
  );
  const last = used.findLast((j) => isNumeric(sample, j));
  if (last === undefined || used.length < 2) {
    throw new InputError(
      `${file} is not a ranked list. Each line needs a gene and a number, such as its t statistic, with a tab between them.`,
    );
  }
  const start = findStart(records, at(used, 0), last);
  const above = records.slice(0, start);
  const heading = above.findLast((record) => filled(record).length > 1);
  const names = heading?.cells ?? [];
  // R leaves out the header of its row names.
  const header = names.length === width - 1 ? ['', ...names] : names;
  const body = records.slice(start).filter((record) => !isComment(record));

  const countsRows = (j: number) =>
    used.length > 2 && j === used[0] && !header[j] && isNumeric(sample, j);
  const [genes = 0, ...rest] = used.filter((j) => !countsRows(j));
  const numeric = rest.filter((j) => isNumeric(sample, j) && !/entrez|id$/i.test(header[j] ?? ''));
  // The values may come first, unless the genes are numbers too.
  if (numeric.length === 0 && isNumeric(sample, genes)) numeric.push(genes);
  const value =
    numeric.length === 1 ? numeric[0] : numeric.find((j) => STATISTIC.test(header[j] ?? ''));
  if (value === undefined) {
    const titles = numeric.map((j) => header[j] ?? `column ${j + 1}`);
    throw new InputError(
      `${file} has several columns of numbers: ${examples(titles, 8)}. Keep only the genes and the one to rank by, such as a t statistic.`,
    );
  }
  const labels = [genes, ...rest.filter((j) => !numeric.includes(j))].filter((j) => j !== value);
  return { header, above, body, width, labels, value, chosen: numeric.length > 1 };
}

async function readValues(work: Work, file: string, body: TextRecord[], column: number) {
  const cells = columnOf(body, column);
  const { kinds, values, ambiguous } = await readCells(work, cells);
  const refuse = (row: number, fault: string) =>
    errorAt(file, at(body, row).line, `${quoted(at(cells, row))} ${fault}`);
  if (ambiguous >= 0) {
    throw refuse(
      ambiguous,
      'could be a decimal or a number in the thousands. Save the file without thousands separators.',
    );
  }
  const text = indicesOf(cells).filter((i) => kinds[i] === 'text');
  const slip = text.find((i) => !INFINITE.test(at(cells, i)));
  if (slip !== undefined) throw refuse(slip, 'is not a number. Correct it, or write NA.');

  // The logarithm of a p-value that underflowed. Its place is certain, though its weight is not.
  const largest = values.reduce((most, x) => (Math.abs(x) > most ? Math.abs(x) : most), 0) || 1;
  for (const i of text) values[i] = (/^[-−]/.test(at(cells, i)) ? -1.01 : 1.01) * largest;
  return { values, infinite: text };
}

export async function readRankFile(work: Work, file: InputFile): Promise<RankFile> {
  if ((await kindOf(file)) !== 'text')
    throw new InputError(`${file.name} is not text. Save the ranked list as TSV or CSV.`);
  const text = await openText(work, file);
  const single = usualWidth(text.head) === 1;
  const records = await allRecords(text, single ? SPACE : text.separator);
  const { header, above, body, width, labels, value, chosen } = findColumns(file.name, records);
  const ragged = body.find(({ cells }) => cells.slice(width).some(Boolean));
  if (ragged) {
    throw errorAt(
      file.name,
      ragged.line,
      `there are ${ragged.cells.length} cells, but other lines have ${width}. Check for a stray separator or a decimal comma.`,
    );
  }

  const { values, infinite } = await readValues(work, file.name, body, value);
  const rows = indicesOf(body);
  const geneOf = (i: number) => at(body, i).cells[at(labels, 0)] ?? '';
  const kept = rows.filter((i) => !Number.isNaN(values[i]) && !SUMMARY.test(geneOf(i)));
  if (kept.length < 2) throw new InputError(`${file.name} has fewer than two genes with a value.`);
  const keptRecords = pick(body, kept);
  const title = (j: number) => header[j]?.replace(/^#\s*/, '') ?? `column ${j + 1}`;
  return {
    file,
    name: baseName(file.name).replace(/(\.(rnk|txt|tsv|csv))+$/i, '') || file.name,
    labels: await mapGently(work, labels, (j) => ({
      name: title(j),
      cells: columnOf(keptRecords, j),
    })),
    values: Float64Array.from(pick(values, kept)),
    notes: [
      ...(chosen ? [fileNote(file.name, `ranked by column ${quoted(title(value))}.`, true)] : []),
      ...noteOn(
        'files',
        above.filter((record) => !isComment(record)).map((record) => filled(record).join(' ')),
        (n) => `${file.name}: ${counted(n, 'line')} above the values read as a heading.`,
        !NO_GENE.test(header[at(labels, 0)] ?? ''),
      ),
      ...noteOn(
        'files',
        rows.map(geneOf).filter((name) => SUMMARY.test(name)),
        (n) => `${file.name}: ${counted(n, 'row')} dropped for summing up the others.`,
      ),
      ...noteOn(
        'values',
        rows.filter((i) => Number.isNaN(values[i])).map(geneOf),
        (n) => `${file.name}: ${counted(n, 'row')} dropped for having no value.`,
      ),
      ...noteOn(
        'values',
        infinite.map(geneOf),
        (n) =>
          `${file.name}: ${counted(n, 'infinite value')} placed just beyond the largest finite one.`,
        true,
      ),
    ],
  };
}
