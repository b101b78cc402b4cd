// A tree without its support.
import { handOver } from '../../../wasm/buffers.ts';
import type { Dendrogram, Leaves } from '../../../wasm/core.ts';
import { at, byCode, indicesOf, pick } from '../../collections.ts';
import { counted, InputError, noteOn, whole, type Note } from '../../messages.ts';
import type { Growth } from '../../settings/tree.ts';
import { pack, widthOf, type Rows } from '../../study/rows.ts';
import { spread, type Work } from '../../work.ts';
import {
  aboutTime,
  bytesFor,
  MOST_LEAVES,
  MOST_ORDERED_LEAVES,
  secondsToGrow,
  type Shape,
} from './cost.ts';
import type { Tree, TreeNode } from './tree.ts';

/** The rows or the columns of a matrix. NaN is missing. */
export interface Items {
  /** They settle ties, so that the tree does not depend on the items' order. */
  names: readonly string[];
  values: Rows;
  axis: 'rows' | 'columns';
  /** What one item is. By default columns are samples and rows are pathways. */
  noun?: string;
}

export interface Clustering extends Tree {
  notes: Note[];
  shape: Shape;
  /** The tree as the core knows it, for resampling. Null if there is none. */
  core: { leaves: Leaves; linkage: Growth['linkage']; dendrogram: Dendrogram } | null;
}

export function nounOf({ noun, axis }: Items): string {
  return noun ?? (axis === 'columns' ? 'sample' : 'pathway');
}

export function topicOf({ axis }: Items): Note['topic'] {
  return axis === 'columns' ? 'samples' : 'sets';
}

function nodesOf({ begins, ends, heights }: Dendrogram, order: number[], items: number) {
  /** At each place, the largest branch so far that begins there. */
  const branches = order.map((id, place) => ({ id, end: place + 1 }));
  return Array.from(heights, (height, node): TreeNode => {
    const [begin, end] = [at(begins, node), at(ends, node)];
    const children: number[] = [];
    for (let place = begin; place < end; place = at(branches, place).end)
      children.push(at(branches, place).id);
    branches[begin] = { id: items + node, end };
    return { children, height, support: null, au: null };
  });
}

function notesOnGrowth(items: Items, settings: Growth, tree: Dendrogram): Note[] {
  const [noun, topic] = [nounOf(items), topicOf(items)];
  const notes: Note[] = [];
  if (tree.undefinedPairs > 0) {
    const text = `${counted(tree.undefinedPairs, 'pair')} of ${noun}s had nothing to be compared on, and counted as far apart.`;
    notes.push({ topic, text, important: true });
  }
  if (settings.leafOrder === 'optimal' && tree.order.length > MOST_ORDERED_LEAVES) {
    const text = `The order of the ${noun}s is optimal only within branches of up to ${whole(MOST_ORDERED_LEAVES)}.`;
    notes.push({ topic, text });
  }
  return notes;
}

export async function growTree(work: Work, items: Items, settings: Growth): Promise<Clustering> {
  const { names, values } = items;
  const { distance, linkage, leafOrder } = settings;
  const [noun, topic, inColumns] = [nounOf(items), topicOf(items), items.axis === 'columns'];
  const features = inColumns ? values.length : widthOf(values);
  const survey =
    features > 0 && names.length > 0
      ? await work.pool.call('surveyItems', handOver(pack(values)), inColumns)
      : { empty: indicesOf(names), constant: [], ternary: true, nonZero: 0 };

  const empty = new Set(survey.empty);
  const sorted = indicesOf(names).sort((a, b) => byCode(at(names, a), at(names, b)));
  const inside = sorted.filter((item) => !empty.has(item));
  const outside = sorted.filter((item) => empty.has(item));
  if (inside.length > MOST_LEAVES) {
    throw new InputError(
      `A tree can have ${whole(MOST_LEAVES)} leaves, and there are ${counted(inside.length, noun)}. Cluster fewer ${noun}s.`,
    );
  }
  const ternary = survey.ternary || distance === 'jaccard';
  const density = ternary ? survey.nonZero / Math.max(1, inside.length * features) : null;
  const shape = { leaves: inside.length, features, density };
  const notes = noteOn(
    topic,
    pick(names, outside),
    (n) => `${counted(n, noun)} left outside the tree, having no value other than zero.`,
  );
  const bare = { items: names.length, outside, shape };
  if (inside.length < 2) return { ...bare, order: inside, nodes: [], notes, core: null };

  const leaves = { inColumns, items: Int32Array.from(inside), distance };
  const options = { linkage, mostOrdered: leafOrder === 'optimal' ? MOST_ORDERED_LEAVES : 0 };
  const seconds = secondsToGrow(shape, settings);
  const step = `Clustering ${counted(inside.length, noun)}${seconds > 3 ? ` (${aboutTime(seconds)})` : ''}`;
  const grown = await spread(work, step, {
    items: [leaves],
    memory: { each: bytesFor(shape), total: Infinity },
    run: (worker) => worker.call('growTree', handOver(pack(values)), leaves, options),
  });
  const dendrogram = at(grown, 0);
  const order = pick(inside, dendrogram.order);
  notes.push(
    ...noteOn(
      topic,
      distance === 'pearson' ? pick(names, survey.constant) : [],
      (n) =>
        `${counted(n, noun)} with one value throughout, taken as uncorrelated with all others.`,
      true,
    ),
    ...notesOnGrowth(items, settings, dendrogram),
  );
  const nodes = nodesOf(dendrogram, order, names.length);
  return { ...bare, order, nodes, notes, core: { leaves, linkage, dendrogram } };
}
