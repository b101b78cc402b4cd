import * as Plot from '@observablehq/plot';
import { at } from '../collections.ts';
import { shorten } from './heatmap/text.ts';

export interface VolcanoPoint {
  title: string;
  effect: number;
  p: number;
  /** The direction of a significant pathway, or else `none`. */
  kind: keyof typeof KINDS;
  /** What is said when it is pointed at. */
  detail: string;
  /** Whether it is among those that the user's search leaves. */
  listed: boolean;
  selected: boolean;
}

/** In the order of drawing. The fills suit both themes. */
export const KINDS = {
  none: '#97a3b0',
  mixed: '#c98a00',
  down: '#3a83c6',
  up: '#d6453d',
};

export const heightOf = ({ p }: { p: number }) => -Math.log10(Math.max(p, Number.MIN_VALUE));

/** One path for all the dots: an element for each would take too long with thousands of sets. */
const asOnePath =
  (radius: number, fill: string, opacity: number): Plot.RenderFunction =>
  (index, _scales, { x = [], y = [] }, _dimensions, { document }) => {
    const arc = (dx: number) => `a${radius} ${radius} 0 1 0 ${dx} 0`;
    const circles = Array.from(
      index,
      (i) =>
        `M${(at<number>(x, i) - radius).toFixed(1)} ${at<number>(y, i).toFixed(1)}${arc(2 * radius)}${arc(-2 * radius)}`,
    );
    const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
    path.setAttribute('d', circles.join(''));
    path.setAttribute('fill', fill);
    path.setAttribute('fill-opacity', String(opacity));
    return path;
  };

/** Each pathway's effect against its raw p. `smallestP` is the least that the test can give. */
export function volcano(
  points: readonly VolcanoPoint[],
  { effect, smallestP }: { effect: string; smallestP: number },
): Plot.PlotOptions {
  const radius = points.length > 3000 ? 1.5 : points.length > 300 ? 2 : 3.5;
  const place = { x: 'effect', y: heightOf };
  const dots = [false, true].flatMap((listed) =>
    Object.entries(KINDS).map(([kind, fill]) =>
      Plot.dot(
        points.filter((point) => point.kind === kind && point.listed === listed),
        { ...place, render: asOnePath(radius, fill, listed ? 0.8 : 0.14) },
      ),
    ),
  );
  const reach = points.reduce((most, point) => Math.max(most, Math.abs(point.effect)), 0) || 1;
  const signed = points.some((point) => point.effect < 0);
  const selected = points.filter((point) => point.selected);
  const named = selected.length === 1 ? selected : [];
  const top = points.reduce((most, point) => Math.max(most, heightOf(point)), 1);
  return {
    height: 210,
    marginLeft: 34,
    marginRight: 12,
    marginTop: 24,
    marginBottom: 36,
    ariaLabel: 'Volcano plot',
    x: {
      label: `Effect (${effect})`,
      labelArrow: 'none',
      labelAnchor: 'center',
      domain: [signed ? -reach : 0, reach],
      inset: 8,
      ticks: 5,
    },
    y: {
      label: '−log10 raw p',
      labelArrow: 'none',
      domain: [0, top],
      insetTop: 18,
      ticks: 4,
      grid: true,
    },
    marks: [
      Plot.ruleX([0], { strokeOpacity: 0.25 }),
      Plot.ruleY(
        [heightOf({ p: smallestP })].filter((floor) => floor <= top + 1e-9),
        { strokeOpacity: 0.45, strokeDasharray: '3 3' },
      ),
      ...dots,
      Plot.dot(selected, { ...place, r: radius + 2.5, stroke: 'currentColor', strokeWidth: 1.4 }),
      Plot.text(named, {
        ...place,
        text: ({ title }: VolcanoPoint) => shorten(title, 170),
        textAnchor: (named[0]?.effect ?? 0) > (signed ? 0 : reach / 2) ? 'end' : 'start',
        dy: -13,
        fontSize: 11,
        fill: 'currentColor',
        stroke: 'var(--paper)',
      }),
      Plot.tip(points, Plot.pointer({ ...place, title: 'detail', maxRadius: 16, fontSize: 11 })),
    ],
  };
}
