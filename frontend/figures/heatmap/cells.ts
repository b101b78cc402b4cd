// The matrix as pixels. Rows of bins are coloured when they come into view, and kept for a while.
import { at } from '../../collections.ts';
import { binAt, type Bins, type Slot } from './bins.ts';
import {
  blend,
  PALETTES,
  SHADES,
  shadesOf,
  stepOf,
  type Colouring,
  type Shades,
} from './colours.ts';

export interface Grid {
  rows: Bins;
  columns: Bins;
}

/** The matrix and the order in which it is shown. */
export interface Ordered {
  values: readonly ArrayLike<number>[];
  rows: ArrayLike<number>;
  columns: ArrayLike<number>;
}

/** 32 MB of colours. */
const MOST_KEPT = 8e6;

export class Cells {
  /** Whether a cell that has been coloured so far is missing. */
  anyMissing = false;
  readonly #matrix: Ordered;
  readonly #colouring: Colouring;
  readonly #shades: Shades;
  /** For each column of the matrix, over the rows of one bin. */
  readonly #sum: Float64Array;
  readonly #least: Float64Array;
  readonly #most: Float64Array;
  readonly #absent: Int32Array;
  /** By the sizes of the bins, from the least recently used. */
  readonly #kept = new Map<string, (Uint32Array | undefined)[]>();

  constructor(matrix: Ordered, colouring: Colouring, dark: boolean) {
    const width = matrix.values[0]?.length ?? 0;
    this.#matrix = matrix;
    this.#colouring = colouring;
    this.#shades = shadesOf(colouring.palette, dark);
    this.#sum = new Float64Array(width);
    this.#least = new Float64Array(width);
    this.#most = new Float64Array(width);
    this.#absent = new Int32Array(width);
  }

  /** The colours known so far, for each row of bins. */
  known({ rows, columns }: Grid): (Uint32Array | undefined)[] {
    const key = [rows.size, rows.edges.length, columns.size, columns.edges.length].join();
    const lines = this.#kept.get(key) ?? new Array<undefined>(rows.edges.length - 1);
    this.#kept.delete(key);
    this.#kept.set(key, lines);
    return lines;
  }

  /** Colours these rows of bins for as long as there is time, and says whether all are done. */
  colour(grid: Grid, slots: readonly Slot[], inTime: () => boolean = () => true): boolean {
    const lines = this.known(grid);
    for (const { bin, begin, end } of slots) {
      if (lines[bin]) continue;
      if (!inTime()) return false;
      this.#gather(begin, end);
      lines[bin] = this.#merge(grid.columns.edges, end - begin);
    }
    return true;
  }

  /** Forgets the grids that were used longest ago, all but two, if too much is kept. */
  trim(): void {
    let [pixels, grids] = [0, 0];
    for (const [key, lines] of [...this.#kept].reverse()) {
      pixels += lines.reduce((sum, line) => sum + (line?.length ?? 0), 0);
      if (++grids > 2 && pixels > MOST_KEPT) this.#kept.delete(key);
    }
  }

  #gather(begin: number, end: number): void {
    const { values, rows } = this.#matrix;
    const { ternary, merge } = this.#colouring;
    const [sum, absent] = [this.#sum.fill(0), this.#absent.fill(0)];
    const extremes = merge === 'extreme';
    const [least, most] = [this.#least.fill(Infinity), this.#most.fill(-Infinity)];
    for (let position = begin; position < end; position++) {
      const row = at(values, at(rows, position));
      for (let j = 0; j < sum.length; j++) {
        const value = ternary ? Math.sign(row[j] ?? NaN) : (row[j] ?? NaN);
        if (Number.isNaN(value)) absent[j] = (absent[j] ?? 0) + 1;
        else sum[j] = (sum[j] ?? 0) + value;
        if (!extremes) continue;
        if (value < (least[j] ?? 0)) least[j] = value;
        if (value > (most[j] ?? 0)) most[j] = value;
      }
    }
  }

  /** Missing cells tint a pixel by their share of it. */
  #merge(edges: readonly number[], height: number): Uint32Array {
    const { columns } = this.#matrix;
    const { low, high, merge } = this.#colouring;
    const { pixels, missing } = this.#shades;
    const line = new Uint32Array(edges.length - 1);
    for (let bin = 0; bin < line.length; bin++) {
      const begin = edges[bin] ?? 0;
      const end = edges[bin + 1] ?? 0;
      let sum = 0;
      let absent = 0;
      for (let position = begin; position < end; position++) {
        const j = columns[position] ?? 0;
        sum += this.#sum[j] ?? 0;
        absent += this.#absent[j] ?? 0;
      }
      const count = height * (end - begin);
      const mean = sum / (count - absent);
      const value = merge === 'mean' ? mean : this.#extreme(begin, end, mean);
      const pixel = pixels[stepOf(value, low, high, SHADES)] ?? missing;
      if (absent > 0) this.anyMissing = true;
      line[bin] = absent === 0 ? pixel : blend(pixel, missing, absent / count);
    }
    return line;
  }

  /** The value farthest from the neutral colour; the mean settles a tie. */
  #extreme(begin: number, end: number, mean: number): number {
    const { low, high, palette } = this.#colouring;
    let least = Infinity;
    let most = -Infinity;
    for (let position = begin; position < end; position++) {
      const j = this.#matrix.columns[position] ?? 0;
      least = Math.min(least, this.#least[j] ?? 0);
      most = Math.max(most, this.#most[j] ?? 0);
    }
    if (!PALETTES[palette].diverging) return most;
    return (least + most - low - high || 2 * mean - low - high) < 0 ? least : most;
  }
}

export interface Picture {
  pixels: Uint32Array;
  width: number;
}

export interface Slots {
  rows: readonly Slot[];
  columns: readonly Slot[];
}

/** Fills a picture with the bins in view. Gaps, and rows without colours, are left transparent. */
export function rasterise(
  { pixels, width }: Picture,
  slots: Slots,
  lineOf: (row: Slot) => Uint32Array | undefined,
): void {
  const binOfPixel = new Int32Array(width).fill(-1);
  for (const { bin, from, to } of slots.columns) binOfPixel.fill(bin, from, to);
  pixels.fill(0);
  for (const slot of slots.rows) {
    const line = lineOf(slot);
    if (!line) continue;
    const start = slot.from * width;
    for (let x = 0; x < width; x++) {
      const bin = binOfPixel[x] ?? -1;
      if (bin >= 0) pixels[start + x] = line[bin] ?? 0;
    }
    for (let y = slot.from + 1; y < slot.to; y++)
      pixels.copyWithin(y * width, start, start + width);
  }
}

/** A grid's colours, with those of a coarser one standing in for rows that are not ready. */
export function linesOr(cells: Cells, grid: Grid, coarse: Grid, columns: readonly Slot[]) {
  const [rough, fine] = [cells.known(coarse), cells.known(grid)];
  const standIn = new Uint32Array(grid.columns.edges.length - 1);
  let sources: number[] | undefined;
  let last: Uint32Array | undefined;
  return ({ bin, begin }: Slot): Uint32Array | undefined => {
    if (fine[bin]) return fine[bin];
    const line = rough[binAt(coarse.rows, begin)];
    if (!line || line === last) return line && standIn;
    last = line;
    sources ??= columns.map((slot) => binAt(coarse.columns, slot.begin));
    const first = columns[0]?.bin ?? 0;
    for (let i = 0; i < sources.length; i++) standIn[first + i] = line[sources[i] ?? 0] ?? 0;
    return standIn;
  };
}
