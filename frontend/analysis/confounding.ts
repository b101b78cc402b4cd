// What can be said about a design before it is run.
import type { Confounding } from '../../wasm/core.ts';
import { at } from '../collections.ts';
import { examples, InputError, quoted, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { findColumn, levelsOf, type Column } from '../study/columns.ts';
import { pack } from '../study/rows.ts';
import { spread, type Work } from '../work.ts';
import {
  evidentReading,
  matrixOf,
  termsOf,
  withoutCovariate,
  type Covariate,
} from './covariates.ts';
import type { Plan } from './design.ts';
import { looksLikeSubjects } from './repeats.ts';

/** A column of the sheet that goes with the question and is not adjusted for. */
export interface Confounder {
  name: string;
  /** No test can tell its effect from the question's. */
  complete: boolean;
}

const MOST_CATEGORIES = 100;

/** A close tie that chance would seldom give, or a looser one that it all but never would. */
function matters({ complete, share, p }: Confounding): boolean {
  return complete || (share >= 0.1 && p < 0.05) || p < 0.001;
}

function asCandidate(column: Column): Covariate[] {
  if (looksLikeSubjects(column)) return [];
  const reading = evidentReading(column) ?? 'categorical';
  if (reading === 'numeric') return column.ambiguous ? [] : [{ column, reading }];
  // Names and codes, which few samples share, go with anything.
  const levels = levelsOf(column);
  const known = levels.reduce((sum, { samples }) => sum + samples.length, 0);
  const usable = levels.length > 1 && levels.length <= Math.min(known / 2, MOST_CATEGORIES);
  return usable ? [{ column, reading }] : [];
}

async function findConfounders(work: Work, plan: Plan, settings: Settings): Promise<Confounder[]> {
  const { samples, design, column, survival, covariates } = plan;
  const used = [
    column.name,
    survival?.column,
    'column' in settings.subjects && findColumn(samples, settings.subjects.column, 'keep').name,
    ...covariates.map((each) => each.column.name),
  ];
  const candidates = samples.columns
    .filter(({ name }) => !used.includes(name))
    .flatMap(({ name }) => asCandidate(findColumn(samples, name, 'merge')));
  const measures = await spread(work, 'Checking the design', {
    items: candidates,
    run: (worker, each) => worker.call('measureConfounding', design, pack(termsOf(each))),
  });
  return measures
    .map((measure, i) => ({ measure, name: at(candidates, i).column.name }))
    .filter(({ measure }) => matters(measure))
    .sort((a, b) => a.measure.p - b.measure.p)
    .map(({ name, measure }) => ({ name, complete: measure.complete }));
}

export function noteConfounders({ column, survival, confounders }: Plan): Note[] {
  const asked = survival ? 'survival' : quoted(column.name);
  return [true, false].flatMap((complete): Note[] => {
    const names = confounders.filter((each) => each.complete === complete).map(({ name }) => name);
    if (names.length === 0) return [];
    const subject = `${examples(names, 3)} ${names.length === 1 ? 'is' : 'are'}`;
    const text = complete
      ? `${subject} completely confounded with ${asked}. Unless that is the same thing under another name, no test can tell which is behind a hit.`
      : `${subject} confounded with ${asked}, and could be behind a hit. Adjust for what is not itself a result of ${asked}.`;
    return [{ topic: 'test', text, important: true, ...(names.length > 3 && { names }) }];
  });
}

/** Refuses a covariate that leaves nothing to test, and names one that adds nothing. */
async function checkCovariates(work: Work, plan: Plan, settings: Settings): Promise<Note[]> {
  const notes: Note[] = [];
  for (const [i, covariate] of plan.covariates.entries()) {
    const before = plan.covariates.slice(0, i);
    const terms = termsOf(covariate);
    const design = { ...plan.design, covariates: matrixOf(before) };
    const measure =
      terms.length > 0 ? await work.pool.call('measureConfounding', design, pack(terms)) : null;
    const name = quoted(covariate.column.name);
    const choices = [withoutCovariate(settings, covariate.column.name)];
    if (!measure?.terms) {
      const text = `Adjusting for ${name} changes nothing: it is constant, or the pairs or other covariates already account for it.`;
      notes.push({ topic: 'test', text, important: true });
    } else if (measure.degrees < 1) {
      throw new InputError(
        `There are too few samples to adjust for ${name}: nothing would be left to judge the spread by.`,
        { choices },
      );
    } else if (measure.complete) {
      const others = examples(before.map(({ column }) => column.name));
      throw new InputError(
        `Column ${name}${others && `, together with ${others},`} is completely confounded with ${quoted(plan.column.name)}: knowing it tells a sample’s ${plan.groups.length > 0 ? 'group' : 'value'}, so no test can separate their effects. Without adjustment, a hit may be due to either.`,
        { choices },
      );
    }
  }
  return notes;
}

/** Completes a plan with what takes the core to work out. */
export async function checkPlan(work: Work, plan: Plan, settings: Settings): Promise<Plan> {
  const notes = await checkCovariates(work, plan, settings);
  const { permutations, seed, guard } = settings;
  const options = { permutations, seed, guard, signedMaxima: false };
  const nulls = await work.pool.call('planTest', plan.design, options);
  const checked = { ...plan, nulls, confounders: await findConfounders(work, plan, settings) };
  return { ...checked, notes: [...plan.notes, ...notes, ...noteConfounders(checked)] };
}
