import { borrow } from '../../../wasm/buffers.ts';
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type { GeneSets, Matrix } from '../../../wasm/core.ts';
import type { Job } from '../../../wasm/pool.ts';
import { at, indicesOf } from '../../collections.ts';
import { pack, type Rows } from '../../study/rows.ts';
import { spread, type Work } from '../../work.ts';

/** Some of a table's samples, read as a model's genes. */
export interface Reading {
  rows: Rows;
  /** The samples' columns. */
  positions: readonly number[];
  /** Each gene's entries of `rows`. */
  sources: GeneSets;
}

const COLUMNS_PER_CALL = 16;

/** Where there is one row for each gene, in order. */
export function readingOf(rows: Rows, positions: readonly number[]): Reading {
  const starts = Int32Array.from(indicesOf({ length: rows.length + 1 }));
  return { rows, positions, sources: { starts, members: starts.slice(0, -1) } };
}

/** Runs a core function on a few neighbouring samples at a time, and keeps their order. */
export function spreadSamples<Part>(
  work: Work,
  step: string,
  { rows, positions, sources }: Reading,
  run: (worker: CoreWorker, ...samples: [Matrix, Int32Array, GeneSets]) => Promise<Part>,
  job: Pick<Job<unknown, unknown>, 'open'> = {},
): Promise<Part[]> {
  const items: number[][] = [];
  for (const position of positions) {
    const last = items.at(-1);
    const near = last && at(last, last.length - 1) < position;
    if (near && position - at(last, 0) < COLUMNS_PER_CALL) last.push(position);
    else items.push([position]);
  }
  return spread(work, step, {
    ...job,
    items,
    run(worker, columns) {
      const range = { begin: at(columns, 0), end: at(columns, columns.length - 1) + 1 };
      const chosen = Int32Array.from(columns, (column) => column - range.begin);
      return run(worker, pack(rows, range, borrow), chosen, sources);
    },
  });
}
