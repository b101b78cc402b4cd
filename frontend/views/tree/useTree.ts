// One axis's tree: first its shape, so that the figure appears at once, and then its support.
import { useMemo } from 'react';
import { supportPlan, type Side } from '../../analysis/tree/build.ts';
import { nounOf, type Clustering, type Items } from '../../analysis/tree/grow.ts';
import { recallSupport, recallTree } from '../../analysis/tree/recall.ts';
import type { TreeSettings } from '../../settings/tree.ts';
import type { Work } from '../../work.ts';
import { useJob, type Job } from '../state/useJob.ts';

interface Grown {
  items: Items;
  tree: Clustering;
}

/** Memoise `items`. An earlier tree stays while the next grows, if it has the same leaves. */
export function useGrown(items: Items | null, settings: TreeSettings) {
  const { distance, linkage, leafOrder } = settings;
  const job = useJob(
    useMemo(() => {
      if (!items) return null;
      const options = { distance, linkage, leafOrder };
      return async (work: Work): Promise<Grown> => ({
        items,
        tree: await recallTree(work, items, options),
      });
    }, [items, distance, linkage, leafOrder]),
  );
  const [before, now] = [job.value?.items.names, items?.names];
  const fits = before?.length === now?.length && before?.every((name, i) => name === now?.[i]);
  return { job, tree: (fits && job.value?.tree) || null };
}

export interface TreeState {
  tree: Clustering | null;
  /** Whether `tree` belongs to the present values and settings. */
  current: boolean;
  /** What one leaf is. */
  noun: string;
  /** Whether its support would take so long that the user must ask for it. */
  onRequest: boolean;
  /** Whichever step is running or has failed. */
  job: Job<unknown>;
}

/** With `wait`, the support is put off. */
export function useTree(
  items: Items | null,
  side: Side,
  { tree: settings, seed }: { tree: TreeSettings; seed: number },
  wait = false,
): TreeState {
  const { job: growing, tree } = useGrown(items, settings);
  const grown = growing.progress ? null : tree;
  const plan = grown && supportPlan(grown, side, settings);
  const { support, replicates } = settings;
  const compute = useMemo(() => {
    if (!items || !grown || plan !== 'now') return null;
    return (work: Work) => recallSupport(work, items, grown, { support, replicates }, seed);
  }, [items, grown, plan, support, replicates, seed]);
  const resampling = useJob(wait ? null : compute);
  return {
    tree: (!resampling.progress && resampling.value) || tree,
    current: grown !== null,
    noun: items ? nounOf(items) : '',
    onRequest: plan === 'on request',
    job: compute ? resampling : growing,
  };
}
