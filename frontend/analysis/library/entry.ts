// One stored signature, and the bytes that hold its values. docs/library.md gives the layout.
import { at } from '../../collections.ts';
import type { SampleSignature } from '../signature/signature.ts';

/** What is said about a signature. With its values, this is all that a library holds of it. */
export const LABELS = [
  'sample',
  'study',
  'condition',
  'description',
  'organism',
  'collection',
] as const;
export type Labels = Record<(typeof LABELS)[number], string>;

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Entry extends Labels {
  /** A bit for each pathway of its library. Neighbours with the same bits share one array. */
  tested: Bytes;
  /** The fingerprint of each tested pathway, then a mark for each whose PEF or call is not 0. */
  values: Bytes;
  /** How many pathways it calls up or down. With none it is an empty signature. */
  calls: number;
}

/** One value for each pathway of a library; NaN where untested. */
export type Values = Pick<SampleSignature, 'fingerprint' | 'pef' | 'sbef'>;

const STEPS_PER_UNIT = 128;
const MOST_STEPS = 32_767;
const MARK_BYTES = 7;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return compareBytes(a, b) === 0;
}

export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  if (a === b || a.length !== b.length) return a.length - b.length;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return at(a, i) - at(b, i);
  return 0;
}

export function labelsOf(labelled: Labels): Labels {
  const { sample, study, condition, description, organism, collection } = labelled;
  return { sample, study, condition, description, organism, collection };
}

/** Whether two entries, of any libraries, are one signature. */
export function sameSignature(a: Entry, b: Entry): boolean {
  return a.sample === b.sample && a.study === b.study && sameBytes(a.values, b.values);
}

export function nameOf({ sample, study }: Labels): string {
  return study ? `${study}: ${sample}` : sample;
}

export function bitmapOf(positions: Iterable<number>, pathways: number): Bytes {
  const bitmap = new Uint8Array(Math.ceil(pathways / 8));
  for (const i of positions) bitmap[i >> 3] = at(bitmap, i >> 3) | (1 << (i & 7));
  return bitmap;
}

export function positionsIn(bitmap: Uint8Array): number[] {
  const positions: number[] = [];
  bitmap.forEach((byte, i) => {
    for (let bit = 0; byte >> bit; bit++) if ((byte >> bit) & 1) positions.push(8 * i + bit);
  });
  return positions;
}

/** Remembers the answer for the last bitmap, which a study's entries mostly share. */
export function perBitmap<T>(compute: (bitmap: Bytes) => T): (bitmap: Bytes) => T {
  let last: { bitmap: Bytes; answer: T } | undefined;
  return (bitmap) => {
    if (!last || !sameBytes(last.bitmap, bitmap)) last = { bitmap, answer: compute(bitmap) };
    return last.answer;
  };
}

/** `columns` are the places in `values` of the tested pathways, in the library's order. */
export function encode(
  { fingerprint, pef, sbef }: Values,
  columns: readonly number[],
): Pick<Entry, 'values' | 'calls'> {
  const isMarked = (column: number) => Boolean(pef[column]) || Boolean(sbef[column]);
  const values = new Uint8Array(2 * columns.length + MARK_BYTES * columns.filter(isMarked).length);
  const view = viewOf(values);
  let [mark, calls] = [2 * columns.length, 0];
  columns.forEach((column, i) => {
    const steps = Math.round(at(fingerprint, column) * STEPS_PER_UNIT);
    view.setInt16(2 * i, Math.max(-MOST_STEPS, Math.min(MOST_STEPS, steps)), true);
    if (!isMarked(column)) return;
    view.setUint16(mark, i, true);
    view.setFloat32(mark + 2, at(pef, column) || 0, true);
    view.setInt8(mark + 6, at(sbef, column));
    if (sbef[column]) calls++;
    mark += MARK_BYTES;
  });
  return { values, calls };
}

/** How many calls stored values hold, or undefined if they are not those of `tested` pathways. */
export function countCalls(values: Uint8Array, tested: number): number | undefined {
  const markBytes = values.length - 2 * tested;
  if (markBytes < 0 || markBytes % MARK_BYTES !== 0) return undefined;
  const view = viewOf(values);
  let calls = 0;
  for (let mark = 2 * tested, last = -1; mark < values.length; mark += MARK_BYTES) {
    const [i, call] = [view.getUint16(mark, true), Math.abs(view.getInt8(mark + 6))];
    const sound = last < i && i < tested && call <= 1;
    if (!sound || !Number.isFinite(view.getFloat32(mark + 2, true))) return undefined;
    calls += call;
    last = i;
  }
  return calls;
}

export function decode({ tested, values }: Entry, pathways: number): Values {
  const blank = () => new Float64Array(pathways).fill(NaN);
  const [fingerprint, pef, sbef] = [blank(), blank(), blank()];
  const [positions, view] = [positionsIn(tested), viewOf(values)];
  positions.forEach((position, i) => {
    fingerprint[position] = view.getInt16(2 * i, true) / STEPS_PER_UNIT;
    pef[position] = sbef[position] = 0;
  });
  for (let mark = 2 * positions.length; mark < values.length; mark += MARK_BYTES) {
    const position = at(positions, view.getUint16(mark, true));
    pef[position] = view.getFloat32(mark + 2, true);
    sbef[position] = view.getInt8(mark + 6);
  }
  return { fingerprint, pef, sbef };
}

function recordSize({ tested, values }: Entry): number {
  return tested.length + 4 + values.length;
}

/** Entries as a file stores them, and as the core takes them. */
export function recordsOf(
  entries: readonly Entry[],
  allocate = (bytes: number) => new ArrayBuffer(bytes),
): Bytes {
  const size = entries.reduce((sum, entry) => sum + recordSize(entry), 0);
  const records = new Uint8Array(allocate(size), 0, size);
  const view = viewOf(records);
  let start = 0;
  for (const entry of entries) {
    records.set(entry.tested, start);
    view.setUint32(start + entry.tested.length, entry.values.length, true);
    records.set(entry.values, start + entry.tested.length + 4);
    start += recordSize(entry);
  }
  return records;
}

const BATCH = { bytes: 2 ** 21, entries: 2000 };

/** Runs of entries that are quick to handle at once. */
export function* batchesOf(entries: readonly Entry[]): Generator<Entry[]> {
  let [batch, bytes]: [Entry[], number] = [[], 0];
  for (const entry of entries) {
    const full = bytes + recordSize(entry) > BATCH.bytes || batch.length === BATCH.entries;
    if (full && batch.length > 0) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(entry);
    bytes += recordSize(entry);
  }
  if (batch.length > 0) yield batch;
}
