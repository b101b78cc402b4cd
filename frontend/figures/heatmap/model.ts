// What a heatmap shows. Rows and columns are always named by their position in the data.
import type { Tree } from '../../analysis/tree/tree.ts';

/** A strip beside an axis, with a value for each item. The axis can be sorted and split by it. */
export type Track = {
  name: string;
  /** Not drawn until the user asks for it, or sorts or splits by it. */
  hidden?: boolean | undefined;
} & (
  | {
      labels: readonly (string | null)[];
      colours?: ReadonlyMap<string, string>;
      /** The order of the legend and of a split: by default that of `colours`, and then by name. */
      levels?: readonly string[];
    }
  | { numbers: readonly number[] }
);

/** A column of text beside the rows. */
export interface Side {
  title: string;
  text: (item: number) => string;
  /** Lets the rows be sorted by this column. */
  value?: ((item: number) => number) | undefined;
  /** Draws `value` as a bar from zero. */
  bars?: boolean | undefined;
  tone?: ((item: number) => 'up' | 'down' | 'muted' | 'ink') | undefined;
}

export interface Axis {
  /** What one item is, such as "pathway". */
  noun: string;
  labels: readonly string[];
  /** The items to show, in order, where there is no tree. All of them by default. */
  order?: readonly number[] | undefined;
  /** What that order is, such as "Strongest first". */
  orderName?: string | undefined;
  tree?: Tree | null | undefined;
  tracks?: readonly Track[] | undefined;
  /** The names of the tracks that split and sort the axis at first. */
  splitBy?: string | undefined;
  sortBy?: string | undefined;
  /** Starts at the first items, large enough to read their names, rather than with all in view. */
  startLegible?: boolean | undefined;
  /** Text beside each row. For columns it is given with a cell's value. */
  side?: Side | readonly Side[] | undefined;
  selected?: ReadonlySet<number> | undefined;
  /** Gets the whole new selection, which may be empty. Without it the heatmap keeps its own. */
  onSelect?: ((items: number[]) => void) | undefined;
  /** `node` is a position in `tree.nodes`, and `items` are its leaves, which are also selected. */
  onNode?: ((node: number, items: number[]) => void) | undefined;
}

export type ColourScale =
  | { kind: 'diverging'; limit: number }
  | { kind: 'sequential'; low: number; high: number }
  /** For -1, 0 and 1. */
  | { kind: 'ternary'; labels: readonly [string, string, string] };

/** Memoise the arrays of a large heatmap. The objects and functions around them need not be. */
export interface HeatmapModel {
  name: string;
  /** Said beneath the saved figure, which has no heading above it. */
  caption?: string | undefined;
  /** NaN is missing. */
  values: readonly ArrayLike<number>[];
  /** What a value is, for the legend. */
  unit: string;
  scale: ColourScale;
  rows: Axis;
  columns: Axis;
  /** What a missing value means, such as "not tested". */
  missing?: string | undefined;
  /** More to say about a cell, under its value. */
  describe?: ((row: number, column: number) => string) | undefined;
  /** Prints the values in the cells that have room. */
  showValues?: boolean | undefined;
  /** The most that the cells take on screen, in pixels. */
  height?: number | undefined;
  /** Without it, a click on a cell selects its row. */
  onCell?: ((row: number, column: number) => void) | undefined;
}

export const DIRECTIONS = ['rows', 'columns'] as const;
export type Direction = (typeof DIRECTIONS)[number];
export type Both<T> = Record<Direction, T>;

export function both<T>(make: (direction: Direction) => T): Both<T> {
  return { rows: make('rows'), columns: make('columns') };
}

export function sidesOf({ side }: Pick<Axis, 'side'>): Side[] {
  return side ? [side].flat() : [];
}
