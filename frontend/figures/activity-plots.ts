import * as Plot from '@observablehq/plot';
import type { Cloud } from '../../wasm/core.ts';
import { formatSigned } from '../analysis/wording.ts';
import { at } from '../collections.ts';
import type { Band } from './bands.ts';

export interface ActivityData {
  /** The method's name. */
  score?: string;
  scores: Float64Array;
  samples: readonly string[];
  bands: readonly Band[];
  /** One for each band. */
  clouds: readonly Cloud[];
  selected?: ReadonlySet<number>;
}

const FRAME = { height: 340, marginLeft: 48, marginBottom: 42, marginTop: 28 };
const Y_AXIS = { labelArrow: 'none', grid: true, nice: true, ticks: 6 } as const;

const labelOf = ({ score }: ActivityData) => (score ? `Activity, ${score}` : 'Activity');

function sampleDots(
  { scores, samples, bands, selected }: ActivityData,
  x: (band: number, rank: number, sample: number) => number,
) {
  const points = bands.flatMap(({ samples: members, colour }, band) =>
    members.map((j, rank) => ({
      x: x(band, rank, j),
      y: at(scores, j),
      colour,
      chosen: selected?.has(j),
      title: `${at(samples, j)}: ${formatSigned(at(scores, j), 3)}`,
    })),
  );
  const r = Math.max(1.5, Math.min(4.5, 45 / Math.sqrt(points.length)));
  const dots = Plot.dot(points, {
    x: 'x',
    y: 'y',
    fill: 'colour',
    fillOpacity: 0.85,
    r,
    title: 'title',
    tip: true,
  });
  const chosen = points.filter((point) => point.chosen);
  return [dots, Plot.dot(chosen, { x: 'x', y: 'y', r: r + 2, stroke: 'currentColor' })];
}

/** Each sample's activity in its group's column, with the group's mean as a bar. */
export function activityByGroup(data: ActivityData): Plot.PlotOptions {
  const { bands, clouds } = data;
  // Multiples of the golden ratio spread the dots evenly, and the same way every time.
  const jitter = (rank: number) => 0.5 * (((0.5 + rank * 0.618034) % 1) - 0.5);
  const crowded = bands.length > 4;
  return {
    ...FRAME,
    ...(crowded && { marginBottom: 70 }),
    ariaLabel: 'Activity by group',
    x: { domain: [-0.5, bands.length - 0.5] },
    y: { ...Y_AXIS, label: labelOf(data) },
    color: { type: 'identity' },
    marks: [
      Plot.axisX(bands.length > 16 ? [] : bands.map((_, band) => band), {
        tickSize: 0,
        tickRotate: crowded ? -40 : 0,
        lineWidth: crowded ? 8 : 26 / bands.length,
        textOverflow: 'ellipsis',
        label: null,
        text: (band: number) =>
          at(bands, band).label + (crowded ? '' : `\nn = ${at(bands, band).samples.length}`),
      }),
      sampleDots(data, (band, rank) => band + jitter(rank)),
      Plot.ruleY(clouds, {
        y: ({ mean }: Cloud) => mean.y,
        x1: (_, band) => band - 0.33,
        x2: (_, band) => band + 0.33,
        strokeWidth: 2.5,
      }),
    ],
  };
}

/** Activity against a covariate, with each group's mean and principal line. */
export function activityAgainst(
  data: ActivityData,
  covariate: { name: string; values: readonly number[] },
): Plot.PlotOptions {
  const { bands, clouds } = data;
  return {
    ...FRAME,
    ariaLabel: `Activity against ${covariate.name}`,
    x: {
      label: covariate.name,
      labelArrow: 'none',
      labelAnchor: 'center',
      nice: true,
      ticks: 6,
      inset: 8,
    },
    y: { ...Y_AXIS, label: labelOf(data) },
    color: { type: 'identity' },
    marks: [
      Plot.link(clouds, {
        x1: ({ from }: Cloud) => from.x,
        y1: ({ from }: Cloud) => from.y,
        x2: ({ to }: Cloud) => to.x,
        y2: ({ to }: Cloud) => to.y,
        stroke: (_, band) => at(bands, band).colour,
        strokeWidth: 2,
      }),
      sampleDots(data, (_band, _rank, sample) => at(covariate.values, sample)),
      Plot.dot(clouds, {
        x: ({ mean }: Cloud) => mean.x,
        y: ({ mean }: Cloud) => mean.y,
        symbol: 'square',
        r: 5,
        fill: 'currentColor',
        stroke: 'var(--paper)',
      }),
    ],
  };
}
