// A heatmap at one pan and zoom: all that is needed to draw it, or to say what is at a point.
import { counted, whole } from '../../messages.ts';
import type { Arranged } from './arrange.ts';
import { binsOf, slotsOf, type Bins, type Slot } from './bins.ts';
import type { Colouring } from './colours.ts';
import { ceilingOf } from './dendrogram.ts';
import type { Layout, Margin } from './layout.ts';
import type { Theme } from './marks.ts';
import { both, type Axis, type Both, type ColourScale, type HeatmapModel } from './model.ts';
import { inView, rulerOf, WHOLE, zoomFor, type Ruler, type Span } from './ruler.ts';

/** Rising positions. */
export interface Emphasis {
  selected: Int32Array;
  found: Int32Array;
}

export interface Figure {
  model: HeatmapModel;
  axes: Both<Arranged>;
  emphasis: Both<Emphasis>;
  layout: Layout;
  colouring: Colouring;
  theme: Theme;
  /** Whether an axis that is too dense for all its names shows some of them. */
  landmarks: boolean;
}

export interface AxisScene extends Emphasis {
  axis: Axis;
  arranged: Arranged;
  margin: Margin;
  ruler: Ruler;
  /** The positions in view. */
  range: [number, number];
  /** The height at the far edge of the tree's lane. */
  ceiling: number;
  bins: Bins;
  slots: Slot[];
}

export interface Scene extends Figure, Both<AxisScene> {
  /** The pixels of the cells' picture to each of the layout's. */
  ratio: number;
}

export function colouringOf(scale: ColourScale): Colouring {
  const plain = { palette: 'blue-red', ternary: false, merge: 'mean' } as const;
  if (scale.kind === 'diverging') {
    const limit = Number(scale.limit.toPrecision(2));
    return { ...plain, low: -limit, high: limit };
  }
  if (scale.kind === 'sequential')
    return { ...plain, palette: 'blues', low: scale.low, high: scale.high };
  // Calls are rare, and an average would wash them out.
  return { ...plain, low: -1, high: 1, ternary: true, merge: 'extreme' };
}

export function spanFor(margin: Margin, cell: number): Span {
  return { from: 0, zoom: Math.min(margin.mostZoom, zoomFor(margin, cell)) };
}

export function sceneOf(figure: Figure, view: Both<Span>, ratio = 1): Scene {
  const axes = both((direction): AxisScene => {
    const margin = figure.layout[direction];
    const ruler = rulerOf(margin, view[direction]);
    const { dendrogram } = figure.axes[direction];
    const bins = binsOf(ruler, ratio);
    return {
      ...figure.emphasis[direction],
      axis: figure.model[direction],
      arranged: figure.axes[direction],
      margin,
      ruler,
      range: inView(ruler),
      ceiling: dendrogram ? ceilingOf(dendrogram, ruler) : 0,
      bins,
      slots: slotsOf(ruler, bins, ratio),
    };
  });
  return { ...figure, ...axes, ratio };
}

export function isZoomed({ rows, columns }: Scene): boolean {
  return [rows, columns].some(({ ruler }) => ruler.cell > rulerOf(ruler, WHOLE).cell * 1.0001);
}

/** "1–30 of 2,000 genes by 12 samples." */
export function describeView({ rows, columns }: Scene): string {
  const parts = [rows, columns].map(({ axis, range: [first, end], ruler: { count } }) => {
    const all = counted(count, axis.noun);
    return end - first < count ? `${whole(first + 1)}–${whole(end)} of ${all}` : all;
  });
  return `${parts.join(' by ')}.`;
}

/** Says so if cells share pixels. */
export function describeMerging(scene: Scene): string | null {
  const parts = [scene.rows, scene.columns].flatMap(({ axis, bins, ruler }) => {
    const size = Math.round(ruler.count / (bins.edges.length - 1));
    return bins.size > 1 ? [`${size} ${axis.noun}s`] : [];
  });
  if (parts.length === 0) return null;
  const { merge, ternary } = scene.colouring;
  const extreme = ternary ? 'commoner call, if any,' : 'most extreme value';
  return `Each pixel shows the ${merge === 'mean' ? 'average' : extreme} of about ${parts.join(' × ')}.`;
}
