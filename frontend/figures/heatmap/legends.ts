// What the colours mean: of the cells, of support, and of each track.
import { at } from '../../collections.ts';
import { whole } from '../../messages.ts';
import { hexOf, missingPixel, SHADES, shadesOf } from './colours.ts';
import type { Mark } from './marks.ts';
import { DIRECTIONS } from './model.ts';
import type { Figure } from './scene.ts';
import { BOLD, formatValue, shorten, textWidth } from './text.ts';
import { NO_VALUE, type Strip } from './tracks.ts';
import { supportClasses } from './tree-marks.ts';

type Key =
  | { kind: 'swatch' | 'line'; label: string; colour: string }
  | { kind: 'ramp'; label: string; low: string; colours: string[] }
  | { kind: 'note'; label: string };

export interface Legend {
  title: string;
  keys: Key[];
}

type Explained = Pick<Figure, 'model' | 'axes' | 'colouring' | 'theme'>;

const RAMP = 96;
const SWATCH = 10;
const ROW = 19;
const BETWEEN_KEYS = 11;
const BETWEEN_LEGENDS = 28;

function cellLegend({ model, colouring, theme }: Explained, anyMissing: boolean): Legend {
  const { pixels, missing } = shadesOf(colouring.palette, theme.dark);
  const shade = (share: number) => hexOf(at(pixels, Math.round(share * (SHADES - 1))));
  const { scale } = model;
  const keys: Key[] =
    scale.kind === 'ternary'
      ? scale.labels.map((label, i) => ({ kind: 'swatch', label, colour: shade(i / 2) }))
      : [
          {
            kind: 'ramp',
            low: formatValue(colouring.low, 3),
            label: formatValue(colouring.high, 3),
            colours: Array.from({ length: RAMP / 2 }, (_, i) => shade(i / (RAMP / 2 - 1))),
          },
        ];
  if (anyMissing)
    keys.push({ kind: 'swatch', label: model.missing ?? 'missing', colour: hexOf(missing) });
  return { title: model.unit, keys };
}

function supportLegend({ axes, theme }: Explained): Legend[] {
  const nodes = DIRECTIONS.flatMap((direction) => axes[direction].dendrogram?.tree.nodes ?? []);
  const support = nodes.some((node) => node.support !== null);
  const au = nodes.some((node) => node.au !== null);
  const title = au ? `AU${support ? '/support, coloured by AU' : ''}, %` : 'Support, %';
  const keys = supportClasses(theme).map(({ label, colour }): Key => ({
    kind: 'line',
    label,
    colour,
  }));
  return support || au ? [{ title, keys }] : [];
}

function stripLegend(strip: Strip, order: readonly number[], dark: boolean, most: number): Legend {
  const present = new Set(order.map((item) => strip.values[item] ?? NaN));
  let keys: Key[];
  if (strip.kind === 'numbers') {
    const { low, high, colours } = strip;
    keys = [{ kind: 'ramp', low: formatValue(low), label: formatValue(high), colours }];
  } else {
    const levels = strip.levels.filter((_, level) => present.has(level));
    keys = levels.slice(0, most).map((level) => ({ kind: 'swatch', ...level }));
    if (levels.length > most)
      keys.push({ kind: 'note', label: `and ${whole(levels.length - most)} more` });
  }
  if (present.has(NaN))
    keys.push({ kind: 'swatch', label: NO_VALUE, colour: hexOf(missingPixel(dark)) });
  return { title: strip.name, keys };
}

/** A track lists its first `most` levels. */
export function legendsOf(figure: Explained, anyMissing: boolean, most: number): Legend[] {
  const strips = [figure.axes.columns, figure.axes.rows].flatMap(({ strips, order }) =>
    strips.map((strip) => stripLegend(strip, order, figure.theme.dark, most)),
  );
  // Where both axes are the same samples, one legend serves both.
  const distinct = new Map(strips.map((legend) => [JSON.stringify(legend), legend]));
  return [cellLegend(figure, anyMissing), ...supportLegend(figure), ...distinct.values()];
}

function leadOf(key: Key): number {
  if (key.kind === 'ramp') return textWidth(key.low) + RAMP + 10;
  return { swatch: SWATCH + 5, line: 19, note: 0 }[key.kind];
}

function keyMarks(key: Key, x: number, y: number, { ink, line }: Figure['theme']): Mark[] {
  const box = (colour: string, left: number, width: number, height: number): Mark => ({
    kind: 'boxes',
    colour,
    boxes: [{ x: Math.round(left), y: y - height / 2, width, height }],
  });
  if (key.kind === 'note') return [];
  if (key.kind === 'line') return [box(key.colour, x, 14, 3)];
  const framed = (left: number, width: number) => box(line, left - 1, width + 2, SWATCH + 2);
  if (key.kind !== 'ramp') return [framed(x, SWATCH), box(key.colour, x, SWATCH, SWATCH)];
  const left = Math.round(x + textWidth(key.low) + 5);
  const step = RAMP / key.colours.length;
  return [
    { kind: 'text', text: key.low, x, y, colour: ink },
    framed(left, RAMP),
    // Each step lies over the rest of the one before, so that no seam shows at any scale.
    ...key.colours.map((colour, i) => box(colour, left + i * step, RAMP - i * step, SWATCH)),
  ];
}

/** Sets the legends like words in a paragraph, keeping each on one line if it can. */
export function flowLegends(legends: Legend[], width: number, theme: Figure['theme']) {
  const marks: Mark[] = [];
  let [x, y, reached] = [1, ROW / 2 + 0.5, 0];
  const fit = (needed: number) => {
    if (x > 1 && x + needed > width) [x, y] = [1, y + ROW];
  };
  const widthOf = (key: Key) => leadOf(key) + textWidth(key.label);
  for (const { title, keys } of legends) {
    const heading = shorten(title, (width - 2) / BOLD);
    const lead = BOLD * textWidth(heading) + 8;
    fit(keys.reduce((sum, key) => sum + widthOf(key) + BETWEEN_KEYS, lead - BETWEEN_KEYS));
    marks.push({ kind: 'text', text: heading, x, y, colour: theme.ink, bold: true });
    x += lead;
    reached = Math.max(reached, x);
    for (const key of keys) {
      fit(widthOf(key));
      const text = shorten(key.label, width - x - leadOf(key));
      marks.push(...keyMarks(key, x, y, theme));
      marks.push({ kind: 'text', text, x: x + leadOf(key), y, colour: theme.ink });
      reached = Math.max(reached, x + widthOf(key));
      x += widthOf(key) + BETWEEN_KEYS;
    }
    x += BETWEEN_LEGENDS - BETWEEN_KEYS;
  }
  return { marks, width: Math.min(width, Math.ceil(reached) + 2), height: Math.ceil(y + ROW / 2) };
}
