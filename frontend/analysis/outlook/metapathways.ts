// The SVD of the activity matrix (Tomfohr, Lu and Kepler 2005).
import type { Metagene } from '../../../wasm/core.ts';
import { at } from '../../collections.ts';
import { asTheyAre, type Rows } from '../../study/rows.ts';
import { spread, type Work } from '../../work.ts';
import type { Result } from '../analyser.ts';
import { holdingGenes } from '../spread-sets.ts';

export const METAPATHWAYS = 6;

/** The first metapathways, or as many as there are. Each pathway's scores are standardised first. */
export async function findMetapathways(
  work: Work,
  scores: Rows,
  count = METAPATHWAYS,
): Promise<Metagene[]> {
  const step = 'Finding metapathways';
  const recipe = asTheyAre(at(scores, 0).length);
  // Each is taken out of what the one before left, so one worker finds them all.
  const parts = await spread(work, step, {
    ...holdingGenes({ rows: scores, recipe }),
    items: [count],
    async run(worker) {
      const found: Metagene[] = [];
      while (found.length < count) {
        const next = await worker.call('takeMetagene');
        if (next.share === 0) break;
        found.push(next);
        work.onProgress?.({ step, share: found.length / count });
      }
      return found;
    },
  });
  return parts.flat();
}

export function describeMetapathways(metapathways: readonly Metagene[]): string {
  const shares = metapathways.slice(0, 2).map(({ share }) => `${Math.round(100 * share)}%`);
  return `Metapathways were taken as the singular vectors of the pathway-by-sample activity matrix, with each pathway standardised, as proposed by Tomfohr, Lu and Kepler (2005). The first ${shares.length > 1 ? 'two ' : ''}explained ${shares.join(' and ')} of the variance. They are descriptive and were not tested.`;
}

/** The core's `least_coherence`, which the page cannot ask for while it draws. */
const LEAST_COHERENCE = 0.3;

/** Whether the set's genes pull opposite ways, so that the sign of its loading says nothing. */
export function isMixed({ activity }: Pick<Result, 'activity'>, set: number): boolean {
  return at(activity.coherence, set) < LEAST_COHERENCE;
}

export function titleOf(result: Result, set: number): string {
  return `${isMixed(result, set) ? '± ' : ''}${at(result.study.pathways.sets, set).title}`;
}

export const MIXED_KEY =
  '± marks a mixed pathway: some of its genes rise as others fall, so its sign does not mean higher or lower.';
