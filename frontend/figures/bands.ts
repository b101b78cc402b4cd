// How samples are grouped, ordered and coloured, the same in every figure.
import type { Plan } from '../analysis/design.ts';
import { at, indicesOf } from '../collections.ts';
import { levelsOf, type Column, type Samples } from '../study/columns.ts';
import { groupColour, UNLABELLED } from './palette.ts';

export interface Band {
  label: string;
  colour: string;
  samples: number[];
}

const MOST_LEVELS = 12;

/** Columns whose values are few enough to tell apart by colour. */
export function groupingColumns({ columns, names }: Samples): Column[] {
  return columns.filter((column) => {
    const levels = levelsOf(column).length;
    return levels > 1 && levels <= MOST_LEVELS && levels < names.length;
  });
}

/** A band for each value, with those in `first` leading, and one for samples without a value. */
export function bandsBy(column: Column, first: readonly string[] = []): Band[] {
  const rank = (label: string) => (first.includes(label) ? first.indexOf(label) : first.length);
  const bands = levelsOf(column)
    .sort((a, b) => rank(a.label) - rank(b.label))
    .map((level, i) => ({ ...level, colour: groupColour(i) }));
  const blank = indicesOf(column.labels).filter((j) => column.labels[j] === null);
  return blank.length > 0
    ? [...bands, { label: 'no value', colour: UNLABELLED, samples: blank }]
    : bands;
}

export function oneBand(samples: Samples): Band[] {
  return [{ label: 'all samples', colour: groupColour(1), samples: indicesOf(samples.names) }];
}

/** The question's groups or, if it has none, the samples by rising covariate or time. */
export function bandsFor(samples: Samples, plan: Plan | null): Band[] {
  if (!plan) return oneBand(samples);
  const { column, design, groups } = plan;
  const untested = indicesOf(samples.names).filter((j) => design.subjects[j] === -1);
  const others =
    untested.length > 0 ? [{ label: 'not tested', colour: UNLABELLED, samples: untested }] : [];
  if (groups.length === 0) {
    const tested = indicesOf(samples.names).filter((j) => design.subjects[j] !== -1);
    tested.sort((a, b) => at(design.labels, a) - at(design.labels, b));
    const [low, high] = [tested[0], tested.at(-1)].map((j) => column.labels[j ?? 0] ?? '');
    return [
      {
        label: `${column.name}, rising from ${low ?? ''} to ${high ?? ''}`,
        colour: groupColour(1),
        samples: tested,
      },
      ...others,
    ];
  }
  const bands = bandsBy(
    column,
    groups.map(({ label }) => label),
  );
  return bands.length > groups.length + 4 ? [...bands.slice(0, groups.length), ...others] : bands;
}

/** Each sample's band, or -1. */
export function bandOfSample(bands: readonly Band[], count: number): Int32Array {
  const result = new Int32Array(count).fill(-1);
  bands.forEach(({ samples }, band) => {
    for (const j of samples) result[j] = band;
  });
  return result;
}
