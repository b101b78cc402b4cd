// From a question about the sheet's columns to the design that the core tests.
import type { Design, Recipe, Resampling } from '../../wasm/core.ts';
import { at, byCode, countOf, indicesOf, pick, unique } from '../collections.ts';
import {
  counted,
  examples,
  InputError,
  noteOn,
  quoted,
  TooFewToTest,
  type Note,
} from '../messages.ts';
import type { Question, Settings } from '../settings.ts';
import {
  findColumn,
  findLevel,
  levelsOf,
  rearrange,
  subset,
  type Column,
  type Samples,
} from '../study/columns.ts';
import type { Confounder } from './confounding.ts';
import { findCovariates, isKnown, matrixOf, numbersOf, type Covariate } from './covariates.ts';
import { readEvents, readTimes, UNKNOWN } from './events.ts';
import { formUnits } from './repeats.ts';

export type PlanSettings = Settings & { question: Question };

export interface Plan {
  question: Question;
  /** The samples to score. Those outside the question still shape the scores, as in the paper. */
  samples: Samples;
  /** The groups, the measurement or the time of follow-up. */
  column: Column;
  /** The tested groups in the design's order, with their numbers of subjects, if there are groups. */
  groups: { label: string; size: number }[];
  /** The event column, its values that mean an event, and the subjects who had one. */
  survival: { column: string; values: string[]; events: number } | null;
  covariates: Covariate[];
  /** Whether every two groups are tested too. */
  contrasts: boolean;
  /** The groups within which a correlation is given too. */
  correlateBy: Column | null;
  /** Where `p`, `q` and `pFwer` come from. */
  inference: 'permutation' | 'parametric' | 'moderated';
  design: Design;
  /** Subjects or pairs that are resampled. */
  units: number;
  /** These two are empty until `checkPlan` has seen the plan. */
  confounders: Confounder[];
  nulls: Resampling[];
  notes: Note[];
}

/** For 45 contrasts. */
export const MOST_CONTRAST_GROUPS = 10;
const MOST_GROUPS = 100;

/** Each sample's group number or covariate, and NaN if it has none. */
function labelSamples(question: Question, column: Column): { labels: number[]; groups: string[] } {
  if (question.kind === 'correlate')
    return { labels: numbersOf(column, 'Compare its groups instead.'), groups: [] };
  if (question.kind === 'survival') return { labels: readTimes(column), groups: [] };
  const levels =
    question.kind === 'anova'
      ? levelsOf(column).filter(({ label }) => !UNKNOWN.test(label))
      : [findLevel(column, question.a), findLevel(column, question.b)];
  const groups = levels.map(({ label }) => label);
  if (unique(groups).length < 2) {
    throw new InputError(
      `Comparing by ${quoted(column.name)} needs two different groups, but there is ${groups.length > 0 ? `only ${quoted(at(groups, 0))}` : 'none'}.`,
    );
  }
  if (groups.length > MOST_GROUPS) {
    throw new InputError(
      `Column ${quoted(column.name)} has ${groups.length} values, above the limit of ${MOST_GROUPS} groups. If it is a measurement, correlate with it instead.`,
    );
  }
  const labels = column.labels.map(() => NaN);
  levels.forEach(({ samples }, group) => {
    for (const j of samples) labels[j] = group;
  });
  return { labels, groups };
}

