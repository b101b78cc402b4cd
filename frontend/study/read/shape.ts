// Which columns of a table's first records hold numbers, and which hold text.
import { at, bestOf, countOf, indicesOf, unique } from '../../collections.ts';
import {
  filled,
  isComment,
  readCells,
  type CellKind,
  type TextFile,
  type TextRecord,
} from './text.ts';

export interface TypedRecord extends TextRecord {
  kinds: CellKind[];
}

export interface Shape {
  records: TypedRecord[];
  /** The later records, which are taken to be rows of values. */
  body: TypedRecord[];
  width: number;
  numeric: boolean[];
  textual: boolean[];
}

const shapes = new WeakMap<TextFile, Promise<Shape>>();

async function withKinds({ work, head }: TextFile): Promise<TypedRecord[]> {
  const widest = Math.max(...head.map(({ cells }) => cells.length));
  const preamble = Math.max(
    0,
    head.findIndex((record) => record.cells.length * 2 > widest && !isComment(record)),
  );
  const records = head.slice(0, preamble + Math.max(widest > 4000 ? 8 : 24, 12_000 / widest));
  const { kinds } = await readCells(
    work,
    records.flatMap(({ cells }) => cells),
  );
  let end = 0;
  return records.map((record) => ({
    ...record,
    kinds: kinds.slice(end, (end += record.cells.length)),
  }));
}

async function findShape(text: TextFile): Promise<Shape> {
  const records = await withKinds(text);
  const rows = records.filter((record) => !isComment(record) && filled(record).length > 1);
  const body = rows.slice(Math.floor(rows.length / 2));
  const lengths = body.map(({ cells }) => cells.length);
  const width = bestOf(unique(lengths), (n) => countOf(lengths, (other) => other === n)) ?? 0;
  const tally = (kind: CellKind) =>
    Array.from({ length: width }, (_, j) => countOf(body, ({ kinds }) => kinds[j] === kind));
  const [numbers, texts] = [tally('number'), tally('text')];
  const numeric = numbers.map((count, j) => count > 0 && count >= at(texts, j));
  return { records, body, width, numeric, textual: texts.map((n, j) => n > 0 && !numeric[j]) };
}

export function measure(text: TextFile): Promise<Shape> {
  const shape = shapes.get(text) ?? findShape(text);
  shapes.set(text, shape);
  return shape;
}

/** The columns, after the first, that hold numbers. */
export function numericColumns({ numeric }: Shape): number[] {
  return indicesOf(numeric).filter((j) => j > 0 && numeric[j]);
}

export function holdsValues(record: TypedRecord, columns: number[]): boolean {
  const count = (kind: CellKind) => countOf(columns, (j) => record.kinds[j] === kind);
  const marked = countOf(columns, (j) => record.cells[j]);
  return !isComment(record) && marked * 2 > columns.length && count('text') * 2 < marked;
}

export function isRowNumbers({ body }: Shape, j: number): boolean {
  const first = Number(body[0]?.cells[j]);
  return body.length > 1 && body.every(({ cells }, i) => Number(cells[j]) === first + i);
}
