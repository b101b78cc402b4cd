// A dendrogram's lines, with support as colour and number.
import { percentOf, type TreeNode } from '../../analysis/tree/tree.ts';
import { at } from '../../collections.ts';
import { isOpen, nodesInView, stemOf, type Branch, type Dendrogram } from './dendrogram.ts';
import { boxIn, LEAST_LABELLED, pointIn } from './layout.ts';
import { ByColour, overlap, type Box, type Mark, type Theme } from './marks.ts';
import { clamp, lastWhere, reachOf } from './ruler.ts';
import type { AxisScene } from './scene.ts';
import { textWidth } from './text.ts';

const NUMBER_SIZE = 9;
/** Keeps the root's lines within the lane. */
const HEADROOM = 3;

/** Hue, darkness and weight all fall with support, so the classes survive printing in grey. */
export function supportClasses({ ink, dark }: Theme) {
  return [
    { least: 95, label: '95–100', colour: ink, width: 1.6 },
    { least: 80, label: '80–94', colour: dark ? '#56b4e9' : '#0072b2', width: 1.4 },
    { least: 50, label: '50–79', colour: dark ? '#e69f00' : '#c77c00', width: 1.2 },
    { least: 0, label: 'under 50', colour: dark ? '#6c7885' : '#a3acb7', width: 1 },
  ];
}

function supportText({ support, au }: TreeNode): string {
  return [au, support].flatMap((share) => (share === null ? [] : percentOf(share))).join('/');
}

/** Where a height lies across the tree's lane. What is above the ceiling runs off its edge. */
export function levelOf({ margin: { tree }, ceiling }: AxisScene, height: number): number {
  const share = ceiling > 0 ? Math.max(0, height) / ceiling : 0;
  return Math.max(tree.at, tree.at + tree.size - share * (tree.size - HEADROOM));
}

/** A node's crossbar and legs, as far as they are in view. */
function bracket(scene: AxisScene, dendrogram: Dendrogram, branch: Branch): number[][] {
  const { margin, ruler, ceiling } = scene;
  const path = (...points: [number, number][]) =>
    points.flatMap(([along, across]) => Object.values(pointIn(margin, along, across)));
  const level = levelOf(scene, branch.height);
  const children = (branch.node?.children ?? []).map((child) => at(dendrogram.branches, child));
  const paths = [];
  let last = -Infinity;
  for (const child of children) {
    const stem = stemOf(ruler, child);
    if (stem < 0 || stem > ruler.length || stem - last < 0.5 || child.height > ceiling) continue;
    const foot = levelOf(scene, isOpen(child, ruler) ? child.height : 0);
    paths.push(path([stem, level], [stem, foot]));
    last = stem;
  }
  const end = (child: number) => clamp(stemOf(ruler, at(children, child)), 0, ruler.length);
  const [from, to] = [end(0), end(children.length - 1)];
  if (to > from && branch.height <= ceiling) paths.push(path([from, level], [to, level]));
  return paths;
}

