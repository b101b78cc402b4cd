// The names along an axis, the columns beside the rows, and what is selected or found.
import { at } from '../../collections.ts';
import { boxIn, cellLane, GUTTER, LEAST_LABELLED, pointIn, type Layout } from './layout.ts';
import { boxMarks, ByColour, type Box, type Mark } from './marks.ts';
import { clamp, edgeOf, lastWhere, reachOf, type Ruler } from './ruler.ts';
import type { AxisScene, Scene } from './scene.ts';
import { BOLD, FONT_SIZE, LINE, shorten } from './text.ts';

export interface Label {
  position: number;
  /** The pixel of its middle, along the axis. */
  along: number;
  role: 'plain' | 'selected' | 'found' | 'landmark';
}

const LANDMARK_SPACING = 28;
/** More outlines than this would hide the cells. */
const MOST_OUTLINES = 12;

function between(positions: Int32Array, [first, last]: [number, number]): Int32Array {
  const below = (limit: number) =>
    lastWhere(positions.length + 1, (n) => at(positions, n - 1) < limit);
  return positions.subarray(below(first), below(last));
}

/**
 * Every name if there is room. Otherwise those that are found or selected, and between them a few
 * as landmarks, none covering another.
 */
export function labelsOf(
  { ruler, range, selected, found }: AxisScene,
  landmarks: boolean,
): Label[] {
  const middle = (position: number) => edgeOf(ruler, position) + ruler.cell / 2;
  const dense = ruler.cell < LEAST_LABELLED;
  const labels = new Map<number, Label>();
  const taken = new Uint8Array(Math.ceil(ruler.length) + 1);
  const add = (position: number, role: Label['role']) => {
    const along = middle(position);
    const inset = dense ? 0 : Math.min(ruler.cell / 2, 4) - 0.01;
    if (labels.has(position) || along < inset || along > ruler.length - inset) return;
    const spot = clamp(along, dense ? 5 : 0, ruler.length - (dense ? 5 : 0));
    if (dense && taken[Math.round(spot)]) return;
    taken.fill(1, Math.max(0, Math.round(spot) - LINE + 1), Math.round(spot) + LINE);
    labels.set(position, { position, along: spot, role });
  };
  for (const position of between(found, range)) add(position, 'found');
  const chosen = between(selected, range);
  if (!dense || chosen.length <= ruler.length / LINE)
    for (const position of chosen) add(position, 'selected');
  if (dense && !landmarks) return [...labels.values()];
  // Powers of two, so that the same names stay while the view moves.
  const step = dense ? 2 ** Math.ceil(Math.log2(LANDMARK_SPACING / ruler.cell)) : 1;
  for (let position = Math.ceil(range[0] / step) * step; position < range[1]; position += step)
    add(position, dense ? 'landmark' : 'plain');
  return [...labels.values()];
}

function sizeFor({ cell }: Ruler): number {
  return cell < LEAST_LABELLED ? FONT_SIZE : Math.min(FONT_SIZE, Math.floor(cell));
}

export function labelMarks({ theme }: Scene, scene: AxisScene, labels: Label[]): Mark[] {
  const { axis, arranged, margin, ruler } = scene;
  const { at: start, size: room, before, turned } = margin.labels;
  const level = margin.direction === 'columns' && !turned;
  const size = sizeFor(ruler);
  const colours = {
    plain: theme.ink,
    found: theme.ink,
    selected: theme.accent,
    landmark: theme.muted,
  };
  const texts = labels.map(({ position, along, role }): Mark => {
    const name = at(axis.labels, at(arranged.order, position));
    const bold = role === 'selected' || role === 'found';
    const across = start + (level ? room / 2 : Number(before) * room);
    return {
      kind: 'text',
      text: level ? name : shorten(name, room / (bold ? BOLD : 1), size, true),
      ...pointIn(margin, along, across),
      ...(level ? { anchor: 'middle' } : (before || turned) && { anchor: 'end' }),
      colour: colours[role],
      size,
      bold,
      turned,
    };
  });
  if (ruler.cell >= LEAST_LABELLED) return texts;
  const tick = { at: before ? start + room + 2 : start - GUTTER + 1, size: GUTTER - 3 };
  const boxes = labels.map(({ position }) => {
    const along = Math.floor(edgeOf(ruler, position) + ruler.cell / 2);
    return boxIn(margin, tick, along, along + 1);
  });
  return [{ kind: 'boxes', colour: theme.muted, boxes }, ...texts];
}

