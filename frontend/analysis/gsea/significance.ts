// Spreads GSEA's two passes over the null scores.
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type { Resampling, Significance, WalkOptions } from '../../../wasm/core.ts';
import { ranges } from '../../../wasm/pool.ts';
import { spread, type Work } from '../../work.ts';

export interface NullSource {
  plan: Resampling;
  /** Leaves the worker holding the source of null scores. */
  open: (worker: CoreWorker) => Promise<void>;
  /** What a worker then holds. */
  bytes: number;
}

/** The ranges depend on the draws alone, so that sums are rounded alike for any number of workers. */
const DRAWS_PER_CALL = 32;
const MOST_CALLS = 128;

/** More null scores than this are computed again for the second pass, not kept. */
const MOST_BYTES_KEPT = 96 * 2 ** 20;

export async function judgeScores(
  work: Work,
  es: Float64Array,
  { plan, open, bytes }: NullSource,
  form: WalkOptions['form'],
  keep = 8 * es.length * plan.draws <= MOST_BYTES_KEPT,
): Promise<Significance> {
  const draws = {
    items: ranges(plan.draws, Math.max(DRAWS_PER_CALL, plan.draws / MOST_CALLS)),
    memory: { each: bytes, total: 2 * bytes + 100e6 },
    open,
  };
  const parts = await spread(work, keep ? 'Permuting' : 'Permuting, pass 1 of 2', {
    ...draws,
    run: (worker, range) => worker.call('surveyNull', range, es, keep),
  });
  const surveys = parts.map(({ survey }) => survey);
  const baseline = await work.pool.call('poolSurveys', surveys, es, plan, form);
  const tallies = keep
    ? await spread(work, 'Estimating false discoveries', {
        items: parts,
        run: (worker, { scores }) => worker.call('tallyNullScores', scores, baseline),
      })
    : await spread(work, 'Permuting, pass 2 of 2', {
        ...draws,
        run: (worker, range) => worker.call('tallyNull', range, baseline),
      });
  const significance = await work.pool.call('judgeEnrichment', tallies, baseline, plan, form);
  work.signal?.throwIfAborted();
  return significance;
}
