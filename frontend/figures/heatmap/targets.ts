// What is at a point of a heatmap, where it lies, and what there is to say about it.
import { percentOf } from '../../analysis/tree/tree.ts';
import { at } from '../../collections.ts';
import { counted } from '../../messages.ts';
import { nodesInView, stemOf } from './dendrogram.ts';
import { boxIn, cellLane, GUTTER, type Lane } from './layout.ts';
import { holds, type Box } from './marks.ts';
import { DIRECTIONS, sidesOf, type Direction } from './model.ts';
import { lastWhere, positionAt, reachOf } from './ruler.ts';
import type { AxisScene, Scene } from './scene.ts';
import { formatValue } from './text.ts';
import { describeItem } from './tracks.ts';
import { clusterBox, levelOf } from './tree-marks.ts';

/** By position in the order shown. A node's `index` is its place among the dendrogram's branches. */
export type Target =
  | { kind: 'cell'; rows: number; columns: number }
  | { kind: 'item' | 'group' | 'node'; direction: Direction; index: number };

/** How near a pointer must come to a node's lines. */
const REACH = 12;

/** The node whose crossbar or stem is nearest. */
function nodeAt(scene: AxisScene, along: number, across: number) {
  const { arranged, ruler, range } = scene;
  const { dendrogram } = arranged;
  if (!dendrogram) return undefined;
  const { branches } = dendrogram;
  const beyond = (value: number, low: number, high: number) =>
    Math.max(0, low - value, value - high);
  let [nearest, least]: [number | undefined, number] = [undefined, REACH];
  for (const index of nodesInView(dendrogram, ruler, range)) {
    const branch = at(branches, index);
    if (branch.height > scene.ceiling) continue;
    const children = branch.node?.children ?? [];
    const stem = (child: number) => stemOf(ruler, at(branches, at(children, child)));
    const level = levelOf(scene, branch.height);
    const above = levelOf(scene, (branches[branch.parent ?? -1] ?? branch).height);
    const distance = Math.min(
      Math.hypot(beyond(along, stem(0), stem(children.length - 1)), across - level),
      Math.hypot(along - stemOf(ruler, branch), beyond(across, above, level)) + 2,
    );
    if (distance < least) [nearest, least] = [index, distance];
  }
  return nearest;
}

export function targetAt(scene: Scene, x: number, y: number): Target | null {
  const { cells, sides } = scene.layout;
  const position = (direction: Direction) =>
    positionAt(scene[direction].ruler, direction === 'rows' ? y - cells.y : x - cells.x);
  if (holds(cells, x, y))
    return { kind: 'cell', rows: position('rows'), columns: position('columns') };
  for (const direction of DIRECTIONS) {
    const { margin, arranged } = scene[direction];
    const [along, across] = direction === 'rows' ? [y - cells.y, x] : [x - cells.x, y];
    if (along < 0 || along >= margin.length) continue;
    const over = (lane: Lane, slack = 0) =>
      lane.size > 0 && across >= lane.at - slack && across < lane.at + lane.size + slack;
    if (over(margin.titles)) {
      const { starts } = arranged;
      const index = lastWhere(starts.length - 1, (g) => at(starts, g) <= position(direction));
      return { kind: 'group', direction, index };
    }
    if (
      over(margin.tracks) ||
      over(margin.labels, GUTTER) ||
      (direction === 'rows' && sides.some((lane) => over(lane, 5)))
    )
      return { kind: 'item', direction, index: position(direction) };
    const index = over(margin.tree, 3) ? nodeAt(scene[direction], along, across) : undefined;
    if (index !== undefined) return { kind: 'node', direction, index };
  }
  return null;
}

/** The first position that a target covers, and the one after its last. */
export function positionsOf(
  scene: Scene,
  target: Exclude<Target, { kind: 'cell' }>,
): [number, number] {
  const { kind, direction, index } = target;
  const { starts, dendrogram } = scene[direction].arranged;
  if (kind === 'item') return [index, index + 1];
  if (kind === 'group') return [at(starts, index), at(starts, index + 1)];
  const { begin, end } = at(dendrogram?.branches ?? [], index);
  return [begin, end];
}

export function boxOf(scene: Scene, target: Target): Box {
  if (target.kind === 'cell') {
    const [from, to] = reachOf(scene.rows.ruler, target.rows, target.rows + 1);
    const [left, right] = reachOf(scene.columns.ruler, target.columns, target.columns + 1);
    return boxIn(
      scene.rows.margin,
      { at: scene.layout.cells.x + left, size: right - left },
      from,
      to,
    );
  }
  const axis = scene[target.direction];
  const { dendrogram } = axis.arranged;
  if (target.kind === 'node' && dendrogram)
    return clusterBox(axis, at(dendrogram.branches, target.index));
  const lane = cellLane(scene.layout, target.direction);
  return boxIn(axis.margin, lane, ...reachOf(axis.ruler, ...positionsOf(scene, target)));
}

export interface Description {
  headings: string[];
  facts: [string, string][];
}

function factsOf({ axis, arranged }: AxisScene, item: number): [string, string][] {
  return [
    ...sidesOf(axis).map(({ title, text }): [string, string] => [title, text(item)]),
    ...arranged.strips.map((strip): [string, string] => [strip.name, describeItem(strip, item)]),
  ].filter(([, text]) => text);
}

function describeCell(scene: Scene, row: number, column: number): Description {
  const { model, rows, columns } = scene;
  const value = at(at(model.values, row), column);
  let text = model.missing ?? 'missing';
  if (!Number.isNaN(value))
    text =
      model.scale.kind === 'ternary'
        ? at(model.scale.labels, Math.sign(value) + 1)
        : formatValue(value, 6);
  const more = model.describe?.(row, column);
  return {
    headings: [at(model.rows.labels, row), at(model.columns.labels, column)],
    facts: [
      [model.unit, text],
      ...(more ? [['', more] as [string, string]] : []),
      ...factsOf(rows, row),
      ...factsOf(columns, column),
    ],
  };
}

export function describe(scene: Scene, target: Target): Description {
  if (target.kind === 'cell') {
    const item = (direction: Direction) => at(scene[direction].arranged.order, target[direction]);
    return describeCell(scene, item('rows'), item('columns'));
  }
  const { axis, arranged } = scene[target.direction];
  if (target.kind === 'item') {
    const item = at(arranged.order, target.index);
    return { headings: [at(axis.labels, item)], facts: factsOf(scene[target.direction], item) };
  }
  const [begin, end] = positionsOf(scene, target);
  const size = counted(end - begin, axis.noun);
  if (target.kind === 'group') {
    const title = at(arranged.titles, target.index);
    const name = arranged.dendrogram && /^\d/.test(title) ? `Cluster ${title}` : title;
    return { headings: name ? [name, size] : [size], facts: [] };
  }
  const { height, node } = at(arranged.dendrogram?.branches ?? [], target.index);
  const shares = Object.entries({
    Support: node?.support,
    'Approximately unbiased (AU)': node?.au,
  });
  return {
    headings: [`Cluster of ${size}`],
    facts: [
      ...shares.flatMap(([name, share]): [string, string][] =>
        typeof share === 'number' ? [[name, `${percentOf(share)}%`]] : [],
      ),
      ['Height', formatValue(height)],
    ],
  };
}
