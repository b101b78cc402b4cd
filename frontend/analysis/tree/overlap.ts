// What samples have in common: pair by pair, and within a branch.
import { handOver } from '../../../wasm/buffers.ts';
import type { SharedFeature } from '../../../wasm/core.ts';
import { at } from '../../collections.ts';
import { counted, InputError, whole } from '../../messages.ts';
import { pack, rowsOf, type Rows } from '../../study/rows.ts';
import { spread, type Work } from '../../work.ts';
import { nounOf, type Items } from './grow.ts';

export const MOST_COMPARED = 5000;

/** The signed Jaccard similarity of every two items; NaN if neither has a call where both have values. */
export async function jaccardMatrix(work: Work, items: Items): Promise<Rows> {
  const count = items.names.length;
  if (count > MOST_COMPARED) {
    throw new InputError(
      `The Jaccard matrix is limited to ${whole(MOST_COMPARED)}, and there are ${counted(count, nounOf(items))}. Compare fewer.`,
    );
  }
  if (!items.values[0]?.length) return items.names.map(() => new Float64Array(count).fill(NaN));
  const parts = await spread(work, 'Comparing signatures', {
    items: [items.axis === 'columns'],
    memory: { each: 12 * count ** 2, total: Infinity },
    run: (worker, inColumns) =>
      worker.call('jaccardSimilarities', handOver(pack(items.values)), inColumns),
  });
  return rowsOf(at(parts, 0));
}

/**
 * The rows on which most of these columns lie to one side: of zero or, with `centre`, of the row's
 * mean. Those that best tell them from the other columns come first.
 */
export async function sharedPathways(
  work: Work,
  values: Rows,
  samples: readonly number[],
  centre = false,
): Promise<SharedFeature[]> {
  return work.pool.call('findShared', handOver(pack(values)), Int32Array.from(samples), centre);
}
