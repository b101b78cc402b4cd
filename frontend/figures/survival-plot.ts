import * as Plot from '@observablehq/plot';
import type { SurvivalCurve } from '../../wasm/core.ts';
import { at } from '../collections.ts';

export interface LabelledCurve extends SurvivalCurve {
  label: string;
  colour: string;
}

const ROW_HEIGHT = 16;
const AXIS_HEIGHT = 58;

/** Three to six round times from 0. */
function ticksUpTo(last: number): number[] {
  if (last <= 0) return [0];
  const power = 10 ** Math.floor(Math.log10(last / 5));
  const step = power * ([1, 2, 5].find((each) => last / (each * power) < 6) ?? 10);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, i) =>
    Number((i * step).toPrecision(6)),
  );
}

function curveMarks(curve: LabelledCurve, row: number, ticks: number[]): Plot.Markish[] {
  const { times, atRisk, colour, label } = curve;
  const steps = [
    { x: 0, y: 1, low: 1, high: 1, censored: 0 },
    ...Array.from(times, (x, i) => ({
      x,
      y: at(curve.survival, i),
      low: at(curve.low, i) || 0,
      high: at(curve.high, i) || 0,
      censored: at(curve.censored, i),
    })),
  ];
  const stepped = { x: 'x', curve: 'step-after' } as const;
  const dy = AXIS_HEIGHT + ROW_HEIGHT * (row + 0.5);
  return [
    Plot.areaY(steps, { ...stepped, y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.14 }),
    Plot.line(steps, { ...stepped, y: 'y', stroke: colour, strokeWidth: 2 }),
    Plot.dot(
      steps.filter(({ censored }) => censored > 0),
      { x: 'x', y: 'y', symbol: 'plus', r: 3, stroke: colour },
    ),
    Plot.text(ticks, {
      x: (tick: number) => tick,
      y: () => 0,
      dy,
      text: (tick: number) => atRisk[times.findIndex((time) => time >= tick)] ?? 0,
    }),
    Plot.text([label], { frameAnchor: 'left', y: () => 0, dx: -18, dy, textAnchor: 'end' }),
  ];
}

/** Kaplan–Meier curves with their 95% bands, over a table of the subjects at risk. */
export function survivalPlot(curves: readonly LabelledCurve[], time: string): Plot.PlotOptions {
  const last = Math.max(...curves.map(({ times }) => times.at(-1) ?? 0));
  const ticks = ticksUpTo(last);
  const table = AXIS_HEIGHT + ROW_HEIGHT * curves.length + 4;
  return {
    height: 270 + table,
    marginTop: 28,
    marginLeft: 62,
    marginBottom: table,
    x: { domain: [0, last || 1] },
    y: {
      domain: [0, 1],
      label: 'Without event',
      labelArrow: 'none',
      grid: true,
      ticks: 5,
      tickFormat: '%',
    },
    marks: [
      Plot.axisX(ticks, {
        label: time,
        labelArrow: 'none',
        labelAnchor: 'center',
        labelOffset: 36,
      }),
      Plot.text(['At risk'], {
        frameAnchor: 'left',
        y: () => 0,
        dx: -18,
        dy: AXIS_HEIGHT - ROW_HEIGHT / 2,
        textAnchor: 'end',
        fontWeight: 600,
      }),
      ...curves.flatMap((curve, row) => curveMarks(curve, row, ticks)),
    ],
  };
}
