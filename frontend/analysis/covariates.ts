// The sheet's columns as terms of a linear model.
import type { Matrix } from '../../wasm/core.ts';
import { at, unique } from '../collections.ts';
import { examples, InputError, quoted } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { findColumn, levelsOf, type Column, type Samples } from '../study/columns.ts';
import { pack } from '../study/rows.ts';
import { looksLikeSubjects } from './repeats.ts';

export type Reading = 'categorical' | 'numeric';

export interface Covariate {
  column: Column;
  reading: Reading;
}

export type CovariateSettings = Pick<Settings, 'adjust' | 'categorical' | 'numeric' | 'labelCase'>;

const MOST_TERMS = 100;

const MEASURE_NAME = /(^|[^a-z])(age|bmi|rin|pmi|weight|height|purity|years?)([^a-z]|$)/i;
const CATEGORY_NAME =
  /batch|plate|run|lane|chip|slide|flow.?cell|pool|site|cent(re|er)|hospital|cohort|cluster|cage|litter|date|code/i;

export function sameName(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/** Null where whole numbers could as well be names, as for batch 1 to 3 or stage 1 to 4. */
export function evidentReading(column: Column): Reading | null {
  const { name, numbers, labels } = column;
  if (!numbers) return 'categorical';
  const values = numbers.filter((value) => !Number.isNaN(value));
  const distinct = unique(values).length;
  const spellings = unique(labels.filter((label) => label !== null)).length;
  if (spellings <= 2) return 'categorical';
  if (distinct === values.length) return 'numeric';
  if (CATEGORY_NAME.test(name) || looksLikeSubjects(column)) return null;
  if (MEASURE_NAME.test(name)) return 'numeric';
  const few = distinct <= Math.max(10, values.length / 4);
  return few && values.every(Number.isInteger) ? null : 'numeric';
}

/** The column's numbers, or an error that says why it has none. */
export function numbersOf(column: Column, remedy: string): number[] {
  const name = quoted(column.name);
  if (column.ambiguous) {
    throw new InputError(
      `Column ${name} holds ${quoted(column.ambiguous)}, which could be a decimal or a number in the thousands. Save the sheet without thousands separators.`,
    );
  }
  if (column.numbers) return column.numbers;
  const values = examples(levelsOf(column).map(({ label }) => label));
  throw new InputError(`Column ${name} holds ${values || 'nothing'}, not numbers. ${remedy}`);
}

/** The settings that make a column be read this way. */
export function readAs(
  settings: Pick<Settings, Reading>,
  name: string,
  reading: Reading,
): Partial<Settings> {
  const other = reading === 'numeric' ? 'categorical' : 'numeric';
  const without = (names: string[]) => names.filter((each) => !sameName(each, name));
  return {
    [reading]: [...without(settings[reading]), name],
    ...(settings[other].some((each) => sameName(each, name)) && {
      [other]: without(settings[other]),
    }),
  };
}

export function statedReading(
  settings: Pick<Settings, Reading>,
  name: string,
): Reading | undefined {
  return (['categorical', 'numeric'] as const).find((reading) =>
    settings[reading].some((each) => sameName(each, name)),
  );
}

function readCovariate(column: Column, settings: CovariateSettings): Covariate {
  const reading = statedReading(settings, column.name) ?? evidentReading(column);
  if (reading === 'numeric') numbersOf(column, 'Adjust for it as categories.');
  if (reading) return { column, reading };
  const values = levelsOf(column).map(({ label }) => label);
  throw new InputError(
    `Column ${quoted(column.name)} holds ${examples(values, 5)}. Are these categories, each with its own level, or amounts on a scale?`,
    {
      choices: [
        { label: 'Categories', patch: readAs(settings, column.name, 'categorical') },
        { label: 'Amounts on a scale', patch: readAs(settings, column.name, 'numeric') },
      ],
    },
  );
}

export function withoutCovariate({ adjust }: Pick<Settings, 'adjust'>, name: string) {
  const patch = { adjust: adjust.filter((each) => !sameName(each, name)) };
  return { label: `Do not adjust for ${name}`, patch };
}

/** In order of name, so that the draws do not depend on the order in which they were given. */
export function findCovariates(
  samples: Samples,
  settings: CovariateSettings,
  asked: readonly string[],
): Covariate[] {
  const columns = settings.adjust.map((name) => findColumn(samples, name, settings.labelCase));
  const distinct = new Map(columns.map((column) => [column.name, column]));
  return [...distinct.keys()].sort().flatMap((name) => {
    if (asked.includes(name)) {
      throw new InputError(
        `Column ${quoted(name)} is part of the question, so the test cannot also adjust for it.`,
        { choices: [withoutCovariate(settings, name)] },
      );
    }
    const column = distinct.get(name);
    return column ? [readCovariate(column, settings)] : [];
  });
}

export function isKnown({ column, reading }: Covariate, sample: number): boolean {
  return reading === 'numeric'
    ? !Number.isNaN(column.numbers?.[sample] ?? NaN)
    : column.labels[sample] !== null;
}

/** The numbers themselves, or 0 and 1 for each category but the first. NaN where unknown. */
export function termsOf({ column, reading }: Covariate): Float64Array[] {
  if (reading === 'numeric') return [Float64Array.from(column.numbers ?? [])];
  return levelsOf(column)
    .slice(1)
    .map(({ label }) =>
      Float64Array.from(column.labels, (each) => (each === null ? NaN : Number(each === label))),
    );
}

export function matrixOf(covariates: readonly Covariate[]): Matrix | undefined {
  const counts = covariates.map(({ column, reading }) =>
    reading === 'numeric' ? 1 : levelsOf(column).length - 1,
  );
  if (counts.reduce((sum, count) => sum + count, 0) > MOST_TERMS) {
    const { column } = at(covariates, counts.indexOf(Math.max(...counts)));
    throw new InputError(
      `The covariates have over ${MOST_TERMS} categories in all, which is the limit; ${quoted(column.name)} has the most. If it names subjects, pair or average by it instead.`,
    );
  }
  const terms = covariates.flatMap(termsOf);
  return terms.length > 0 ? pack(terms) : undefined;
}
