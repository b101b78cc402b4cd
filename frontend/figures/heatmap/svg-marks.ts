// Marks as SVG, in plain attributes that every editor and PDF converter reads.
import type { Mark, TextMark } from './marks.ts';
import { FONT_SIZE } from './text.ts';

/** From the middle of a line of text down to its baseline, as a share of its size. */
export const BASELINE = 0.36;

export function escaped(text: string): string {
  // XML has no way to hold the control characters or half a surrogate pair.
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

const short = (value: number) => Math.round(100 * value) / 100;

export function tag(name: string, attributes: object, content?: string): string {
  const listed = Object.entries(attributes).flatMap(([key, value]: [string, unknown]) => {
    if (typeof value === 'number') return ` ${key}="${short(value)}"`;
    return typeof value === 'string' ? ` ${key}="${escaped(value)}"` : [];
  });
  return `<${name}${listed.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

function textSvg({ text, x, y, colour, anchor, size = FONT_SIZE, bold, turned }: TextMark): string {
  const place = turned
    ? { transform: `translate(${short(x + BASELINE * size)} ${short(y)}) rotate(-90)` }
    : { x, y: y + BASELINE * size };
  const look = { fill: colour, 'font-size': size, 'font-weight': bold && 'bold' };
  return text && tag('text', { ...place, ...look, 'text-anchor': anchor }, escaped(text));
}

export function svgOf(mark: Mark): string {
  if (mark.kind === 'text') return textSvg(mark);
  if (mark.kind === 'boxes') {
    const rects = mark.boxes.map((box) => tag('rect', box)).join('');
    return rects && tag('g', { fill: mark.colour, 'fill-opacity': mark.opacity }, rects);
  }
  const d = mark.paths.map((path) => `M${path.map(short).join(' ')}`).join('');
  const stroke = {
    stroke: mark.colour,
    'stroke-width': mark.width,
    ...(mark.dashed ? { 'stroke-dasharray': '4 3' } : { 'stroke-linecap': 'square' }),
  };
  return d && tag('path', { d, fill: 'none', ...stroke });
}
