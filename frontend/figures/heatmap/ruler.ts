// Pan and zoom along one axis, and where its cells then lie.
import { at } from '../../collections.ts';

/** What is in view: `1 / zoom` of the axis, starting at the share `from` of it. */
export interface Span {
  from: number;
  zoom: number;
}

export const WHOLE: Span = { from: 0, zoom: 1 };

/** An axis on the page. Positions count cells in the order shown. */
export interface Extent {
  /** The first position of each group, and then the number of cells. */
  starts: readonly number[];
  /** In pixels: the room for the axis, and between its groups. */
  length: number;
  gap: number;
  mostZoom: number;
}

export interface Ruler extends Extent {
  count: number;
  /** In pixels: a cell's size, and how much of the axis lies before the view. */
  cell: number;
  offset: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function within({ mostZoom }: Extent, span: Span): Span {
  const zoom = clamp(span.zoom, 1, mostZoom);
  return { zoom, from: clamp(span.from, 0, 1 - 1 / zoom) };
}

export function pan(extent: Extent, { from, zoom }: Span, pixels: number): Span {
  return within(extent, { zoom, from: from + pixels / (extent.length * zoom) });
}

/** What lies under `pixel` stays there. */
export function zoomAt(extent: Extent, span: Span, factor: number, pixel: number): Span {
  const zoom = clamp(span.zoom * factor, 1, extent.mostZoom);
  const share = pixel / extent.length;
  return within(extent, { zoom, from: span.from + share / span.zoom - share / zoom });
}

/** The zoom at which a cell has this size. */
export function zoomFor({ starts, length, gap }: Omit<Extent, 'mostZoom'>, cell: number): number {
  return Math.max(1, (cell * at(starts, starts.length - 1) + gap * (starts.length - 2)) / length);
}

export function rulerOf(extent: Extent, span: Span): Ruler {
  const { starts, length, gap } = extent;
  const { from, zoom } = within(extent, span);
  const count = at(starts, starts.length - 1);
  const cell = (length * zoom - gap * (starts.length - 2)) / count;
  return { ...extent, count, cell, offset: from * length * zoom };
}

/** The last index below `count` that passes, or 0. Those that pass must come first. */
export function lastWhere(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The pixel at which a cell begins. */
export function edgeOf({ starts, gap, cell, offset }: Ruler, position: number): number {
  const group = lastWhere(starts.length - 1, (g) => at(starts, g) <= position);
  return position * cell + group * gap - offset;
}

/** The pixels at which a run of cells begins and ends, as far as it is in view. */
export function reachOf(ruler: Ruler, begin: number, end: number): [number, number] {
  const last = edgeOf(ruler, end - 1) + ruler.cell;
  return [clamp(edgeOf(ruler, begin), 0, ruler.length), clamp(last, 0, ruler.length)];
}

/** The cell at a pixel, or else the one before it. */
export function positionAt(ruler: Ruler, pixel: number): number {
  return lastWhere(ruler.count, (position) => edgeOf(ruler, position) <= pixel);
}

/** The first position in view, and the one after the last. */
export function inView(ruler: Ruler): [number, number] {
  return [positionAt(ruler, 0.001), positionAt(ruler, ruler.length - 0.001) + 1];
}

/** Pans as little as brings a cell into view. */
export function reveal(extent: Extent, span: Span, position: number): Span {
  const ruler = rulerOf(extent, span);
  const edge = edgeOf(ruler, position);
  return pan(extent, span, Math.min(0, edge) + Math.max(0, edge + ruler.cell - extent.length));
}

/** Fills the view with a run of cells, as far as the zoom allows. */
export function spanOver(extent: Extent, begin: number, end: number): Span {
  const count = at(extent.starts, extent.starts.length - 1);
  const closer = within(extent, { from: 0, zoom: (0.9 * count) / (end - begin) });
  const ruler = rulerOf(extent, closer);
  const middle = (edgeOf(ruler, begin) + edgeOf(ruler, end - 1) + ruler.cell) / 2;
  return pan(extent, closer, middle - extent.length / 2);
}

/** Centres a cell, zooming in until cells have at least this size. */
export function centreOn(extent: Extent, span: Span, position: number, cell: number): Span {
  const closer = within(extent, { from: 0, zoom: Math.max(span.zoom, zoomFor(extent, cell)) });
  const ruler = rulerOf(extent, closer);
  return pan(extent, closer, edgeOf(ruler, position) + (ruler.cell - extent.length) / 2);
}