/** The pixels that runs of these positions take, each at least two wide. */
export function runsOf(ruler: Ruler, positions: Int32Array): [number, number][] {
  const runs: [number, number][] = [];
  for (let i = 0; i < positions.length;) {
    const begin = at(positions, i);
    let end = begin + 1;
    while (positions[++i] === end) end++;
    const [from, to] = reachOf(ruler, begin, end);
    const last = runs.at(-1);
    if (last && from <= last[1] + 0.5) last[1] = Math.max(last[1], to);
    else
      runs.push([Math.min(from, ruler.length - 2), Math.min(ruler.length, Math.max(to, from + 2))]);
  }
  return runs;
}

export function emphasisMarks({ theme, layout }: Scene, scene: AxisScene): Mark[] {
  const { margin, ruler, range } = scene;
  const { labels } = margin;
  const gutter = {
    at: labels.before ? labels.at + labels.size + 3 : labels.at - GUTTER + 1,
    size: 3,
  };
  const [found, selected] = [scene.found, scene.selected].map((positions) =>
    runsOf(ruler, between(positions, range)),
  ) as [[number, number][], [number, number][]];
  const outlined = selected.length <= MOST_OUTLINES ? selected : [];
  const paths = outlined.map((run) => {
    const { x, y, width, height } = boxIn(margin, cellLane(layout, margin.direction), ...run);
    return [x, y, x + width, y, x + width, y + height, x, y + height, x, y];
  });
  return [
    { kind: 'boxes', colour: theme.ink, boxes: found.map((run) => boxIn(margin, gutter, ...run)) },
    {
      kind: 'boxes',
      colour: theme.accent,
      boxes: selected.map((run) => boxIn(margin, gutter, ...run)),
    },
    { kind: 'lines', colour: theme.ink, width: 1, paths },
  ];
}

/** A bin's bar reaches as far as any of its rows, on both sides. */
function barMarks({ rows, theme, ratio }: Scene, lane: Layout['sides'][number]): Mark[] {
  const { side, bars, low, high } = lane;
  const x = (value: number) =>
    lane.at + (bars * (clamp(value, low, high) - low)) / (high - low || 1);
  const inset = rows.ruler.cell >= 6 ? 0.2 * rows.ruler.cell : 0;
  const boxes = new ByColour<Box>();
  boxes.add(theme.line, boxIn(rows.margin, { at: x(0) - 0.5, size: 1 }, 0, rows.ruler.length));
  for (const { begin, end, from, to } of rows.slots) {
    let [least, most] = [0, 0];
    for (let position = begin; position < end; position++) {
      const value = side.value?.(at(rows.arranged.order, position)) ?? NaN;
      if (value < least) least = value;
      if (value > most) most = value;
    }
    const [top, bottom] = [from / ratio + inset, to / ratio - inset];
    const bar = { at: x(least), size: x(most) - x(least) };
    if (bottom > top) boxes.add(theme.muted, boxIn(rows.margin, bar, top, bottom));
  }
  return boxMarks(boxes);
}

export function sideMarks(scene: Scene, labels: Label[]): Mark[] {
  const { rows, theme, layout } = scene;
  const size = sizeFor(rows.ruler);
  return layout.sides.flatMap((lane): Mark[] => {
    const { side, bars } = lane;
    const place = side.value ? { x: lane.at + lane.size, anchor: 'end' as const } : { x: lane.at };
    const texts = labels.map(({ position, along, role }): Mark => {
      const item = at(rows.arranged.order, position);
      const tone = role === 'landmark' ? 'muted' : (side.tone?.(item) ?? 'ink');
      const text = side.value ? side.text(item) : shorten(side.text(item), lane.size, size);
      return { kind: 'text', text, ...place, y: layout.cells.y + along, colour: theme[tone], size };
    });
    const title = shorten(side.title, lane.size);
    return [
      { kind: 'text', text: title, ...place, y: layout.cells.y - 9, colour: theme.muted },
      ...(bars ? barMarks(scene, lane) : []),
      ...texts,
    ];
  });
}
