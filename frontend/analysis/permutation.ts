import { handOver } from '../../wasm/buffers.ts';
import type { CoreWorker } from '../../wasm/core-worker.ts';
import type { Design, PermutationOptions, Resampling, TestResult } from '../../wasm/core.ts';
import { ranges } from '../../wasm/pool.ts';
import { at } from '../collections.ts';
import { pack, widthOf, type Rows } from '../study/rows.ts';
import { spread, type Work } from '../work.ts';

export interface Tests extends TestResult {
  /** The classical null, then the guard against unequal spread if there is one. */
  nulls: Resampling[];
}

/** Fewer draws in a call would not repay the core's tables; more would only delay progress. */
const DRAWS_PER_CALL = { least: 500, most: 2500 };

export async function testScores(
  work: Work,
  scores: Rows,
  design: Design,
  options: PermutationOptions,
): Promise<Tests> {
  const nulls = await work.pool.call('planTest', design, options);
  const items = nulls.flatMap(({ draws }, which) => {
    const share = Math.min(
      Math.max(draws / work.pool.size, DRAWS_PER_CALL.least),
      DRAWS_PER_CALL.most,
    );
    return ranges(draws, share).map((range) => ({ which, range }));
  });

  const bytes = 8 * scores.length * widthOf(scores);
  const shared = {
    memory: { each: 2 * bytes, total: 4 * bytes + 150e6 },
    open: (worker: CoreWorker) => worker.call('holdTest', handOver(pack(scores)), design, options),
  };
  const parts = await spread(work, 'Permuting', {
    ...shared,
    items,
    run: (worker, { which, range }) => worker.call('countDraws', which, range),
  });
  const results = await work.pool.spread(
    { ...shared, items: [parts], run: (worker, all) => worker.call('finishTest', all) },
    { signal: work.signal },
  );
  return { ...at(results, 0), nulls };
}
