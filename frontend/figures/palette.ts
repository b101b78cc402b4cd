import { at } from '../collections.ts';

/** Okabe and Ito's colours, then Tol's: distinct with any colour vision, and from the heatmap's. */
const GROUP_COLOURS = [
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#332288',
  '#999933',
  '#882255',
  '#44aa99',
  '#d55e00',
  '#0072b2',
];
export const UNLABELLED = '#a8b0bb';

export function groupColour(index: number): string {
  // Past those, steps of the golden angle keep neighbouring hues apart.
  return GROUP_COLOURS[index] ?? `hsl(${(index * 137.5) % 360} 55% ${35 + 12 * (index % 3)}%)`;
}

type Rgb = readonly [number, number, number];

/** ColorBrewer's blue to red. */
const DIVERGING: Rgb[] = [
  [33, 102, 172],
  [103, 169, 207],
  [209, 229, 240],
  [250, 250, 250],
  [253, 219, 199],
  [239, 138, 98],
  [178, 24, 43],
];

export const DIVERGING_GRADIENT = `linear-gradient(to right, ${DIVERGING.map((rgb) => `rgb(${rgb.join(' ')})`).join(', ')})`;

/** 256 opaque pixels from lowest to highest, as `ImageData` stores them. */
export const DIVERGING_PIXELS = new Uint32Array(
  Uint8ClampedArray.from({ length: 4 * 256 }, (_, byte) => {
    const channel = byte % 4;
    const position = ((byte >> 2) / 255) * (DIVERGING.length - 1);
    const stop = Math.min(Math.floor(position), DIVERGING.length - 2);
    const [from = 255, to = 255] = [stop, stop + 1].map((i) => at(DIVERGING, i)[channel]);
    return from + (to - from) * (position - stop);
  }).buffer,
);
