import * as Plot from '@observablehq/plot';
import { at } from '../collections.ts';

export interface Bar {
  label: string;
  value: number;
}

/** A row's label at the left of a figure, cut to its margin. Rows are numbered: labels may repeat. */
export function rowLabels(labels: readonly string[], margin: number): Plot.Markish {
  return Plot.axisY({
    tickSize: 0,
    label: null,
    tickFormat: (row: number) => at(labels, row),
    lineWidth: (margin - 12) / 13.5,
    textOverflow: 'ellipsis',
  });
}

/** The `count` bars that are furthest from 0, from the highest down. */
export function longest(bars: readonly Bar[], count: number): Bar[] {
  return bars
    .toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, count)
    .sort((a, b) => b.value - a.value);
}

/** Signed bars, one a row. */
export function barPlot(bars: readonly Bar[], axis: string, margin: number): Plot.PlotOptions {
  return {
    height: 20 * bars.length + 52,
    marginLeft: margin,
    marginTop: 6,
    marginBottom: 42,
    ariaLabel: axis,
    x: { label: axis, labelArrow: 'none', labelAnchor: 'right', grid: true, nice: true, ticks: 4 },
    y: { type: 'band', domain: bars.map((_, row) => row), padding: 0.3 },
    color: { type: 'identity' },
    marks: [
      rowLabels(
        bars.map(({ label }) => label),
        margin,
      ),
      Plot.barX(bars, {
        x: 'value',
        y: (_, row) => row,
        fill: ({ value }: Bar) => (value < 0 ? 'var(--down)' : 'var(--up)'),
        title: 'label',
      }),
      Plot.ruleX([0]),
    ],
  };
}
