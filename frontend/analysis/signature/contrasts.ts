// Which sample is divided by which.
import { at, indicesOf, pick, positionsOf, unique } from '../../collections.ts';
import { counted, examples, InputError, noteOn, quoted, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Contrast, RatioPlan } from '../../settings/signature.ts';
import { findColumn, findLevel, type Column, type Samples } from '../../study/columns.ts';

type LabelCase = Settings['labelCase'];

export interface Contrasts {
  /** One for each signature. Ratios that are given have no controls. */
  list: Contrast[];
  notes: Note[];
}

/** A bare number, such as an hour or a dose, needs its column's name. */
function conditionIn({ name, labels, numbers }: Column, j: number): string {
  const label = labels[j] ?? '';
  return numbers && /^[\d.,-]+$/.test(label) ? `${name} ${label}` : label;
}

function givenContrasts(samples: Samples, condition: string | null, labelCase: LabelCase) {
  const column = condition === null ? null : findColumn(samples, condition, labelCase);
  const list = samples.names.map((sample, j) => ({
    sample,
    controls: [],
    condition: column ? conditionIn(column, j) : '',
  }));
  return { list, notes: [] };
}

function groupContrasts(
  samples: Samples,
  plan: RatioPlan & { kind: 'groups' },
  labelCase: LabelCase,
): Contrasts {
  const { names } = samples;
  const column = findColumn(samples, plan.column, labelCase);
  const control = findLevel(column, plan.control);
  const level = plan.treated === null ? null : findLevel(column, plan.treated);
  const treated =
    level?.samples ??
    indicesOf(names).filter((j) => ![null, control.label].includes(at(column.labels, j)));
  if (level?.label === control.label || treated.length === 0)
    throw new InputError(`${quoted(control.label)} cannot be its own control. Name another group.`);

  const within = plan.within === null ? null : findColumn(samples, plan.within, labelCase);
  const stratumOf = (j: number) => (within ? at(within.labels, j) : 'all');
  const controlsIn = new Map(
    Array.from(positionsOf(control.samples.map(stratumOf)), ([stratum, places]) => [
      stratum,
      pick(names, pick(control.samples, places)),
    ]),
  );
  const all = treated.map((j) => ({
    sample: at(names, j),
    controls: controlsIn.get(stratumOf(j) ?? '') ?? [],
    condition: conditionIn(column, j),
  }));
  const list = all.filter(({ controls }) => controls.length > 0);
  const same = `the same ${quoted(within?.name ?? '')}`;
  if (list.length === 0) {
    throw new InputError(
      `No treated sample has a ${quoted(control.label)} sample with ${same}. Choose a column whose values each treated sample shares with its control.`,
    );
  }

  const samplesOf = (test: (count: number) => boolean) =>
    all.filter(({ controls }) => test(controls.length)).map(({ sample }) => sample);
  return {
    list,
    notes: [
      ...noteOn(
        'samples',
        names.filter((_, j) => column.labels[j] === null),
        (n) => `${counted(n, 'sample')} without a signature, for having no ${quoted(column.name)}.`,
        true,
      ),
      ...noteOn(
        'samples',
        samplesOf((count) => count === 0),
        (n) => `${counted(n, 'sample')} without a signature, for having no control with ${same}.`,
        true,
      ),
      ...noteOn(
        'samples',
        samplesOf((count) => plan.paired && count > 1),
        (n) => `${counted(n, 'sample')} with several controls of ${same}, which are averaged.`,
        true,
      ),
    ],
  };
}

/** A list may name samples that a filter has since removed. */
function listedContrasts(samples: Samples, listed: readonly Contrast[]): Contrasts {
  const present = new Set(samples.names);
  const named = unique(listed.flatMap(({ sample, controls }) => [sample, ...controls]));
  const gone = named.filter((name) => !present.has(name));
  const all = listed
    .filter(({ sample }) => present.has(sample))
    .map((each) => ({ ...each, controls: each.controls.filter((name) => present.has(name)) }));
  const list = all.filter(({ controls }) => controls.length > 0);
  if (list.length === 0) {
    const why = gone.length > 0 ? `: the study has no ${examples(gone)}` : '';
    throw new InputError(`No sample has a control${why}. Set up the ratios again.`);
  }
  return {
    list,
    notes: [
      ...noteOn(
        'samples',
        gone,
        (n) => `${counted(n, 'sample')} named in the pairs but no longer in the study.`,
        true,
      ),
      ...noteOn(
        'samples',
        all.filter(({ controls }) => controls.length === 0).map(({ sample }) => sample),
        (n) => `${counted(n, 'sample')} without a signature, for having no control.`,
        true,
      ),
    ],
  };
}

export function findContrasts(samples: Samples, plan: RatioPlan, labelCase: LabelCase): Contrasts {
  switch (plan.kind) {
    case 'given':
      return givenContrasts(samples, plan.condition, labelCase);
    case 'groups':
      return groupContrasts(samples, plan, labelCase);
    case 'listed':
      return listedContrasts(samples, plan.contrasts);
  }
}

/** The distinct lists of controls, and which of them each contrast has. */
export function baselinesOf(contrasts: readonly Contrast[]) {
  const numbers = new Map<string, number>();
  // Thousands of samples can share one long list.
  const keys = new Map<string[], string>();
  const groups: string[][] = [];
  const baseline = Int32Array.from(contrasts, ({ controls }) => {
    const key = keys.get(controls) ?? JSON.stringify(controls);
    keys.set(controls, key);
    const number = numbers.get(key) ?? groups.push(controls) - 1;
    numbers.set(key, number);
    return number;
  });
  return { groups, baseline };
}

/**
 * The fewest samples in which a gene must have counts to be kept: those of one condition in one
 * experiment. Donors repeat one experiment, so their samples count together.
 */
export function smallestGroupAmong(contrasts: readonly Contrast[], paired: boolean): number {
  const { groups, baseline } = baselinesOf(contrasts);
  const cells = positionsOf(
    contrasts.map(({ condition }, j) => `${paired ? 0 : at(baseline, j)} ${condition}`),
  );
  return Math.min(
    ...[...cells.values()].map(({ length }) => length),
    ...(paired ? [unique(groups.flat())] : groups).map(({ length }) => length),
  );
}
