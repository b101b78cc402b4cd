import { at } from '../../collections.ts';

/** Merges at one height are one node, so a node can have more than two children. */
export interface TreeNode {
  /** Left to right. A child below `Tree.items` is that item; any other is node `child - items`. */
  children: number[];
  height: number;
  /** The share of replicates that recover exactly this node's items, if resampled. */
  support: number | null;
  /** The approximately unbiased value of the multiscale bootstrap, if asked for. */
  au: number | null;
}

/** A clustering of a matrix's rows or columns, which it names by position. */
export interface Tree {
  /** How many there are, in the tree or outside it. */
  items: number;
  /** The tree's leaves from left to right. */
  order: number[];
  /** Children come before their parent, so the root is last. */
  nodes: TreeNode[];
  /** Items that have nothing to be clustered by, such as empty signatures. */
  outside: number[];
}

/** The items under a node, from left to right. */
export function leavesOf({ items, nodes }: Tree, node: number): number[] {
  const leaves: number[] = [];
  const pending = [items + node];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (next < items) leaves.push(next);
    else pending.push(...at(nodes, next - items).children.toReversed());
  }
  return leaves;
}

/** Rounded down, so that 100 means every replicate. */
export function percentOf(share: number, decimals = 0): number {
  return Math.floor(share * 10 ** (2 + decimals) + 1e-9) / 10 ** decimals;
}
