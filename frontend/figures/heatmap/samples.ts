// A study's samples as the axis of a heatmap.
import type { Plan } from '../../analysis/design.ts';
import { levelsOf, type Column, type Samples } from '../../study/columns.ts';
import { bandsBy, groupingColumns } from '../bands.ts';
import type { Axis, Track } from './model.ts';

const MOST_SHOWN = 3;
/** Numbers with so few values, such as stage 1 to 4, are coloured as groups. */
const FEW_VALUES = 4;

function isMeasurement(column: Column, plan: Plan | null): boolean {
  if (!column.numbers || column.ambiguous !== undefined) return false;
  if (column.name === plan?.column.name) return plan.question.kind === 'correlate';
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
  const others = samples.columns.filter(
    (column) => !asked.includes(column) && new Set(column.labels).size > 1,
  );
  const shown = new Set(
    [...asked, ...groupingColumns(samples)].slice(0, MOST_SHOWN + asked.length),
  );
  const columns = [...asked, ...others.sort((a, b) => Number(shown.has(b)) - Number(shown.has(a)))];
  return columns.map((column, i): Track => {
    const { name, labels, numbers } = column;
    const hidden = i >= MOST_SHOWN || !(shown.has(column) || isMeasurement(column, plan));
    if (numbers && isMeasurement(column, plan)) return { name, hidden, numbers };
    if (!asked.includes(column)) return { name, hidden, labels };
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
    ...(plan && { [plan.question.kind === 'correlate' ? 'sortBy' : 'splitBy']: plan.column.name }),
  };
}
