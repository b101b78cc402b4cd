import * as Plot from '@observablehq/plot';
import { formatPercentile, isExtreme, TAIL } from '../analysis/model/wording.ts';
import { rowLabels } from './bar-plot.ts';

export interface PlacedSet {
  title: string;
  percentile: number;
  direction: number;
}

const EDGE = 0.5;
const TICKS = [1, TAIL, 25, 50, 75, 100 - TAIL, 99];

/** Log-odds, which give the ends the room that they need. */
function position(percentile: number): number {
  const share = Math.max(EDGE, Math.min(100 - EDGE, percentile));
  return Math.log(share / (100 - share));
}

function colourOf({ percentile, direction }: PlacedSet): string {
  if (!isExtreme(percentile)) return 'var(--muted)';
  return ['var(--down)', 'currentColor', 'var(--up)'][direction + 1] ?? '';
}

/** One sample's place in the cohort, a row for each pathway, over the cohort's usual range. */
export function percentilePlot(sets: readonly PlacedSet[]): Plot.PlotOptions {
  const margin = 330;
  const y = (_: unknown, row: number) => row;
  const x = ({ percentile }: PlacedSet) => position(percentile);
  const band = (tail: number, fillOpacity: number) =>
    Plot.rectX([0], {
      x1: position(tail),
      x2: position(100 - tail),
      fill: 'var(--accent)',
      fillOpacity,
    });
  return {
    height: 21 * sets.length + 52,
    marginLeft: margin,
    marginRight: 96,
    marginTop: 6,
    marginBottom: 42,
    ariaLabel: 'Percentile of each pathway',
    x: { domain: [position(0), position(100)], inset: 8 },
    y: { type: 'point', domain: sets.map(y), padding: 0.5 },
    color: { type: 'identity' },
    marks: [
      band(TAIL, 0.1),
      band(25, 0.14),
      Plot.axisX(TICKS.map(position), {
        text: (_, tick) => String(TICKS[tick]),
        label: 'Percentile in the cohort',
        labelAnchor: 'center',
        labelArrow: 'none',
      }),
      rowLabels(
        sets.map(({ title }) => title),
        margin,
      ),
      Plot.ruleX([0], { strokeOpacity: 0.4 }),
      Plot.ruleY(sets, { y, x1: 0, x2: x, stroke: colourOf, strokeOpacity: 0.5, strokeWidth: 1.5 }),
      Plot.dot(sets, { x, y, r: 5, fill: colourOf, title: 'title' }),
      Plot.text(sets, {
        y,
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 8,
        text: ({ percentile, direction }: PlacedSet) =>
          formatPercentile(percentile) +
          (direction === 0 && isExtreme(percentile) ? ', mixed' : ''),
      }),
    ],
  };
}
