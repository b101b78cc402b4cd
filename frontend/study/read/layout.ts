// Works out, from a table's first records, where its header is and what each column holds.
import type { RowFormat } from '../../../wasm/core.ts';
import { at, bestOf, countOf, indicesOf, unique } from '../../collections.ts';
import { errorAt, examples, InputError, noteOn, quoted, type Note } from '../../messages.ts';
import { CELL_MARK, filled, firstCell, type TextFile, type TextRecord } from './text.ts';

export interface Layout {
  format: RowFormat;
  /** A name for each column. */
  names: string[];
  /** Rows between the header and the values, which describe the samples. */
  sampleRows: TextRecord[];
  firstRow: TextRecord;
  notes: Note[];
}

/** What a format's own preamble says of the table. The header is then the first record. */
export interface Declared {
  labelColumns: number;
  sampleRows: number;
}

interface TypedRecord extends TextRecord {
  kinds: string[];
}

const IDENTIFIER =
  /^$|^(x|#|no\.?|row|index)$|gene|symbol|probe|name|feature|entrez|ens|id(_ref)?$/i;
const GENE_PROPERTY =
  /^(.*entrez.*|(.*[ ._])?(gene|probe|transcript)?[ ._]?id|.*length|(gene[ ._])?(start|end|stop|strand|width)|chr|chrom.*|seqnames|gc([ ._]?content)?|gweight|gorder|#|no\.?|row|index)$/i;
const SUMMARY = /^(row[ ._]?)?(total|sum|mean|average|median|sd|stdev|variance)s?$/i;
const TEST_RESULT =
  /^(log2?[ ._]?(fc|fold[ ._]?change)|fold[ ._]?change|lfcse|basemean|aveexpr|logcpm|stat|(adj[ ._]?)?[pq][ ._-]?val(ue)?|p[ ._]?adj|fdr)$/i;
const SHORT_TEST_RESULT = /^(t|b|f|lr|z|p|q|se)$/i;

export function isComment(record: TextRecord): boolean {
  return /^[#!]/.test(firstCell(record));
}

async function withKinds(text: TextFile, all: TextRecord[]): Promise<TypedRecord[]> {
  const widest = Math.max(...all.map(({ cells }) => cells.length));
  const records = all.slice(0, Math.max(24, 40_000 / widest));
  const cells = records.flatMap((record) => record.cells).join(CELL_MARK);
  const { kinds } = await text.work.pool.call('readCells', cells);
  let end = 0;
  return records.map((record) => ({
    ...record,
    kinds: kinds.slice(end, (end += record.cells.length)),
  }));
}

interface Shape {
  records: TypedRecord[];
  /** The later records, which are taken to be rows of values. */
  body: TypedRecord[];
  width: number;
  numeric: boolean[];
  textual: boolean[];
}

async function measure(text: TextFile, all: TextRecord[]): Promise<Shape> {
  const records = await withKinds(text, all);
  const rows = records.filter((record) => !isComment(record) && filled(record).length > 1);
  const body = rows.slice(Math.floor(rows.length / 2));
  const lengths = body.map(({ cells }) => cells.length);
  const width = bestOf(unique(lengths), (n) => countOf(lengths, (other) => other === n)) ?? 0;
  const tally = (kind: string) =>
    Array.from({ length: width }, (_, j) => countOf(body, ({ kinds }) => kinds[j] === kind));
  const [numbers, texts] = [tally('number'), tally('text')];
  const numeric = numbers.map((count, j) => count > 0 && count >= at(texts, j));
  return { records, body, width, numeric, textual: texts.map((n, j) => n > 0 && !numeric[j]) };
}

/** The columns, after the first, that hold numbers. */
function numericColumns({ numeric }: Shape): number[] {
  return indicesOf(numeric).filter((j) => j > 0 && numeric[j]);
}

function holdsValues(record: TypedRecord, columns: number[]): boolean {
  const count = (kind: string) => countOf(columns, (j) => record.kinds[j] === kind);
  const marked = countOf(columns, (j) => record.cells[j]);
  return !isComment(record) && marked * 2 > columns.length && count('text') * 2 < marked;
}

/** Sample names that are numbers look like values; a header gives itself away in other ways. */
function isNumericHeader(record: TypedRecord, shape: Shape): boolean {
  const columns = numericColumns(shape);
  const allWhole = ({ cells }: TextRecord) => columns.every((j) => /^\d*$/.test(cells[j] ?? ''));
  const named = IDENTIFIER.test(firstCell(record)) && !/\d/.test(firstCell(record));
  return (
    named ||
    record.cells.length === shape.width - 1 ||
    (allWhole(record) && !shape.body.some(allWhole))
  );
}

function findHeader(text: TextFile, shape: Shape): { header: TextRecord; firstRow: number } {
  const columns = numericColumns(shape);
  const firstRow = shape.records.findIndex((record) => holdsValues(record, columns));
  const wide = shape.records
    .slice(0, Math.max(firstRow, 0))
    .filter((record) => record.cells.length >= shape.width - 1)
    .filter((record) => filled(record).length >= Math.max(columns.length, 2) * 0.75);
  const plain = wide.filter((record) => !isComment(record));

  // Of several header rows, the one that names the samples repeats itself least.
  const header =
    bestOf(
      plain,
      ({ cells }) => unique(columns.map((j) => cells[j] ?? '').filter(Boolean)).length,
    ) ?? wide.at(-1);
  if (header) return { header, firstRow };

  const first = shape.records[firstRow];
  if (first && isNumericHeader(first, shape)) return { header: first, firstRow: firstRow + 1 };
  throw errorAt(
    text.name,
    (first ?? at(shape.records, 0)).line,
    'the values have no header. Add a first line that names each sample.',
  );
}

function columnNames(text: TextFile, header: TextRecord, shape: Shape): string[] {
  const lastIsEmpty = !shape.numeric.at(-1) && !shape.textual.at(-1);
  if (header.cells.length !== shape.width - 1 || lastIsEmpty) return header.cells;
  if (/^(gene|symbol|probe|id)\D*$/i.test(firstCell(header))) {
    throw errorAt(
      text.name,
      header.line,
      `the header has ${header.cells.length} names but the rows have ${shape.width} cells. Add the missing sample name.`,
    );
  }
  // R's write.table leaves out the cell above the row names.
  return ['', ...header.cells];
}

function inferRoles(names: string[], shape: Shape): RowFormat['roles'] {
  const firstNumeric = numericColumns(shape)[0] ?? 1;
  const namedElsewhere = shape.textual.slice(1).includes(true);
  const results = names.some((name) => TEST_RESULT.test(name));
  return Array.from({ length: Math.max(shape.width, names.length) }, (_, j) => {
    const name = names[j] ?? '';
    if (shape.textual[j]) return name || j < firstNumeric ? 'label' : 'ignored';
    if (!shape.numeric[j] && !name) return 'empty';
    if (j === 0 && (!namedElsewhere || IDENTIFIER.test(name))) return 'label';
    if (GENE_PROPERTY.test(name) || (!shape.numeric[j] && j < firstNumeric)) return 'label';
    if (SUMMARY.test(name) || TEST_RESULT.test(name)) return 'ignored';
    return results && SHORT_TEST_RESULT.test(name) ? 'ignored' : 'value';
  });
}

async function findDecimalMark(text: TextFile, rows: TextRecord[], columns: number[]) {
  const cells = rows.flatMap((record) => columns.map((j) => record.cells[j] ?? ''));
  const { decimalMark, ambiguous } = await text.work.pool.call('readCells', cells.join(CELL_MARK));
  if (ambiguous < 0) return decimalMark;
  throw errorAt(
    text.name,
    at(rows, Math.floor(ambiguous / columns.length)).line,
    `${quoted(at(cells, ambiguous))} could be a decimal or a number in the thousands. Save the file without thousands separators.`,
  );
}

/** Whether the records look more like genes by samples than like a sample sheet. */
export async function looksLikeMatrix(text: TextFile): Promise<boolean> {
  const shape = await measure(text, text.head);
  const numeric = numericColumns(shape);
  const header = shape.records.find((record) => filled(record).length >= shape.width - 1);
  if (numeric.length === 0) return false;
  if (numeric.length < 100 && /sample|patient|subject|donor|barcode/i.test(firstCell(header))) {
    const blankCorner = header?.cells.length === shape.width - 1;
    if (!blankCorner && text.head.length < 400) return false;
  }
  // A sheet has few rows, and labels that repeat among its numbers.
  const repeats = (j: number) =>
    unique(shape.body.map(({ cells }) => cells[j])).length * 2 <= shape.body.length;
  const groupings = countOf(shape.textual, (textual, j) => textual && repeats(j));
  const long = text.head.length >= 400;
  return groupings === 0
    ? long || numeric.length >= 2
    : numeric.length >= (long ? 2 : 4) * groupings;
}

/** `records` run from the start of the table, or from its header if `declared`. */
export async function findLayout(
  text: TextFile,
  records: TextRecord[],
  declared?: Declared,
): Promise<Layout> {
  const shape = await measure(text, records);
  if (!declared && numericColumns(shape).length === 0) {
    throw new InputError(
      `${text.name} has no columns of numbers. An expression table has a row for each gene and a column for each sample.`,
    );
  }
  const { header, firstRow } = declared
    ? { header: at(records, 0), firstRow: 1 + declared.sampleRows }
    : findHeader(text, shape);
  const first = records[firstRow];
  if (!first)
    throw errorAt(text.name, header.line, 'no values follow the header. The file is incomplete.');

  const names = declared ? header.cells : columnNames(text, header, shape);
  const roles = declared
    ? names.map((name, j) => (j < declared.labelColumns ? 'label' : name ? 'value' : 'empty'))
    : inferRoles(names, shape);
  const columns = indicesOf(roles).filter((j) => roles[j] === 'value');
  const named = (role: string) => names.filter((name, j) => name && roles[j] === role);

  if (columns.length < 2 && names.some((name) => TEST_RESULT.test(name))) {
    throw new InputError(
      `${text.name} is a table of test results (${examples(named('ignored'))}), not of samples. Give the expression values of each sample, with one column a sample.`,
    );
  }
  if (columns.length === 0)
    throw errorAt(text.name, header.line, 'no column holds a sample’s values.');
  const nameless = columns.find((j) => !names[j]);
  if (nameless !== undefined) {
    throw errorAt(
      text.name,
      header.line,
      `column ${nameless + 1} has values but no name. Name its sample.`,
    );
  }

  const above = records.slice(0, firstRow).filter((record) => record.line !== header.line);
  const isSampleRow = (record: TextRecord) =>
    declared ??
    (!isComment(record) && countOf(columns, (j) => record.cells[j]) * 2 > columns.length);
  const decimalMark = await findDecimalMark(text, shape.records.slice(firstRow), columns);
  return {
    format: { separator: text.separator, decimalMark, roles },
    names,
    sampleRows: above.filter(isSampleRow),
    firstRow: first,
    notes: [
      ...noteOn(
        'files',
        above
          .filter((record) => !isSampleRow(record))
          .map((record) => filled(record).join(' ').slice(0, 200)),
        () => `${text.name}: lines above the table were skipped.`,
      ),
      ...noteOn(
        'files',
        [...named('label').slice(1), ...named('ignored')],
        () => `${text.name}: these columns describe the genes and are not samples.`,
      ),
      ...(decimalMark === ','.charCodeAt(0)
        ? [{ topic: 'files' as const, text: `${text.name}: commas are read as decimal marks.` }]
        : []),
    ],
  };
}
