// Where each part of a heatmap goes. It does not depend on pan or zoom, so nothing jumps.
import { pick } from '../../collections.ts';
import { hasTitles, type Arranged } from './arrange.ts';
import type { Box } from './marks.ts';
import { sidesOf, type Both, type Direction, type HeatmapModel, type Side } from './model.ts';
import { clamp, zoomFor, type Extent } from './ruler.ts';
import { BOLD, LINE, textWidth, widest } from './text.ts';

/** A screen has a width to keep within. On paper the figure grows around its cells. */
export type Room = { width: number } | { cells: { width: number; height: number } };

/** A band that runs along an axis: its x and width for rows, its y and height for columns. */
export interface Lane {
  at: number;
  size: number;
}

export interface Margin extends Extent {
  direction: Direction;
  /** The pixel at which the cells begin. */
  origin: number;
  tree: Lane;
  titles: Lane;
  tracks: Lane;
  /** `before` the cells or after them; `turned` to read upwards. */
  labels: Lane & { before: boolean; turned: boolean };
}

export interface Layout extends Both<Margin> {
  width: number;
  height: number;
  cells: Box;
  /** `bars` is the part of the lane that they take, and `low` and `high` are their range. */
  sides: (Lane & { side: Side; bars: number; low: number; high: number })[];
  /** The room for the names of the tracks. */
  trackNames: Both<number>;
  overview: Box | null;
}

export const TRACK = 13;
/** Between the cells and their labels, where the selection is marked. */
export const GUTTER = 7;
/** Names are set smaller to fit cells down to this size. */
export const LEAST_LABELLED = 8;
/** So few leave more room for the rows' names. */
const FEW_COLUMNS = 10;
export const LEGIBLE: Both<number> = { rows: 17, columns: 14 };
const LARGEST: Both<number> = { rows: 26, columns: 30 };
const TITLES = 17;
const GAP = 4;
const BARS = 56;
const PAD = 2;

function gapOf({ starts }: Arranged, length: number): number {
  return Math.min(GAP, Math.floor((0.15 * length) / Math.max(1, starts.length - 2)));
}

/** The room for cells of this size, and the gaps between their groups. */
export function lengthFor(axis: Arranged, cell: number): number {
  const cells = cell * axis.order.length;
  return cells + gapOf(axis, cells) * (axis.starts.length - 2);
}

function extentOf(axis: Arranged, length: number, direction: Direction): Extent {
  const extent = { starts: axis.starts, length, gap: gapOf(axis, length) };
  const legible = zoomFor(extent, LINE) === 1;
  return { ...extent, mostZoom: legible ? 1 : zoomFor(extent, LARGEST[direction]) };
}

function sideLanes(model: HeatmapModel, { order }: Arranged, most: number) {
  const sides = sidesOf(model.rows).map((side) => {
    const values = side.bars && side.value ? order.map(side.value).filter(Number.isFinite) : [];
    // Numbers are much alike, so the rows at both ends tell how wide a long column is.
    const some = order.length > 2000 ? [...order.slice(0, 1000), ...order.slice(-1000)] : order;
    const bars = side.bars ? BARS : 0;
    return {
      side,
      bars,
      size: Math.max(textWidth(side.title), bars + widest(some.map(side.text)) + (bars && 5)),
      low: values.reduce((a, b) => Math.min(a, b), 0),
      high: values.reduce((a, b) => Math.max(a, b), 0),
    };
  });
  // Only words give way: a number that is cut short says something else.
  const words = sides.filter(({ side }) => !side.value);
  const excess = sides.reduce((sum, { size }) => sum + size, 0) - most;
  for (const lane of excess > 0 ? words : [])
    lane.size = Math.min(lane.size, Math.max(64, lane.size - excess / words.length));
  return sides;
}

/** Lays lanes side by side. */
function stacker(start: number) {
  let end = start;
  return (size: number, space = 0): Lane => {
    const lane = { at: end, size: Math.ceil(size) };
    if (size > 0) end += lane.size + space;
    return lane;
  };
}

function treeSize({ dendrogram }: Arranged): number {
  const nodes = dendrogram?.tree.nodes ?? [];
  if (nodes.length === 0) return 0;
  const numbered = nodes.some(({ support, au }) => (support ?? au) !== null);
  return (numbered ? 64 : 30) + 9 * Math.log2(nodes.length);
}

/** It grows a little rather than leave the rows just too small to read. */
function heightOnScreen({ height }: HeatmapModel, rows: Arranged): number {
  const legible = lengthFor(rows, LINE);
  const most = height ?? (legible <= 680 ? Math.max(520, legible) : 520);
  return Math.min(most, lengthFor(rows, LARGEST.rows - 2));
}

