// The running sum, the members' places and the metric, as three panels over one axis of ranks.
import * as Plot from '@observablehq/plot';
import type { Enrichment, Gsea } from '../../analysis/gsea/gsea.ts';
import { describeEnds, describeMetric, describeScores } from '../../analysis/gsea/wording.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at, indicesOf } from '../../collections.ts';
import { whole } from '../../messages.ts';

type Point = [x: number, y: number];
type Span = readonly [low: number, high: number];

/** Each panel's share of the height, from the bottom. */
const PANELS = { metric: [0, 0.26], members: [0.3, 0.39], sum: [0.42, 1] } as const;
const METRIC_POINTS = 500;

/** The sum falls in a straight line between members, so these corners are the whole curve. */
export function cornersOf({ positions, before, after }: Enrichment, genes: number): Point[] {
  const corners = indicesOf(positions).flatMap((i): Point[] => [
    [at(positions, i), at(before, i)],
    [at(positions, i) + 1, at(after, i)],
  ]);
  return [[0, 0], ...corners, [genes, 0]];
}

/** Where the score is reached, in genes from the top. */
export function peakOf({ es, leading }: Enrichment): number {
  const last = leading.at(-1);
  return last === undefined ? 0 : last + (es >= 0 ? 1 : 0);
}

/** Closer together at the ends, where the metric bends. */
function metricPoints(metric: Float64Array): Point[] {
  return Array.from({ length: METRIC_POINTS + 1 }, (_, i) => {
    const share = (1 - Math.cos((Math.PI * i) / METRIC_POINTS)) / 2;
    const position = Math.round(share * (metric.length - 1));
    return [position + 1, at(metric, position)];
  });
}

/** Maps values into a panel, with round ticks. */
function panelOf(points: readonly Point[], [bottom, top]: Span, wanted: number) {
  const low = points.reduce((least, [, y]) => Math.min(least, y), 0);
  const high = points.reduce((most, [, y]) => Math.max(most, y), 0);
  const range = high - low || 1;
  const unit = 10 ** Math.floor(Math.log10(range / wanted));
  const step = unit * ([1, 2, 5].find((each) => range / (each * unit) <= wanted) ?? 10);
  const place = (y: number) => bottom + (top - bottom) * (0.03 + (0.94 * (y - low)) / range);
  const first = Math.ceil(low / step);
  const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    const decimals = Math.min(20, Math.max(0, -Math.floor(Math.log10(step))));
    return { y: place(value), label: formatSigned(value, decimals) };
  });
  return { place, ticks, middle: (bottom + top) / 2 };
}

export function runningSumPlot(result: Gsea, finding: Enrichment): Plot.PlotOptions {
  const genes = result.genes.length;
  const corners = cornersOf(finding, genes);
  const metrics = metricPoints(result.list.metric);
  const sum = panelOf(corners, PANELS.sum, 7);
  const metric = panelOf(metrics, PANELS.metric, 4);
  const ticks = [...sum.ticks, ...metric.ticks];
  const colour = finding.direction === 'mixed' ? 'var(--accent)' : `var(--${finding.direction})`;
  const peak = peakOf(finding);
  const leading = new Set(finding.leading);
  const [top, bottom] = describeEnds(result);
  const name = result.basis ? describeMetric(result) : 'ranking value';
  const side = { frameAnchor: 'left', rotate: -90, dx: -52, textAnchor: 'middle' } as const;
  const area = (keep: (y: number, zero: number) => number, fill: string) =>
    Plot.areaY(metrics, {
      x: ([x]: Point) => x,
      y1: metric.place(0),
      y2: ([, y]: Point) => metric.place(keep(y, 0)),
      fill,
      fillOpacity: 0.55,
    });

  return {
    height: 440,
    marginTop: 48,
    marginRight: 22,
    marginBottom: 42,
    marginLeft: 64,
    x: { domain: [0, genes], label: null, ticks: 6, tickFormat: whole },
    y: { domain: [0, 1], axis: null },
    marks: [
      Plot.ruleY(sum.ticks, { y: 'y', strokeOpacity: 0.1 }),
      Plot.text(ticks, { y: 'y', text: 'label', frameAnchor: 'left', textAnchor: 'end', dx: -7 }),
      Plot.ruleX([PANELS.sum, PANELS.metric], { x: 0, y1: '0', y2: '1' }),
      Plot.ruleY([sum.place(0), metric.place(0)], { strokeOpacity: 0.6 }),
      Plot.rect([finding], {
        x1: peak,
        x2: finding.es >= 0 ? 0 : genes,
        y1: PANELS.members[0],
        y2: 1,
        fill: colour,
        fillOpacity: 0.08,
      }),
      Plot.ruleX([peak], {
        y1: sum.place(0),
        y2: sum.place(finding.es),
        stroke: colour,
        strokeDasharray: '3 3',
      }),
      Plot.line(corners, {
        x: ([x]: Point) => x,
        y: ([, y]: Point) => sum.place(y),
        stroke: colour,
        strokeWidth: 2,
      }),
      ...[false, true].map((edge) =>
        Plot.ruleX(
          [...finding.positions].filter((position) => leading.has(position) === edge),
          {
            x: (position: number) => position + 1,
            y1: PANELS.members[0],
            y2: PANELS.members[1],
            stroke: edge ? colour : 'currentColor',
            strokeOpacity: 0.8,
          },
        ),
      ),
      area(Math.max, 'var(--up)'),
      area(Math.min, 'var(--down)'),
      Plot.text(['Running enrichment score'], { ...side, y: sum.middle }),
      Plot.text([name.charAt(0).toUpperCase() + name.slice(1)], { ...side, y: metric.middle }),
      Plot.text([finding.title], {
        frameAnchor: 'top-left',
        dy: -44,
        fontSize: 14,
        fontWeight: 600,
        lineWidth: 38,
        textOverflow: 'ellipsis-middle',
      }),
      Plot.text([describeScores(result, finding)], { frameAnchor: 'top-left', dy: -22 }),
      Plot.text([top], { frameAnchor: 'bottom-left', dy: 38 }),
      Plot.text(['Rank of gene'], { frameAnchor: 'bottom', dy: 38 }),
      Plot.text([bottom], { frameAnchor: 'bottom-right', dy: 38 }),
    ],
  };
}
