// Both trees of a result in one go, for a command or a report.
import type { Note } from '../../messages.ts';
import type { Axes, TreeSettings } from '../../settings/tree.ts';
import type { Work } from '../../work.ts';
import type { Outputs } from '../outputs.ts';
import { includes, itemsOf, SIDES, supportPlan, type Profiles, type Side } from './build.ts';
import { aboutTime, secondsToResample } from './cost.ts';
import { nounOf, topicOf, type Clustering } from './grow.ts';
import { recallSupport, recallTree } from './recall.ts';
import { withNote } from './support.ts';
import { treeOutputs } from './tables.ts';

export interface Clustered {
  trees: Partial<Record<Side, Clustering>>;
  outputs: Outputs;
  notes: Note[];
}

export async function clusterProfiles(
  work: Work,
  profiles: Profiles,
  axes: Axes,
  { tree: settings, seed }: { tree: TreeSettings; seed: number },
): Promise<Clustered> {
  const trees: Clustered['trees'] = {};
  for (const side of SIDES.filter((side) => includes(axes, side))) {
    const items = itemsOf(profiles, side);
    const tree = await recallTree(work, items, settings);
    const plan = supportPlan(tree, side, settings);
    trees[side] = plan === 'now' ? await recallSupport(work, items, tree, settings, seed) : tree;
    if (plan !== 'on request') continue;
    const [noun, time] = [nounOf(items), aboutTime(secondsToResample(tree.shape, settings))];
    const text = `The ${noun} tree has no support, which would take ${time} on one core.`;
    trees[side] = withNote(tree, { topic: topicOf(items), text, important: true });
  }
  const notes = Object.values(trees).flatMap((tree) => tree.notes);
  return { trees, notes, outputs: treeOutputs(trees, profiles) };
}
