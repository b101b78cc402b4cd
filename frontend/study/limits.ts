import { InputError, whole } from '../messages.ts';

/** Input past these is refused before memory is spent on it. docs/inputs.md states them. */
export const LIMITS = {
  /** Genes times samples. Single cells count only once they are summed. */
  cells: 250_000_000,
  /** Rows of any table, and genes or single cells along one side of a matrix. */
  rows: 5_000_000,
  columns: 200_000,
  sheetColumns: 5_000,
  lineBytes: 16 * 2 ** 20,
  unpackedBytes: 3 * 2 ** 30,
  /** For sample sheets and gene sets, which are held as text. */
  tableBytes: 128 * 2 ** 20,
  /** For the XML of one sheet of a workbook. */
  worksheetBytes: 2 ** 30,
  zipEntries: 10_000,
};

export function megabytes(bytes: number): string {
  return `${whole(Math.round(bytes / 2 ** 20))} MB`;
}

/** Refuses a matrix of this shape, whether it is declared, estimated or read so far. */
export function checkShape(name: string, rows: number, columns: number): void {
  const refuse = (limit: number, unit: string) =>
    new InputError(
      `${name} holds more than the limit of ${whole(limit)} ${unit}. Use fewer samples, or remove unexpressed genes.`,
    );
  if (rows > LIMITS.rows) throw refuse(LIMITS.rows, 'rows');
  if (columns > LIMITS.columns) throw refuse(LIMITS.columns, 'columns');
  if (rows * columns > LIMITS.cells) throw refuse(LIMITS.cells, 'values');
}

export function checkUnpacked(name: string, bytes: number, limit = LIMITS.unpackedBytes): void {
  if (bytes <= limit) return;
  throw new InputError(
    `${name} is larger, unpacked, than the limit of ${megabytes(limit)}. Remove the samples or columns that you do not need.`,
  );
}
