// Files that a result can become. Each is made piece by piece, because one can be hundreds of MB.
import type { Note } from '../messages.ts';

/** Null and NaN are missing. */
export type Cell = string | number | null;

/** A typed array stands for a run of cells. */
export type Row = readonly (Cell | Float64Array | Float32Array | Int32Array | Int8Array)[];

/** Gives a text with the names of samples replaced, if the user has asked for that. */
export type Rename = (text: string) => string;

export type Output =
  | { kind: 'table'; rows: () => Iterable<Row> }
  | { kind: 'text'; lines: (rename: Rename) => Iterable<string> }
  | { kind: 'binary'; blob: (rename: Rename) => Blob | Promise<Blob> };

/** By file name. */
export type Outputs = Record<string, Output>;

/** Its first row is the header. */
export function table(rows: () => Iterable<Row>): Output {
  return { kind: 'table', rows };
}

/** A table whose header is the keys of its first record. */
export function records(list: () => Iterable<Record<string, Cell>>): Output {
  return table(function* () {
    let first = true;
    for (const record of list()) {
      if (first) yield Object.keys(record);
      first = false;
      yield Object.values(record);
    }
  });
}

/** Each line brings its own line end. Users' words go through `rename` before any quoting. */
export function text(lines: (rename: Rename) => Iterable<string>): Output {
  return { kind: 'text', lines };
}

export function binary(blob: (rename: Rename) => Blob | Promise<Blob>): Output {
  return { kind: 'binary', blob };
}

export function notesOutput(notes: readonly Note[]): Output {
  return text(function* (rename) {
    for (const { text, names = [] } of notes)
      yield [text, ...names].map(rename).join('\n    ') + '\n';
  });
}

function formatCell(cell: Row[number]): string {
  if (cell === null) return 'NA';
  if (typeof cell === 'number') return Number.isNaN(cell) ? 'NA' : String(cell);
  if (typeof cell !== 'string') return cell.join('\t').replaceAll('NaN', 'NA');
  // A spreadsheet would run text that starts like a formula.
  const safe = /^[=+\-@]/.test(cell) ? `'${cell}` : cell;
  return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export const unchanged: Rename = (text) => text;

export function* renamedRows(rows: Iterable<Row>, rename: Rename): Generator<Row> {
  for (const row of rows) yield row.map((cell) => (typeof cell === 'string' ? rename(cell) : cell));
}

const PIECE_LENGTH = 2 ** 16;

/** A table as TSV, or a text, in pieces that are worth a write each. */
export function* piecesOf(
  output: Exclude<Output, { kind: 'binary' }>,
  rename = unchanged,
): Generator<string> {
  let piece = '';
  for (const item of output.kind === 'table'
    ? renamedRows(output.rows(), rename)
    : output.lines(rename)) {
    piece += typeof item === 'string' ? item : `${item.map(formatCell).join('\t')}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
