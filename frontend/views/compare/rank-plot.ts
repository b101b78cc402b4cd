import * as Plot from '@observablehq/plot';
import { isHit, type ComparedSet, type Comparison } from '../../analysis/compare/compare.ts';
import { at } from '../../collections.ts';
import { whole } from '../../messages.ts';

/** More dots than each method's strongest would only fill one corner. */
export const MOST_RANKS = 500;

/** By how many of the two methods find a set significant. */
export const LEGEND = [
  { label: 'Significant by neither', colour: 'var(--line-strong)' },
  { label: 'By one', colour: '#e69f00' },
  { label: 'By both', colour: 'var(--accent)' },
];

/** Each set's rank by one method against its rank by another, with the strongest at top right. */
export function rankPlot(
  { sets, methods }: Comparison,
  [a, b]: [number, number],
  chosen?: ComparedSet,
): Plot.PlotOptions {
  const points = sets.toReversed().flatMap((set) => {
    const [x, y] = [set.verdicts[a], set.verdicts[b]];
    if (!x || !y || (Math.min(x.rank, y.rank) > MOST_RANKS && set !== chosen)) return [];
    const { colour } = at(LEGEND, Number(isHit(x)) + Number(isHit(y)));
    return { set, x: x.rank, y: y.rank, colour, title: `${set.title}\n${x.rank} and ${y.rank}` };
  });
  const last = Math.max(2, sets.length);
  const ticks = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000].filter((rank) => rank <= last);
  const axis = (m: number): Plot.ScaleOptions => ({
    type: 'log',
    domain: [last, 1],
    ticks,
    tickFormat: whole,
    inset: 8,
    label: `Rank by ${at(methods, m).name}`,
    labelArrow: 'none',
    labelAnchor: 'center',
  });
  return {
    height: 300,
    marginLeft: 58,
    marginBottom: 42,
    marginTop: 24,
    x: axis(a),
    y: axis(b),
    color: { type: 'identity' },
    marks: [
      Plot.line([1, last], { x: Plot.identity, y: Plot.identity, strokeOpacity: 0.25 }),
      Plot.dot(points, {
        x: 'x',
        y: 'y',
        fill: 'colour',
        r: points.length > 100 ? 2.5 : 4,
        title: 'title',
        tip: true,
      }),
      Plot.dot(
        points.filter(({ set }) => set === chosen),
        { x: 'x', y: 'y', r: 7, strokeWidth: 2 },
      ),
    ],
  };
}
