/**
 * Okabe and Ito's colours, then Tol's, with his two darkest lightened to show on a dark page. They
 * are distinct with any colour vision, and from the heatmap's.
 */
export const GROUP_COLOURS = [
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#5544aa',
  '#999933',
  '#993366',
  '#44aa99',
  '#d55e00',
  '#0072b2',
];
export const UNLABELLED = '#a8b0bb';

/** In hexadecimal, which every editor of figures reads. */
export function groupColour(index: number): string {
  // Past those, steps of the golden angle keep neighbouring hues apart.
  const channel = (third: number) => {
    const wave = Math.cos(((index * 137.5 - 120 * third) * Math.PI) / 180);
    return Math.round(100 + 30 * (index % 3) + 75 * wave).toString(16);
  };
  return GROUP_COLOURS[index] ?? `#${[0, 1, 2].map(channel).join('')}`;
}
