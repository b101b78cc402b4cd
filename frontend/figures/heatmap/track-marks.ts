// Annotation tracks, and the titles of an axis's groups.
import { at } from '../../collections.ts';
import { OUTSIDE } from './arrange.ts';
import type { Slot } from './bins.ts';
import { hexOf, missingPixel, stepOf } from './colours.ts';
import { boxIn, GUTTER, pointIn, TRACK } from './layout.ts';
import { boxMarks, ByColour, type Box, type Mark } from './marks.ts';
import { reachOf } from './ruler.ts';
import type { AxisScene, Scene } from './scene.ts';
import { BOLD, shorten } from './text.ts';
import type { Strip } from './tracks.ts';

const SMALL = 10;

/** How many of a bin's items have each colour. Measurements are averaged. */
function mixOf(strip: Strip, order: readonly number[], { begin, end }: Slot, missing: string) {
  const mix = new Map<string, number>();
  const add = (colour: string, count: number) => mix.set(colour, (mix.get(colour) ?? 0) + count);
  let [sum, measured] = [0, 0];
  for (let position = begin; position < end; position++) {
    const value = strip.values[at(order, position)] ?? NaN;
    if (Number.isNaN(value)) add(missing, 1);
    else if (strip.kind === 'levels') add(at(strip.levels, value).colour, 1);
    else [sum, measured] = [sum + value, measured + 1];
  }
  if (strip.kind === 'numbers' && measured > 0) {
    const { colours, low, high } = strip;
    add(colours[stepOf(sum / measured, low, high, colours.length)] ?? missing, measured);
  }
  return mix;
}

/** Items that share a pixel divide the track's thickness between them. */
export function trackMarks({ theme, ratio, layout }: Scene, axis: AxisScene): Mark[] {
  const { arranged, margin, slots } = axis;
  const missing = hexOf(missingPixel(theme.dark));
  const boxes = new ByColour<Box>();
  const stretch = margin.direction === 'rows' ? 'height' : 'width';
  const names = arranged.strips.map((strip, i): Mark => {
    const lane = { at: margin.tracks.at + i * TRACK, size: TRACK - 2 };
    let run: { box: Box; colour: string; to: number } | null = null;
    for (const slot of slots) {
      const mix = mixOf(strip, arranged.order, slot, missing);
      if (run?.to === slot.from && mix.size === 1 && mix.has(run.colour)) {
        run.box[stretch] += (slot.to - slot.from) / ratio;
        run.to = slot.to;
        continue;
      }
      let start = lane.at;
      for (const [colour, count] of mix.size > 1 ? [...mix].sort() : mix) {
        const size = (lane.size * count) / (slot.end - slot.begin);
        const box = boxIn(margin, { at: start, size }, slot.from / ratio, slot.to / ratio);
        boxes.add(colour, box);
        run = mix.size === 1 ? { box, colour, to: slot.to } : null;
        start += size;
      }
    }
    const turned = margin.direction === 'rows';
    return {
      kind: 'text',
      text: shorten(strip.name, layout.trackNames[margin.direction]),
      ...pointIn(margin, turned ? margin.length + GUTTER : -GUTTER, lane.at + lane.size / 2),
      colour: theme.muted,
      anchor: 'end',
      turned,
    };
  });
  return [...boxMarks(boxes), ...names];
}

/** A title stays in the middle of as much of its group as is in view. */
export function titleMarks({ theme }: Scene, { arranged, margin, ruler }: AxisScene): Mark[] {
  return arranged.titles.flatMap((title, group): Mark[] => {
    const [from, to] = reachOf(ruler, at(arranged.starts, group), at(arranged.starts, group + 1));
    if (to > from && arranged.dendrogram && title === OUTSIDE && margin.tree.size > 0) {
      const turned = margin.direction === 'columns';
      const along = Math.max((from + to) / 2, Math.min(ruler.length, from + 4));
      const point = pointIn(margin, along, margin.tree.at + margin.tree.size);
      const text = shorten(title, margin.tree.size, SMALL);
      const look = { colour: theme.muted, size: SMALL, turned };
      return [{ kind: 'text', text, ...point, ...look, ...(!turned && { anchor: 'end' }) }];
    }
    const text = to - from < 5 ? '' : shorten(title, (to - from + ruler.gap - 2) / BOLD);
    if (!text) return [];
    const point = pointIn(margin, (from + to) / 2, margin.titles.at + margin.titles.size / 2 - 1);
    const turned = margin.direction === 'rows' && text.length > 2;
    return [
      { kind: 'text', text, ...point, colour: theme.ink, anchor: 'middle', bold: true, turned },
    ];
  });
}
