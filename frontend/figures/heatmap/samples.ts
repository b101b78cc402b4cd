// A study's samples as the axis of a heatmap.
import type { Plan } from '../../analysis/design.ts';
import { unique } from '../../collections.ts';
import { levelsOf, type Column, type Samples } from '../../study/columns.ts';
import { bandsBy, groupingColumns } from '../bands.ts';
import type { Axis, Track } from './model.ts';

const MOST_SHOWN = 3;
/** Numbers with so few values, such as stage 1 to 4, are coloured as groups. */
const FEW_VALUES = 4;

function isMeasurement(column: Column, plan: Plan | null): boolean {
  if (!column.numbers || column.ambiguous !== undefined) return false;
  if (column.name === plan?.column.name) return plan.groups.length === 0;
  // A value such as ">70" has no place on a scale, and must not pass for a missing one.
  const { numbers, labels } = column;
  if (labels.some((label, j) => label !== null && Number.isNaN(numbers[j]))) return false;
  return levelsOf(column).length > FEW_VALUES;
}

/**
 * A track for each column of the sheet that tells samples apart. The question's comes first, in the
 * colours that it has in every figure. All but a few start hidden.
 */
export function sampleTracks(samples: Samples, plan: Plan | null = null): Track[] {
  const asked = samples.columns.filter(({ name }) => name === plan?.column.name);
  const varied = samples.columns.filter(({ labels }) => new Set(labels).size > 1);
  const measurements = [...asked, ...varied].filter((column) => isMeasurement(column, plan));
  const telling = unique([...asked, ...groupingColumns(samples), ...measurements]);
  return unique([...telling, ...varied]).map((column, i): Track => {
    const { name, labels, numbers } = column;
    const hidden = i >= Math.min(MOST_SHOWN, telling.length);
    if (numbers && measurements.includes(column)) return { name, hidden, numbers };
    if (!asked.includes(column))
      return { name, hidden, labels, levels: levelsOf(column).map(({ label }) => label) };
    const bands = bandsBy(
      column,
      plan?.groups.map(({ label }) => label),
    );
    return { name, labels, colours: new Map(bands.map(({ label, colour }) => [label, colour])) };
  });
}

/** The samples with their tracks, split by the question's groups or sorted by its covariate. */
export function sampleAxis(samples: Samples, plan: Plan | null = null): Axis {
  return {
    noun: 'sample',
    labels: samples.names,
    tracks: sampleTracks(samples, plan),
    ...(plan && { [plan.groups.length === 0 ? 'sortBy' : 'splitBy']: plan.column.name }),
  };
}
