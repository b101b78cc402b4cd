// Works out, from a table's first records, where its header is and what each column holds.

import { at, bestOf, countOf, indicesOf, unique } from '../../collections.ts';
import { errorAt, InputError, noteOn, type Note } from '../../messages.ts';
import { breathe } from '../../work.ts';
import { SAMPLE_HEADER, SAMPLE_PROPERTY } from '../vocabulary.ts';
import { IDENTIFIER, inferRoles, type Roles } from './roles.ts';
import {
  holdsValues,
  isRowNumbers,
  measure,
  numericColumns,
  type Shape,
  type TypedRecord,
} from './shape.ts';
import { filled, firstCell, isComment, type TextFile, type TextRecord } from './text.ts';

export interface Layout {
  /** A name and a role for each column. */
  names: string[];
  roles: Roles;
  headerLine: number;
  /** Rows between the header and the values, which describe the samples. */
  sampleRows: TextRecord[];
  /** The first rows of values. */
  rows: TextRecord[];
  notes: Note[];
}

/** For formats whose own preamble gives the layout. `records` start at the header. */
export function declaredLayout(
  records: TextRecord[],
  labelColumns: number,
  sampleRows = 0,
): Layout {
  const { cells: names, line } = at(records, 0);
  return {
    names,
    roles: names.map((name, j) => (j < labelColumns ? 'label' : name ? 'value' : 'empty')),
    headerLine: line,
    sampleRows: records.slice(1, 1 + sampleRows),
    rows: records.slice(1 + sampleRows),
    notes: [],
  };
}

/** Sample names that are numbers look like values; a header gives itself away in other ways. */
function isNumericHeader(record: TypedRecord, shape: Shape): boolean {
  const columns = numericColumns(shape);
  const allWhole = ({ cells }: TextRecord) => columns.every((j) => /^\d*$/.test(cells[j] ?? ''));
  const named =
    (IDENTIFIER.test(firstCell(record)) || SAMPLE_HEADER.test(firstCell(record))) &&
    !/\d/.test(firstCell(record));
  return (
    named ||
    record.cells.length === shape.width - 1 ||
    (allWhole(record) && !shape.body.some(allWhole))
  );
}

/** Genes that lack most of their values can come before the first row that has them. */
function firstSparseRow(shape: Shape, header: TextRecord, firstRow: number): number {
  const columns = numericColumns(shape);
  const isSparse = (record?: TypedRecord) =>
    record &&
    record.line > header.line &&
    record.cells.length === shape.width &&
    !holdsValues(record, columns) &&
    columns.every((j) => record.kinds[j] !== 'text');
  while (isSparse(shape.records[firstRow - 1])) firstRow--;
  return firstRow;
}

function findHeader(text: TextFile, shape: Shape): { header: TextRecord; firstRow: number } {
  const columns = numericColumns(shape);
  const describesSamples = ({ cells }: TextRecord) =>
    cells.slice(0, columns[0]).some((cell) => SAMPLE_PROPERTY.test(cell));
  const firstRow = shape.records.findIndex(
    (record) => holdsValues(record, columns) && !describesSamples(record),
  );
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
  const first = shape.records[firstRow];
  const numbered = first && isNumericHeader(first, shape);
  // A row of groups must not take the place of a header of numbers below it.
  const distinct = (record: TextRecord) => unique(columns.map((j) => record.cells[j])).length;
  if (numbered && (!header || (firstCell(first) && distinct(first) > distinct(header))))
    return { header: first, firstRow: firstRow + 1 };
  if (header) return { header, firstRow: firstSparseRow(shape, header, firstRow) };
  throw errorAt(
    text.name,
    (first ?? at(shape.records, 0)).line,
    'the values have no header. Add a first line that names each sample.',
  );
}

function columnNames(text: TextFile, header: TextRecord, shape: Shape): string[] {
  const lastIsEmpty = !shape.numeric.at(-1) && !shape.textual.at(-1);
  if (header.cells.length !== shape.width - 1 || lastIsEmpty) return header.cells;
  const named = /^(gene|symbol|probe|id)\D*$/i.test(firstCell(header));
  if (named && !shape.textual[1] && !isRowNumbers(shape, 0)) {
    throw errorAt(
      text.name,
      header.line,
      `the header has ${header.cells.length} names but the rows have ${shape.width} cells. Add the missing sample name.`,
    );
  }
  // R's write.table leaves out the cell above the row names.
  return ['', ...header.cells];
}

export function noteSkipped(file: string, records: TextRecord[]): Note[] {
  const lines = records.map((record) => filled(record).join(' ').slice(0, 200));
  return noteOn('files', lines, () => `${file}: lines above the table were skipped.`);
}

function isSampleRow(record: TextRecord, columns: number[]): boolean {
  return !isComment(record) && countOf(columns, (j) => record.cells[j]) * 2 > columns.length;
}

export async function findLayout(text: TextFile): Promise<Layout> {
  const shape = await measure(text);
  if (numericColumns(shape).length === 0) {
    throw new InputError(
      `${text.name} has no columns of numbers. An expression table has a row for each gene and a column for each sample.`,
    );
  }
  const { header, firstRow } = findHeader(text, shape);
  const above = text.head.slice(0, firstRow).filter(({ line }) => line !== header.line);
  const names = columnNames(text, header, shape);
  await breathe(text.work);
  const roles = inferRoles(text.name, names, shape);
  const columns = indicesOf(roles).filter((j) => roles[j] === 'value');
  const sampleRows = above.filter((record) => isSampleRow(record, columns));
  const named = (role: string) => names.filter((name, j) => name && roles[j] === role);
  return {
    names,
    roles,
    headerLine: header.line,
    sampleRows,
    rows: text.head.slice(firstRow),
    notes: [
      ...noteSkipped(
        text.name,
        above.filter((record) => !sampleRows.includes(record)),
      ),
      ...noteOn(
        'files',
        [...named('label').slice(1), ...named('ignored')],
        () => `${text.name}: these columns are not taken as expression values.`,
      ),
    ],
  };
}
