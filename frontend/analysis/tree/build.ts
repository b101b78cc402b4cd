// Trees with their support: of one axis, or of a result's samples and pathways.
import type { Axes, TreeSettings } from '../../settings/tree.ts';
import type { Rows } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import { secondsToResample } from './cost.ts';
import { growTree, type Clustering, type Items } from './grow.ts';
import { addSupport, obstacleTo } from './support.ts';

export async function buildTree(
  work: Work,
  items: Items,
  settings: TreeSettings,
  seed: number,
): Promise<Clustering> {
  return addSupport(work, items, await growTree(work, items, settings), settings, seed);
}

/** Scores or signatures. */
export interface Profiles {
  /** Pathways by samples. NaN is missing. */
  values: Rows;
  pathways: readonly string[];
  samples: readonly string[];
  /** What a column is, if not a sample. */
  noun?: string;
}

export const SIDES = ['samples', 'pathways'] as const;
export type Side = (typeof SIDES)[number];

export function includes(axes: Axes, side: Side): boolean {
  return axes === 'both' || axes === side;
}

export function itemsOf(profiles: Profiles, side: Side): Items {
  const { values, noun = 'sample' } = profiles;
  return side === 'samples'
    ? { names: profiles.samples, values, axis: 'columns', noun }
    : { names: profiles.pathways, values, axis: 'rows' };
}

/** The most seconds of one core that support may take unasked. */
const PATIENCE = { samples: 300, pathways: 30 };

/** Whether a tree's support is to be found now, only on request, or not at all. */
export function supportPlan(
  tree: Clustering,
  side: Side,
  settings: TreeSettings,
): 'now' | 'on request' | 'never' {
  const when = side === 'samples' ? settings.sampleSupport : settings.pathwaySupport;
  if (when === 'never' || settings.support === 'none' || tree.nodes.length < 2) return 'never';
  const long = !obstacleTo(tree) && secondsToResample(tree.shape, settings) > PATIENCE[side];
  return long && when === 'auto' ? 'on request' : 'now';
}
