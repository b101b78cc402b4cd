import { borrow } from '../../wasm/buffers.ts';
import type { CoreWorker } from '../../wasm/core-worker.ts';
import type { Matrix, Range, Recipe } from '../../wasm/core.ts';
import { ranges } from '../../wasm/pool.ts';
import { spread, type Work } from '../work.ts';

/**
 * A matrix as views of its rows. They share the buffers that came from the workers, so joining
 * parts, or choosing and reordering rows, copies nothing.
 */
export type Rows = readonly Float64Array[];

/** Small enough to copy within a millisecond or two, and to stay in the processor's cache. */
const SLICE_BYTES = 2 ** 20;

export function rowsOf({ rows, columns, values }: Matrix): Float64Array[] {
  return Array.from({ length: rows }, (_, i) => values.subarray(i * columns, (i + 1) * columns));
}

export function widthOf(rows: Rows): number {
  return rows[0]?.length ?? 0;
}

/** Copies rows, or a range of their columns, into one matrix. */
export function pack(
  rows: Rows,
  range?: Range,
  allocate = (bytes: number) => new ArrayBuffer(bytes),
): Matrix {
  const columns = range ? range.end - range.begin : widthOf(rows);
  const values = new Float64Array(allocate(8 * rows.length * columns), 0, rows.length * columns);
  rows.forEach((row, i) => {
    values.set(range ? row.subarray(range.begin, range.end) : row, i * columns);
  });
  return { rows: rows.length, columns, values };
}

/** Ranges of rows. They depend on the shape alone, never on the number of workers. */
export function slicesOf(rows: Rows): Range[] {
  return ranges(rows.length, SLICE_BYTES / (8 * widthOf(rows)));
}

export function packSlice(rows: Rows, { begin, end }: Range): Matrix {
  return pack(rows.slice(begin, end), undefined, borrow);
}

/** Runs a core function on every slice of the rows. */
export function spreadRows<Part>(
  work: Work,
  step: string,
  rows: Rows,
  run: (worker: CoreWorker, slice: Matrix) => Promise<Part>,
): Promise<Part[]> {
  return spread(work, step, {
    items: slicesOf(rows),
    run: (worker, range) => run(worker, packSlice(rows, range)),
  });
}

/** Runs a core function on every slice of the columns. */
export function spreadColumns<Part>(
  work: Work,
  step: string,
  rows: Rows,
  run: (worker: CoreWorker, slice: Matrix) => Promise<Part>,
): Promise<Part[]> {
  return spread(work, step, {
    items: ranges(widthOf(rows), 32),
    run: (worker, range) => run(worker, pack(rows, range, borrow)),
  });
}

/** Joins the parts of a vector. */
export function joined<T extends Float64Array | Int32Array>(parts: readonly T[]): T {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const result = parts[0] instanceof Int32Array ? new Int32Array(length) : new Float64Array(length);
  let offset = 0;
  for (const part of parts) {
    result.set(part, offset);
    offset += part.length;
  }
  return result as T;
}

/** Takes every column of rows this wide as it is. */
export function asTheyAre(width: number): Recipe {
  return {
    columns: Int32Array.from({ length: width }, (_, column) => column),
    transform: 'none',
    librarySizes: new Float64Array(),
    ranks: false,
    blocks: new Int32Array(),
  };
}
