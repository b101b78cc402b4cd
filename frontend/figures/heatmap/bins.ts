// Where cells outnumber pixels, neighbours share a bin. Every cell is in a bin, and every bin in
// view gets a pixel, so that no row or column is skipped.
import { at } from '../../collections.ts';
import { clamp, edgeOf, inView, lastWhere, type Ruler } from './ruler.ts';

export interface Bins {
  /** The least number of cells in a bin, unless its group is smaller. */
  size: number;
  /** The first position of each bin, and then the number of cells. */
  edges: number[];
}

/** 1, 2, 3, 4, 6, 8, 12…: few sizes, so that what was merged serves for many steps of a zoom. */
function binSize(cellsPerPixel: number): number {
  if (cellsPerPixel <= 1) return 1;
  const power = 2 ** Math.ceil(Math.log2(cellsPerPixel));
  return power > 2 && 0.75 * power >= cellsPerPixel ? 0.75 * power : power;
}

/** No bin reaches across a gap. `density` is the number of bins that a pixel has room for. */
export function binsOf({ starts, gap, cell, count }: Ruler, density = 1): Bins {
  const size = binSize(1 / (cell * density));
  const groups = gap > 0 ? starts : [0, count];
  const edges = [];
  for (let group = 0; group + 1 < groups.length; group++) {
    const first = at(groups, group);
    const cells = at(groups, group + 1) - first;
    const bins = Math.max(1, Math.floor(cells / size));
    for (let bin = 0; bin < bins; bin++) edges.push(first + Math.floor((bin * cells) / bins));
  }
  edges.push(count);
  return { size, edges };
}

export function binAt({ edges }: Bins, position: number): number {
  return lastWhere(edges.length - 1, (bin) => at(edges, bin) <= position);
}

/** A bin in view: its positions, and its pixels. */
export interface Slot {
  bin: number;
  begin: number;
  end: number;
  from: number;
  to: number;
}

/** The bins in view, on whole pixels of a picture that has `ratio` of them to each of ours. */
export function slotsOf(ruler: Ruler, bins: Bins, ratio = 1): Slot[] {
  const [first, last] = inView(ruler);
  const length = Math.round(ruler.length * ratio);
  const slots = [];
  for (let bin = binAt(bins, first); at(bins.edges, bin) < last; bin++) {
    const [begin, end] = [at(bins.edges, bin), at(bins.edges, bin + 1)];
    const edge = edgeOf(ruler, begin);
    const from = clamp(Math.round(edge * ratio), 0, length - 1);
    const to = clamp(Math.round((edge + (end - begin) * ruler.cell) * ratio), from + 1, length);
    slots.push({ bin, begin, end, from, to });
  }
  return slots;
}
