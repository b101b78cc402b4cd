// How a tree relates to what is known about its items.
import { at, pick, positionsOf } from '../../collections.ts';
import type { Tree, TreeNode } from './tree.ts';

/** For each node, how many leaves it has if all have one label, and that label. */
function pureNodes({ items, nodes }: Tree, labels: readonly (string | null)[]) {
  const pure: { label: string | null; size: number }[] = [];
  for (const { children } of nodes) {
    const parts = children.map((child) =>
      child < items ? { label: labels[child] ?? null, size: 1 } : at(pure, child - items),
    );
    const { label } = at(parts, 0);
    pure.push({
      label: parts.every((part) => part.label === label) ? label : null,
      size: parts.reduce((sum, { size }) => sum + size, 0),
    });
  }
  return pure;
}

/** Of the groups with two or more leaves, those that have a branch to themselves. */
export function groupsAsBranches(tree: Tree, labels: readonly (string | null)[]) {
  const groups = positionsOf(pick(labels, tree.order));
  const whole = pureNodes(tree, labels)
    .slice(0, -1)
    .flatMap(({ label, size }) => (label && groups.get(label)?.length === size ? label : []));
  return { whole, groups: [...groups.values()].filter(({ length }) => length > 1).length };
}

/** The node whose leaves are exactly these items. */
export function nodeOf(tree: Tree, items: ReadonlySet<number>): TreeNode | undefined {
  const labels = Array.from({ length: tree.items }, (_, item) => (items.has(item) ? 'in' : null));
  const pure = pureNodes(tree, labels);
  return tree.nodes[pure.findIndex(({ label, size }) => label && size === items.size)];
}
