// What a heatmap shows. Rows and columns are always named by their position in the data.
import type { Tree } from '../../analysis/tree/tree.ts';
import type { Rows } from '../../study/rows.ts';

/** A strip beside an axis, with a value for each item. */
export type Track =
  | { name: string; labels: readonly (string | null)[]; colours?: ReadonlyMap<string, string> }
  | { name: string; numbers: readonly number[] };

export interface Axis {
  /** What one item is, such as "pathway". */
  noun: string;
  labels: readonly string[];
  /** The items to show, in order, where there is no tree. All of them by default. */
  order?: readonly number[] | undefined;
  tree?: Tree | null | undefined;
  tracks?: readonly Track[] | undefined;
  /** The name of the track that splits the axis at first. */
  splitBy?: string | undefined;
  /** Text beside each item. */
  side?: { title: string; text: (item: number) => string } | undefined;
  selected?: ReadonlySet<number> | undefined;
  onSelect?: ((items: number[]) => void) | undefined;
  /** `node` is a position in `tree.nodes`, and `items` are its leaves. */
  onNode?: ((node: number, items: number[]) => void) | undefined;
}

export type ColourScale =
  | { kind: 'diverging'; limit: number }
  | { kind: 'sequential'; low: number; high: number }
  /** For -1, 0 and 1. */
  | { kind: 'ternary'; labels: readonly [string, string, string] };

export interface HeatmapModel {
  name: string;
  /** NaN is missing. */
  values: Rows;
  /** What a value is, for the legend. */
  unit: string;
  scale: ColourScale;
  rows: Axis;
  columns: Axis;
  onCell?: ((row: number, column: number) => void) | undefined;
}