function refuseTooSmall({ question, column, groups, units, design, survival }: Plan): void {
  const name = quoted(column.name);
  if (design.statistic === 'paired') {
    if (units < 2)
      throw new InputError(
        `A paired test needs at least two complete pairs, but there ${units === 1 ? 'is one' : 'are none'}.`,
      );
  } else if (survival) {
    if (units < 3 || survival.events < 2)
      throw new InputError(
        `A survival test needs at least three subjects and two events, but ${name} and ${quoted(survival.column)} give ${counted(units, 'subject')} and ${counted(survival.events, 'event')}.`,
      );
  } else if (question.kind === 'correlate') {
    const values = unique(design.labels.filter((_, j) => at(design.subjects, j) >= 0));
    if (units < 3 || values.length < 2)
      throw new InputError(
        `A correlation needs at least three samples, with differing values of ${name}.`,
      );
  } else if (groups.some(({ size }) => size < 2)) {
    const small = groups.filter(({ size }) => size < 2).map(({ label }) => label);
    const filters = [{ column: column.name, values: small, keep: false }];
    const choices =
      groups.length - small.length >= 2
        ? [{ label: `Leave out ${examples(small)}`, patch: { filters } }]
        : [];
    const sizes = groups
      .toSorted((a, b) => a.size - b.size)
      .slice(0, 6)
      .map(({ label, size }) => `${size} ${quoted(label)}`);
    const pairOfGroups = question.kind === 'compare';
    throw new (pairOfGroups ? TooFewToTest : InputError)(
      `Activity scores cannot be tested with ${new Intl.ListFormat('en-GB').format(sizes)}${groups.length > 6 ? ' and so on' : ''}: a test needs at least two samples in each group to judge their spread.${pairOfGroups ? ' A Fisher signature of the ratio can still describe the difference.' : ''}`,
      { choices },
    );
  }
}

function statisticFor(settings: PlanSettings, adjusted: boolean): Design['statistic'] {
  const { question, subjects, moderated } = settings;
  if (subjects.kind === 'pair') return 'paired';
  if (question.kind === 'compare')
    return question.pooled || adjusted || moderated ? 'pooled' : 'welch';
  if (question.kind === 'survival') return 'cox';
  return question.kind === 'anova' ? 'anova' : question.method;
}

function inferenceFor({
  question,
  method,
  parametric,
  moderated,
}: PlanSettings): Plan['inference'] {
  if (!moderated) return parametric ? 'parametric' : 'permutation';
  const choices = [
    { label: 'Use the ordinary parametric test', patch: { parametric: true, moderated: false } },
  ];
  if (question.kind !== 'compare')
    throw new InputError('A moderated t compares two groups, or pairs.', { choices });
  if (method === 'plage') {
    throw new InputError(
      'PLAGE scores must not be moderated: they all have one length, so a large effect leaves little spread, and moderation would undo that.',
      { choices },
    );
  }
  return 'moderated';
}

function wantsContrasts({ question, contrasts }: PlanSettings, groups: number): boolean {
  if (!contrasts || question.kind !== 'anova') return false;
  if (groups <= MOST_CONTRAST_GROUPS) return true;
  throw new InputError(
    `Column ${quoted(question.column)} has ${groups} groups, but every two can be compared for at most ${MOST_CONTRAST_GROUPS}. Filter to the groups that matter.`,
    { choices: [{ label: 'Test only across all groups', patch: { contrasts: false } }] },
  );
}

function findOutcome(all: Samples, { question, eventIs }: PlanSettings) {
  if (question.kind !== 'survival') return null;
  const column = findColumn(all, question.event, 'merge');
  return { column, ...readEvents(column, eventIs) };
}

/** "<5" is neither 5 nor 0, and leaving such samples out cuts off one end of the range. */
function noteInexact(names: readonly string[], { name, labels, numbers }: Column): Note[] {
  const inexact = indicesOf(labels).filter(
    (j) => Number.isNaN(numbers?.[j]) && /\d/.test(labels[j] ?? ''),
  );
  return noteOn(
    'test',
    inexact.map((j) => `${at(names, j)} (${labels[j] ?? ''})`),
    (n) =>
      `${counted(n, 'value')} of ${quoted(name)}, such as ${quoted(labels[at(inexact, 0)] ?? '')}, not read as a number and left out. To use such a value, write a number for it in the sheet.`,
    true,
  );
}

