// Trees as files.
import { at } from '../../collections.ts';
import type { Rows } from '../../study/rows.ts';
import { table, text, type Output, type Outputs, type Row } from '../outputs.ts';
import { SIDES, type Profiles, type Side } from './build.ts';
import { newickOf } from './newick.ts';
import type { Tree } from './tree.ts';

export type Trees = Partial<Record<Side, Tree | null | undefined>>;

const NEWICK_FILES = { samples: 'tree.nwk', pathways: 'pathway-tree.nwk' };
const NODE_FILES = { samples: 'nodes.tsv', pathways: 'pathway-nodes.tsv' };
export const TREE_FILES = [...Object.values(NEWICK_FILES), ...Object.values(NODE_FILES)];

/** The leaves from left to right, then the nodes. Each row names its parent. */
function* nodeRows(tree: Tree, names: readonly string[]): Generator<Row> {
  const parents = new Map<number, number>();
  const sizes: number[] = [];
  tree.nodes.forEach(({ children }, node) => {
    for (const child of children) parents.set(child, node + 1);
    sizes.push(children.reduce((sum, child) => sum + (sizes[child - tree.items] ?? 1), 0));
  });
  yield ['node', 'name', 'parent', 'size', 'height', 'support', 'au'];
  for (const item of [...tree.order, ...tree.outside])
    yield [null, at(names, item), parents.get(item) ?? null, 1, 0, null, null];
  for (const [node, { height, support, au }] of tree.nodes.entries()) {
    const parent = parents.get(tree.items + node) ?? null;
    yield [node + 1, null, parent, at(sizes, node), height, support, au];
  }
}

export function treeOutputs(trees: Trees, names: Pick<Profiles, Side>): Outputs {
  const outputs: Outputs = {};
  for (const side of SIDES) {
    const tree = trees[side];
    if (!tree || tree.order.length === 0) continue;
    outputs[NEWICK_FILES[side]] = text((rename) => [newickOf(tree, names[side].map(rename))]);
    outputs[NODE_FILES[side]] = table(() => nodeRows(tree, names[side]));
  }
  return outputs;
}

export function jaccardOutput(similarities: Rows, samples: readonly string[]): Output {
  return table(function* () {
    yield ['sample', ...samples];
    for (const [i, name] of samples.entries()) yield [name, at(similarities, i)];
  });
}
