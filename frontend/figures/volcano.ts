import * as Plot from '@observablehq/plot';
import type { Answer, Finding } from '../analysis/findings.ts';
import { ALPHA, formatP, formatSigned, STATISTICS } from '../analysis/wording.ts';
import { at } from '../collections.ts';
import { whole } from '../messages.ts';
import { shorten } from './heatmap/text.ts';

/** A pathway as the results list it. */
export interface Tested {
  name: string;
  title: string;
  change: string;
  finding: Finding | undefined;
}

export interface VolcanoPoint extends Tested {
  x: number;
  y: number;
  /** The direction of a significant pathway, or else `none`. */
  kind: keyof typeof KINDS;
  /** Whether it is among those that the user's search leaves. */
  listed: boolean;
}

/** In the order of drawing. The fills suit both themes. */
const KINDS = {
  none: '#97a3b0',
  mixed: '#c98a00',
  down: '#3a83c6',
  up: '#d6453d',
};

const heightOf = (p: number) => -Math.log10(Math.max(p, Number.MIN_VALUE));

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

function legendOf(points: readonly VolcanoPoint[]) {
  return (['up', 'down', 'mixed', 'none'] as const).flatMap((kind) => {
    const members = points.filter((point) => point.kind === kind);
    const [change = '', other] = new Set(members.map((point) => point.change));
    const label = kind === 'none' ? 'not significant' : other ? 'significant' : change;
    const count = whole(members.length);
    return members.length > 0 ? [{ label: `${label} (${count})`, colour: KINDS[kind] }] : [];
  });
}

function describe({ title, change, finding }: VolcanoPoint): string {
  const [effect, p] = [finding?.effect ?? NaN, finding?.pFwer ?? 1];
  return `${title}\n${change}\nEffect ${formatSigned(effect)}, adjusted p ${formatP(p)}`;
}

/**
 * Each pathway's effect against its raw p, coloured where its adjusted p is significant. Those
 * that are not `listed` are faint. `notes` say what the picture cannot.
 */
export function volcano(
  { plan, smallestP }: Answer,
  entries: readonly Tested[],
  marked: { listed?: ReadonlySet<Tested>; selected?: ReadonlySet<string> } = {},
) {
  // A hazard ratio of a half is as large an effect as one of two.
  const ratio = plan.design.statistic === 'cox';
  const points = entries.flatMap((entry): VolcanoPoint[] => {
    const { name, title, change, finding } = entry;
    const x = ratio ? Math.log2(finding?.effect ?? NaN) : finding?.effect;
    if (!finding || x === undefined || !Number.isFinite(x)) return [];
    const kind = finding.pFwer < ALPHA ? finding.direction : 'none';
    const listed = marked.listed?.has(entry) ?? true;
    return [{ name, title, change, finding, x, y: heightOf(finding.p), kind, listed }];
  });
  const radius = points.length > 3000 ? 1.5 : points.length > 300 ? 2 : 3.5;
  const place = { x: 'x', y: 'y' };
  const dots = [false, true].flatMap((listed) =>
    Object.entries(KINDS).map(([kind, fill]) =>
      Plot.dot(
        points.filter((point) => point.kind === kind && point.listed === listed),
        { ...place, render: asOnePath(radius, fill, listed ? 0.8 : 0.14) },
      ),
    ),
  );
  const reach = points.reduce((most, { x }) => Math.max(most, Math.abs(x)), 0) || 1;
  const left = plan.design.statistic === 'anova' ? 0 : -reach;
  const top = points.reduce((most, { y }) => Math.max(most, y), 1);
  const floor = [heightOf(smallestP)].filter((y) => points.some((point) => point.y >= y - 1e-9));
  const selected = points.filter(({ name }) => marked.selected?.has(name));
  const named = selected.length === 1 ? selected : [];
  const { effect } = STATISTICS[plan.design.statistic];
  const options: Plot.PlotOptions = {
    height: 210,
    marginLeft: 34,
    marginRight: 12,
    marginTop: 24,
    marginBottom: 36,
    ariaLabel: 'Volcano plot',
    x: {
      label: `Effect (${ratio ? 'log2 ' : ''}${effect})`,
      labelArrow: 'none',
      labelAnchor: 'center',
      domain: [left, reach],
      inset: 8,
      ticks: 5,
    },
    y: {
      label: `−log10 raw p${plan.inference === 'permutation' ? '' : ' (parametric)'}`,
      labelArrow: 'none',
      domain: [0, top],
      insetTop: 18,
      ticks: 4,
      grid: true,
    },
    marks: [
      Plot.ruleX([0], { strokeOpacity: 0.25 }),
      Plot.ruleY(floor, { strokeOpacity: 0.45, strokeDasharray: '3 3' }),
      ...dots,
      Plot.dot(selected, { ...place, r: radius + 2.5, stroke: 'currentColor', strokeWidth: 1.4 }),
      Plot.text(named, {
        ...place,
        text: ({ title }: VolcanoPoint) => shorten(title, 170),
        textAnchor: (named[0]?.x ?? 0) > (left + reach) / 2 ? 'end' : 'start',
        dy: -13,
        fontSize: 11,
        fill: 'currentColor',
      }),
      Plot.tip(
        points,
        Plot.pointer({ ...place, title: describe, maxRadius: 16, lineHeight: 1.25, fontSize: 11 }),
      ),
    ],
  };
  const undrawn = entries.length - points.length;
  const notes = [
    ...(floor.length > 0 ? ['dashed: smallest attainable p'] : []),
    ...(undrawn > 0 ? [`${whole(undrawn)} without a finite effect not drawn`] : []),
  ];
  return { options, legend: legendOf(points), notes, points };
}
