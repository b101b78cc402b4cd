// Where a tree's nodes lie along its axis, and how it is cut into clusters.
import type { Tree, TreeNode } from '../../analysis/tree/tree.ts';
import { at, indicesOf } from '../../collections.ts';
import { lastWhere, type Ruler } from './ruler.ts';

/** A leaf or a node. Like `TreeNode.children`, a dendrogram lists the items and then the nodes. */
export interface Branch {
  /** The positions of its leaves. */
  begin: number;
  end: number;
  /** So many cells and so many gaps lie before its stem. */
  cells: number;
  gaps: number;
  height: number;
  node: TreeNode | undefined;
  parent: number | undefined;
}

export interface Dendrogram {
  tree: Tree;
  branches: Branch[];
  /** The first position of each cluster. */
  clusters: number[];
  cutHeight: number | null;
}

/** The nodes above the highest cut that gives at least so many clusters. Ties go together. */
function nodesAbove(
  { nodes }: Tree,
  wanted: number,
): { above: number[]; cutHeight: number | null } {
  if (wanted < 2 || nodes.length === 0) return { above: [], cutHeight: null };
  const falling = indicesOf(nodes).sort((a, b) => at(nodes, b).height - at(nodes, a).height);
  const above = [];
  let [clusters, last] = [1, Infinity];
  for (const node of falling) {
    const { height, children } = at(nodes, node);
    if (clusters >= wanted && height < last) return { above, cutHeight: (height + last) / 2 };
    above.push(node);
    clusters += children.length - 1;
    last = height;
  }
  return { above, cutHeight: last / 2 };
}

export function dendrogramOf(tree: Tree, wanted: number): Dendrogram {
  const leaf = { begin: -1, end: -1, cells: 0, gaps: 0, height: 0 };
  const branches = Array.from({ length: tree.items }, (): Branch => ({
    ...leaf,
    node: undefined,
    parent: undefined,
  }));
  tree.order.forEach((item, begin) => {
    Object.assign(at(branches, item), { begin, end: begin + 1, cells: begin + 0.5 });
  });
  const ends = ({ children }: TreeNode) =>
    [at(branches, at(children, 0)), at(branches, at(children, children.length - 1))] as const;
  for (const node of tree.nodes) {
    const [first, last] = ends(node);
    for (const child of node.children) at(branches, child).parent = branches.length;
    branches.push({
      begin: first.begin,
      end: last.end,
      cells: (first.cells + last.cells) / 2,
      gaps: 0,
      height: node.height,
      node,
      parent: undefined,
    });
  }

  const { above, cutHeight } = nodesAbove(tree, wanted);
  const cuts = above.flatMap((node) => at(tree.nodes, node).children.slice(1));
  const clusters = [0, ...cuts.map((child) => at(branches, child).begin)].sort((a, b) => a - b);
  for (const branch of branches) {
    branch.gaps = branch.node
      ? ends(branch.node).reduce((sum, { gaps }) => sum + gaps / 2, 0)
      : lastWhere(clusters.length, (cluster) => at(clusters, cluster) <= branch.begin);
  }
  return { tree, branches, clusters, cutHeight };
}

/** The pixel along the axis at which a branch's stem lies. */
export function stemOf({ cell, gap, offset }: Ruler, { cells, gaps }: Branch): number {
  return cells * cell + gaps * gap - offset;
}

/** From the root down, the nodes that are in view and large enough to be told from a line. */
export function nodesInView({ branches }: Dendrogram, ruler: Ruler, [first, last]: number[]) {
  const found = branches.at(-1)?.node ? [branches.length - 1] : [];
  for (const index of found) {
    for (const child of at(branches, index).node?.children ?? []) {
      const branch = at(branches, child);
      if (isOpen(branch, ruler) && branch.end > (first ?? 0) && branch.begin < (last ?? 0))
        found.push(child);
    }
  }
  return found;
}

/** The greatest height to draw. Zoomed in, it leaves out the nodes that are far larger than the view. */
export function ceilingOf({ branches }: Dendrogram, { length, cell }: Ruler): number {
  const highest = (most: number) =>
    branches.reduce(
      (top, { begin, end, height }) => (end - begin > most ? top : Math.max(top, height)),
      0,
    );
  return highest((3 * length) / cell) || highest(Infinity);
}

export function isOpen({ node, begin, end }: Branch, { cell }: Ruler): boolean {
  return node !== undefined && (end - begin) * cell >= 2;
}
