import * as Plot from '@observablehq/plot';
import type { Quality } from '../analysis/quality.ts';
import { at } from '../collections.ts';
import type { Band } from './bands.ts';
import { UNLABELLED } from './palette.ts';

export interface QualityData {
  quality: Quality;
  samples: readonly string[];
  /** Groups, or one band whose samples are shaded by `shades`. */
  bands: readonly Band[];
  shades: readonly number[] | null;
  marked: ReadonlySet<number>;
  onPick: (sample: number) => void;
}

const MOST_NAMED = 5;

interface Item {
  sample: number;
  colour: string | number;
}

function itemsOf({ bands, shades }: QualityData): Item[] {
  return bands.flatMap(({ samples, colour }) =>
    samples.map((sample) => ({ sample, colour: shades?.[sample] ?? colour })),
  );
}

function colourScale({ shades }: QualityData): Plot.ScaleOptions {
  return shades ? { type: 'linear', scheme: 'viridis', unknown: UNLABELLED } : { type: 'identity' };
}

/** Makes each of a mark's shapes pick its sample when clicked. */
function pickable(items: Item[], { onPick }: QualityData): Plot.RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context) ?? null;
    Array.from(group?.children ?? []).forEach((shape, i) => {
      shape.setAttribute('cursor', 'pointer');
      shape.addEventListener('click', () => onPick(at(items, at(index, i)).sample));
    });
    return group;
  };
}

export function componentPlot(data: QualityData, first: number): Plot.PlotOptions {
  const { quality, samples, marked } = data;
  const items = itemsOf(data);
  const axis = (k: number) => ({
    label: `PC${k + 1} (${Math.round(100 * at(quality.shares, k))}% of variance)`,
    labelArrow: 'none' as const,
    grid: true,
    nice: true,
    ticks: 6,
    inset: 10,
  });
  const position = {
    x: ({ sample }: Item) => at(quality.components, first)[sample],
    y: ({ sample }: Item) => at(quality.components, first + 1)[sample],
  };
  const name = ({ sample }: Item) => at(samples, sample);
  const chosen = items.filter(({ sample }) => marked.has(sample));
  return {
    height: 380,
    marginTop: 28,
    marginBottom: 42,
    ariaLabel: 'Principal components',
    x: { ...axis(first), labelAnchor: 'center' },
    y: axis(first + 1),
    color: colourScale(data),
    marks: [
      Plot.dot(items, {
        ...position,
        fill: 'colour',
        stroke: 'var(--paper)',
        strokeWidth: 0.5,
        r: items.length > 300 ? 3 : 6,
        title: name,
        render: pickable(items, data),
      }),
      Plot.dot(chosen, { ...position, r: 10, strokeWidth: 2 }),
      Plot.text(chosen.length <= MOST_NAMED ? chosen : [], {
        ...position,
        text: name,
        dy: -19,
        stroke: 'var(--paper)',
        fill: 'currentColor',
      }),
    ],
  };
}

export function distributionPlot(data: QualityData): Plot.PlotOptions {
  const { quality, samples, marked } = data;
  const items = itemsOf(data);
  const percentile =
    (k: number) =>
    ({ sample }: Item) =>
      at(quality.percentiles, sample)[k];
  const name = ({ sample }: Item) => at(samples, sample);
  const named = items.length <= 40;
  return {
    height: named ? 320 : 260,
    marginTop: 28,
    marginBottom: named ? 84 : 12,
    ariaLabel: 'Distribution of each sample',
    x: { domain: items.map(name), axis: null, padding: items.length > 150 ? 0 : 0.3, round: false },
    y: { label: 'Expression', labelArrow: 'none', grid: true, nice: true, ticks: 6 },
    color: colourScale(data),
    marks: [
      named
        ? Plot.axisX({
            tickRotate: -50,
            tickSize: 0,
            lineWidth: 8,
            textOverflow: 'ellipsis-middle',
            label: null,
          })
        : null,
      Plot.ruleX(items, { x: name, y1: percentile(0), y2: percentile(4), stroke: 'colour' }),
      Plot.barY(items, {
        x: name,
        y1: percentile(1),
        y2: percentile(3),
        fill: 'colour',
        title: name,
        render: pickable(items, data),
      }),
      Plot.barY(
        items.filter(({ sample }) => marked.has(sample)),
        { x: name, y1: percentile(1), y2: percentile(3), stroke: 'currentColor', strokeWidth: 2 },
      ),
      Plot.tickY(items, { x: name, y: percentile(2), strokeWidth: 1.5, pointerEvents: 'none' }),
    ],
  };
}