/** `named` says which axes need room for names. On screen all do, since they can be zoomed. */
export function layOut(
  model: HeatmapModel,
  axes: Both<Arranged>,
  room: Room,
  named: Both<boolean> = { rows: true, columns: true },
): Layout {
  const { rows, columns } = axes;
  const screen = 'width' in room ? room.width : Infinity;
  const paper = 'cells' in room ? room.cells : null;
  const names = (direction: Direction) =>
    named[direction] ? BOLD * widest(pick(model[direction].labels, axes[direction].order)) : 0;
  const stripNames = ({ strips }: Arranged) =>
    Math.min(widest(strips.map(({ name }) => name)), paper ? Infinity : 96);

  const height = paper?.height ?? heightOnScreen(model, rows);
  const down = extentOf(rows, height, 'rows');
  const rowTree = Math.min(1.25 * treeSize(rows), 0.14 * screen);
  const forNames = 0.36 * screen - (columns.order.length > FEW_COLUMNS ? 95 : 0);
  const rowLabels = Math.ceil(Math.min(names('rows'), Math.max(80, forNames)));
  const sides = named.rows ? sideLanes(model, rows, 0.3 * screen - 70) : [];
  const before = rowTree === 0;
  const beside = !paper && down.mostZoom > 1;
  const trackNames = { rows: stripNames(rows), columns: stripNames(columns) };

  const across = (start: number, width: number) => {
    const next = stacker(start);
    const tree = next(rowTree, 3);
    const left = next(before ? rowLabels : 0, GUTTER);
    const titles = next(hasTitles(rows) ? TITLES : 0);
    const tracks = next(TRACK * rows.strips.length, 2);
    const cells = next(width, before ? 0 : GUTTER);
    const right = next(before ? 0 : rowLabels);
    const lanes = sides.map((side) => (next(10), { ...side, ...next(side.size) }));
    const overview = (next(beside ? 10 : 0), next(beside ? 36 : 0));
    const labels = { ...(before ? left : right), before, turned: false };
    return { tree, titles, tracks, cells, labels, lanes, overview, end: next(0).at + PAD };
  };
  const trial = across(PAD, 1);
  const indent = Math.ceil(Math.max(0, trackNames.columns + GUTTER + PAD - trial.cells.at));
  const columnNames = names('columns');
  const roomy = columns.order.length <= 8 ? clamp(columnNames + 8, 48, 96) : 40;
  const width =
    paper?.width ?? clamp(Math.floor(screen - trial.end - indent), 40, lengthFor(columns, roomy));
  const x = across(PAD + indent, width);
  const along = extentOf(columns, width, 'columns');
  const turned = zoomFor(along, columnNames + 4) > 1;

  const next = stacker(PAD);
  const tree = next(Math.min(treeSize(columns), 130), 3);
  const titles = next(hasTitles(columns) ? TITLES : 0);
  const tracks = next(TRACK * columns.strips.length, 2);
  next(sides.length > 0 ? Math.max(0, PAD + TITLES - next(0).at) : 0);
  const cells = next(height, GUTTER);
  const labelSize = turned ? Math.min(columnNames, paper ? Infinity : 120) : columnNames && LINE;
  const labels = { ...next(labelSize), before: false, turned };
  next(Math.max(0, trackNames.rows - labels.size));
  const below = !paper && !beside && along.mostZoom > 1 ? (next(4), next(14)) : null;

  let overview = below && { x: x.cells.at, y: below.at, width, height: below.size };
  if (beside) overview = { x: x.overview.at, y: cells.at, width: x.overview.size, height };
  return {
    width: x.end,
    height: next(0).at + PAD,
    cells: { x: x.cells.at, y: cells.at, width, height },
    rows: {
      ...down,
      direction: 'rows',
      origin: cells.at,
      tree: x.tree,
      titles: x.titles,
      tracks: x.tracks,
      labels: x.labels,
    },
    columns: { ...along, direction: 'columns', origin: x.cells.at, tree, titles, tracks, labels },
    sides: x.lanes,
    trackNames,
    overview,
  };
}

/** The part of a lane between two pixels of its axis. */
export function boxIn({ direction, origin }: Margin, lane: Lane, from: number, to: number): Box {
  return direction === 'rows'
    ? { x: lane.at, y: origin + from, width: lane.size, height: to - from }
    : { x: origin + from, y: lane.at, width: to - from, height: lane.size };
}

export function pointIn({ direction, origin }: Margin, along: number, across: number) {
  return direction === 'rows' ? { x: across, y: origin + along } : { x: origin + along, y: across };
}

/** The cells, as a lane of an axis. */
export function cellLane({ cells }: Layout, direction: Direction): Lane {
  return direction === 'rows'
    ? { at: cells.x, size: cells.width }
    : { at: cells.y, size: cells.height };
}