export function planQuestion(all: Samples, settings: PlanSettings): Plan {
  const { question, labelCase } = settings;
  const asked = findColumn(all, question.column, labelCase);
  const outcome = findOutcome(all, settings);
  const covariates = findCovariates(all, settings, [asked.name, outcome?.column.name ?? '']);
  const lacking = (j: number) => covariates.filter((each) => !isKnown(each, j));
  const { labels: given, groups } = labelSamples(question, asked);
  const labels = given.map((label, j) =>
    lacking(j).length > 0 || Number.isNaN(outcome?.events[j]) ? NaN : label,
  );

  // A subject's samples must agree in time and event, so a censored time counts as another label.
  const keys = labels.map((label, j) => (outcome?.events[j] === 0 ? -1 - label : label));
  const adjusted = covariates.map(({ column }) => column.name);
  const { units, notes } = formUnits(all, settings, { name: asked.name, adjusted }, keys);

  // Numbering by name makes the random draws independent of the order of the files.
  const members = [...units].sort(([a], [b]) => byCode(a, b)).map(([, samples]) => samples);
  const subjects = labels.map(() => -1);
  members.forEach((samples, subject) => {
    for (const j of samples) subjects[j] = subject;
  });

  // Genes are centred within pairs and freed of the covariates, which leaves nothing to say about
  // a sample without them.
  const paired = settings.subjects.kind === 'pair';
  const complete = indicesOf(labels).filter((j) => lacking(j).length === 0);
  const scored = complete.filter((j) => !paired || at(subjects, j) >= 0);
  const samples = subset(
    { ...all, columns: all.columns.map((each) => (each.name === asked.name ? asked : each)) },
    scored,
  );
  const kept = covariates.map((each) => ({ ...each, column: rearrange(each.column, scored) }));
  const terms = matrixOf(kept);
  const valueOf = (j: number) =>
    (Number.isNaN(outcome?.events[j]) ? outcome?.column : asked)?.labels[j] ?? 'no value';
  const measured = [
    ...(question.kind === 'correlate' ? [asked] : []),
    ...covariates.filter(({ reading }) => reading === 'numeric').map(({ column }) => column),
  ];
  const plan: Plan = {
    question,
    samples,
    column: findColumn(samples, asked.name, 'keep'),
    groups: groups.map((label, group) => ({
      label,
      size: countOf(members, (each) => each.some((j) => labels[j] === group)),
    })),
    survival: outcome && {
      column: outcome.column.name,
      values: outcome.values,
      events: countOf(members, (each) => outcome.events[at(each, 0)]),
    },
    covariates: kept,
    contrasts: wantsContrasts(settings, groups.length),
    correlateBy:
      question.kind === 'correlate' && settings.correlateBy !== null
        ? findColumn(samples, settings.correlateBy, labelCase)
        : null,
    inference: inferenceFor(settings),
    design: {
      statistic: statisticFor(settings, terms !== undefined),
      subjects: Int32Array.from(pick(subjects, scored)),
      labels: Float64Array.from(pick(labels, scored)),
      events: outcome ? Float64Array.from(pick(outcome.events, scored)) : undefined,
      covariates: terms,
    },
    units: members.length,
    confounders: [],
    nulls: [],
    notes: [
      ...notes,
      ...measured.flatMap((column) => noteInexact(all.names, column)),
      ...noteOn(
        'test',
        all.names.flatMap((name, j) =>
          lacking(j)
            .slice(0, 1)
            .map(({ column }) => `${name} (${column.name}: ${column.labels[j] ?? 'no value'})`),
        ),
        (n) => `${counted(n, 'sample')} neither scored nor tested, for lacking a covariate.`,
        true,
      ),
      ...noteOn(
        'test',
        complete
          .filter((j) => subjects[j] === -1)
          .map((j) => `${at(all.names, j)} (${valueOf(j)})`),
        (n) =>
          `${counted(n, 'sample')} outside the test${paired ? ', and not scored' : ', but still counted in the activity scores'}.`,
        true,
      ),
    ],
  };
  refuseTooSmall(plan);
  return plan;
}

/** What is taken out of each gene before scoring, lest it capture the first component. */
export function recipeFor(plan: Plan | null): Pick<Recipe, 'blocks' | 'covariates'> {
  return {
    blocks: plan?.design.statistic === 'paired' ? plan.design.subjects : new Int32Array(),
    covariates: plan?.design.covariates,
  };
}
