// Files that a result can become. Each is made piece by piece, because one can be hundreds of MB.
import type { Note } from '../messages.ts';

/** Null and NaN are missing. */
export type Cell = string | number | null;

/** A typed array stands for a run of cells. */
export type Row = readonly (Cell | Float64Array | Float32Array | Int32Array | Int8Array)[];

export type Output =
  | { kind: 'table'; rows: () => Iterable<Row> }
  | { kind: 'text'; lines: () => Iterable<string> }
  | { kind: 'binary'; blob: () => Blob | Promise<Blob> };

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

/** Each line brings its own line end. */
export function text(lines: () => Iterable<string>): Output {
  return { kind: 'text', lines };
}

export function binary(blob: () => Blob | Promise<Blob>): Output {
  return { kind: 'binary', blob };
}

export function notesOutput(notes: readonly Note[]): Output {
  return text(function* () {
    for (const { text, names = [] } of notes) yield [text, ...names].join('\n    ') + '\n';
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

const PIECE_LENGTH = 2 ** 16;

/** A table as TSV, or a text, in pieces that are worth a write each. */
export function* piecesOf(output: Exclude<Output, { kind: 'binary' }>): Generator<string> {
  let piece = '';
  for (const item of output.kind === 'table' ? output.rows() : output.lines()) {
    piece += typeof item === 'string' ? item : `${item.map(formatCell).join('\t')}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