/** A number that would cover another waits for a closer zoom. Well-supported clusters come first. */
function numbers(scene: AxisScene, nodes: Branch[], theme: Theme): Mark[] {
  const { margin, ruler } = scene;
  const boxes: Box[] = [];
  const texts: Mark[] = [];
  const weak = ({ node }: Branch) => (node?.au ?? node?.support ?? 0) < 0.5;
  for (const branch of nodes.toSorted((a, b) => Number(weak(a)) - Number(weak(b)))) {
    if (!branch.node || branch.parent === undefined || branch.height > scene.ceiling) continue;
    const room = (branch.end - branch.begin) * ruler.cell;
    const text = room < (ruler.cell < LEAST_LABELLED ? 32 : 0) ? '' : supportText(branch.node);
    if (!text) continue;
    const [width, height] = [textWidth(text, NUMBER_SIZE) + 2, NUMBER_SIZE + 1];
    const [along, across] = margin.direction === 'rows' ? [height, width] : [width, height];
    const stem = stemOf(ruler, branch);
    if (room < along || stem < along / 2 || stem > ruler.length - along / 2) continue;
    const { at: start, size } = margin.tree;
    const level = levelOf(scene, branch.height);
    const { x, y } = pointIn(
      margin,
      stem,
      clamp(level, start + across / 2, start + size - across / 2),
    );
    const box = { x: x - width / 2, y: y - height / 2, width, height };
    const space = weak(branch) ? 5 : 1;
    const around = {
      x: box.x - space,
      y: box.y - space,
      width: width + 2 * space,
      height: height + 2 * space,
    };
    if (boxes.some((other) => overlap(around, other))) continue;
    boxes.push(box);
    const colour = weak(branch) ? theme.muted : theme.ink;
    texts.push({ kind: 'text', text, x, y, colour, anchor: 'middle', size: NUMBER_SIZE });
  }
  return [{ kind: 'boxes', colour: theme.paper, boxes }, ...texts];
}

/** A wash behind each largest cluster that is wholly selected. */
function selectedClusters(scene: AxisScene, dendrogram: Dendrogram, nodes: Branch[]): Box[] {
  const { selected } = scene;
  if (selected.length < 2) return [];
  const whole = (branch: Branch | undefined) => {
    if (!branch) return false;
    const first = lastWhere(selected.length, (i) => at(selected, i) <= branch.begin);
    const last = selected[first + branch.end - 1 - branch.begin];
    return selected[first] === branch.begin && last === branch.end - 1;
  };
  return nodes
    .filter((branch) => whole(branch) && !whole(dendrogram.branches[branch.parent ?? -1]))
    .map((branch) => clusterBox(scene, branch));
}

export function clusterBox(scene: AxisScene, branch: Branch): Box {
  const { margin, ruler } = scene;
  const top = Math.max(margin.tree.at, levelOf(scene, branch.height) - HEADROOM);
  const lane = { at: top, size: margin.tree.at + margin.tree.size - top };
  return boxIn(margin, lane, ...reachOf(ruler, branch.begin, branch.end));
}

export function treeMarks(scene: AxisScene, theme: Theme): Mark[] {
  const { arranged, margin, ruler, range } = scene;
  const { dendrogram } = arranged;
  if (!dendrogram || margin.tree.size === 0) return [];
  const nodes = nodesInView(dendrogram, ruler, range).map((i) => at(dendrogram.branches, i));
  const classes = supportClasses(theme);
  const lines = new ByColour<number[]>();
  for (const branch of nodes) {
    const share = branch.node?.au ?? branch.node?.support ?? null;
    const rank = share === null ? null : classes.find(({ least }) => percentOf(share) >= least);
    for (const path of bracket(scene, dendrogram, branch))
      lines.add(rank?.colour ?? theme.muted, path);
  }

  const washes = selectedClusters(scene, dendrogram, nodes);
  const marks: Mark[] = [{ kind: 'boxes', colour: theme.accent, opacity: 0.16, boxes: washes }];
  // Heavy lines would run together where the leaves are dense.
  const weight = ruler.cell < 4 ? 0.7 : 1;
  for (const { colour, width } of [{ colour: theme.muted, width: 1 }, ...classes.toReversed()])
    marks.push({ kind: 'lines', colour, width: weight * width, paths: lines.get(colour) ?? [] });
  if (dendrogram.cutHeight !== null && dendrogram.cutHeight <= scene.ceiling) {
    const level = levelOf(scene, dendrogram.cutHeight);
    const path = [0, ruler.length].flatMap((along) => Object.values(pointIn(margin, along, level)));
    marks.push({ kind: 'lines', colour: theme.accent, width: 1, dashed: true, paths: [path] });
  }
  return [...marks, ...numbers(scene, nodes, theme)];
}
