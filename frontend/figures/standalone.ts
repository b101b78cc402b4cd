// A plot as an SVG that needs neither this page's styles nor its theme.
import { plot, type PlotOptions } from '@observablehq/plot';
import { inLight } from '../views/state/theme.ts';

export interface LegendItem {
  label: string;
  colour: string;
}

/** What the page says around a figure, and an exported one must say itself. */
export interface Wording {
  title?: string | undefined;
  notes?: readonly string[] | undefined;
}

const FONT = 'Arial, Helvetica, sans-serif';
const [SIZE, LINE, MARGIN] = [12, 18, 8];

function add<Name extends keyof SVGElementTagNameMap>(
  parent: Element,
  name: Name,
  attributes: Record<string, string | number>,
): SVGElementTagNameMap[Name] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return parent.appendChild(element);
}

function addLegend(svg: SVGSVGElement, legend: readonly LegendItem[], top: number, width: number) {
  let [x, y] = [2 * LINE, top + LINE];
  for (const { label, colour } of legend) {
    const text = add(svg, 'text', { 'text-anchor': 'start' });
    text.textContent = label;
    const length = text.getComputedTextLength() + 2 * LINE;
    if (x > 2 * LINE && x + length > width) [x, y] = [2 * LINE, y + LINE];
    add(svg, 'circle', { cx: x + 4, cy: y - 4, r: 4.5, fill: colour });
    text.setAttribute('transform', `translate(${x + 13} ${y})`);
    x += length;
  }
  return legend.length > 0 ? y : top;
}

function addWording(svg: SVGSVGElement, { title, notes = [] }: Wording, bottom: number) {
  const write = (text: string, x: number, y: number, style: Record<string, string>) => {
    const transform = `translate(${x} ${y})`;
    add(svg, 'text', { 'text-anchor': 'start', transform, ...style }).textContent = text;
  };
  if (title) write(title, 0, Math.min(0, svg.getBBox().y) - MARGIN, { 'font-weight': 'bold' });
  for (const [i, note] of notes.entries())
    write(note, 2 * LINE, bottom + (i + 1) * LINE, { fill: '#555' });
}

export function standalone(
  options: PlotOptions,
  width: number,
  legend: readonly LegendItem[] = [],
  wording: Wording = {},
): SVGSVGElement {
  const drawn = plot({ ...options, width });
  const svg =
    drawn instanceof SVGSVGElement
      ? drawn
      : (drawn.querySelector(':scope > svg:last-of-type') as SVGSVGElement);
  for (const extra of svg.querySelectorAll('style, title, [aria-label=tip]')) extra.remove();
  for (const name of ['class', 'style']) svg.removeAttribute(name);
  svg.setAttribute('font-family', FONT);
  svg.setAttribute('font-size', String(SIZE));

  // Colours and text can be measured only in the document.
  const stage = document.body.appendChild(document.createElement('div'));
  stage.style.cssText = 'position: fixed; visibility: hidden; color: #111';
  stage.append(svg);
  const height = svg.height.baseVal.value;
  addWording(svg, wording, addLegend(svg, legend, height, width));
  inLight(() => {
    for (const each of [svg, ...svg.querySelectorAll('*')]) {
      for (const paint of ['fill', 'stroke'] as const) {
        if (/var\(|currentColor|hsl/.test(each.getAttribute(paint) ?? ''))
          each.setAttribute(paint, getComputedStyle(each)[paint]);
      }
    }
  });
  // Labels may overhang the plot's frame.
  const box = svg.getBBox();
  stage.remove();

  const [x, y] = [Math.min(0, box.x) - MARGIN, Math.min(0, box.y) - MARGIN].map(Math.floor) as [
    number,
    number,
  ];
  const frame = {
    width: Math.ceil(Math.max(width, box.x + box.width) + MARGIN - x),
    height: Math.ceil(Math.max(height, box.y + box.height) + MARGIN - y),
  };
  svg.prepend(add(svg, 'rect', { x, y, ...frame, fill: '#fff' }));
  svg.setAttribute('viewBox', `${x} ${y} ${frame.width} ${frame.height}`);
  for (const [name, value] of Object.entries(frame)) svg.setAttribute(name, String(value));
  return svg;
}
