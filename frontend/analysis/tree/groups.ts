// How a tree relates to what is known about its items.
import { at, pick, positionsOf } from '../../collections.ts';
import type { Tree, TreeNode } from './tree.ts';

type Labels = readonly (string | null)[];

/** How many of a branch's leaves have each label. Those without one are not counted. */
interface Tally {
  counts: Map<string, number>;
  total: number;
}

/** Calls `visit` for each node, with a tally that is good until it returns. */
function tallyNodes(
  { items, nodes }: Tree,
  labels: Labels,
  visit: (node: TreeNode, tally: Tally) => void,
): void {
  const tallies: Tally[] = [];
  for (const node of nodes) {
    const parts = node.children.map((child): Tally => {
      if (child >= items) return at(tallies, child - items);
      const label = labels[child];
      return { counts: new Map(label ? [[label, 1]] : []), total: label ? 1 : 0 };
    });
    // Adding to the largest part keeps a deep tree from taking quadratic time.
    const tally = at(
      parts.sort((a, b) => b.total - a.total),
      0,
    );
    for (const { counts, total } of parts.slice(1)) {
      tally.total += total;
      for (const [label, count] of counts)
        tally.counts.set(label, count + (tally.counts.get(label) ?? 0));
    }
    tallies.push(tally);
    visit(node, tally);
  }
}

/**
 * The share of the other leaves in a leaf's smallest branch that have its label, averaged over the
 * leaves; and what shuffled labels would give. Null unless labels both repeat and differ.
 */
export function kinship(tree: Tree, labels: Labels): { share: number; chance: number } | null {
  let [sum, leaves] = [0, 0];
  tallyNodes(tree, labels, ({ children }, { counts, total }) => {
    for (const child of total > 1 ? children : []) {
      const alike = counts.get(labels[child] ?? '');
      if (alike === undefined) continue;
      sum += (alike - 1) / (total - 1);
      leaves++;
    }
  });
  const sizes = Array.from(positionsOf(pick(labels, tree.order)).values(), ({ length }) => length);
  const all = sizes.reduce((a, b) => a + b, 0);
  const chance = sizes.reduce((pairs, size) => pairs + size * (size - 1), 0) / (all * (all - 1));
  return leaves > 0 && chance > 0 && chance < 1 ? { share: sum / leaves, chance } : null;
}

/** The node whose leaves are exactly these items. */
export function nodeOf(tree: Tree, items: ReadonlySet<number>): TreeNode | undefined {
  const labels = Array.from({ length: tree.items }, (_, item) => (items.has(item) ? 'in' : 'out'));
  let found: TreeNode | undefined;
  tallyNodes(tree, labels, (node, { counts, total }) => {
    if (total === items.size && counts.get('in') === total) found = node;
  });
  return found;
}
