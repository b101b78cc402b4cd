// From a question about the sheet's columns to the design that the core tests.
import type { Design } from '../../wasm/core.ts';
import { at, byCode, indicesOf, pick, positionsOf, unique } from '../collections.ts';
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
  findLevel,
  levelsOf,
  subset,
  findColumn,
  type Column,
  type Samples,
} from '../study/columns.ts';
import { averageBy, findRepeats, INDEPENDENT, noticeRepeats, pairBy } from './repeats.ts';

export type PlanSettings = Pick<Settings, 'subjects' | 'labelCase'> & { question: Question };

export interface Plan {
  question: Question;
  /** The samples to score. Those outside the question still shape the scores, as in the paper. */
  samples: Samples;
  column: Column;
  /** The tested groups in the design's order, with their numbers of subjects; none for a correlation. */
  groups: { label: string; size: number }[];
  design: Design;
  /** Subjects or pairs that are resampled. */
  units: number;
  notes: Note[];
}

const MOST_GROUPS = 100;

/** No group in an ANOVA, though a comparison may name one. */
const UNKNOWN =
  /^(unknown|unk|n\.?d\.?|\?+|tbd|pending|not (known|done|determined|assessed|evaluable|evaluated|recorded))$/i;

/** Each sample's group number or covariate, and NaN if it has none. */
function labelSamples(question: Question, column: Column): { labels: number[]; groups: string[] } {
  if (question.kind === 'correlate') {
    if (column.ambiguous) {
      throw new InputError(
        `Column ${quoted(column.name)} holds ${quoted(column.ambiguous)}, which could be a decimal or a number in the thousands. Save the sheet without thousands separators.`,
      );
    }
    if (column.numbers) return { labels: column.numbers, groups: [] };
    const values = examples(levelsOf(column).map(({ label }) => label));
    throw new InputError(
      `Column ${quoted(column.name)} holds ${values}, not numbers. Compare its groups instead.`,
    );
  }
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

/** Each tested unit's samples, by the unit's name. */
function formUnits(
  samples: Samples,
  settings: PlanSettings,
  asked: Column,
  labels: number[],
): { units: Map<string, number[]>; notes: Note[] } {
  const { subjects, question } = settings;
  if (!('column' in subjects)) {
    return {
      units: positionsOf(samples.names.map((name, j) => (Number.isNaN(labels[j]) ? null : name))),
      notes:
        subjects.kind === 'unstated'
          ? noticeRepeats(samples, { column: asked.name, kind: question.kind }, labels)
          : [],
    };
  }

  const column = findColumn(samples, subjects.column, settings.labelCase);
  const { subjects: units, oncePerLabel, oneLabelEach } = findRepeats(column, labels);
  const name = quoted(column.name);
  const pairable = question.kind === 'compare' && oncePerLabel;
  if (subjects.kind === 'subject') {
    if (oneLabelEach)
      return {
        units,
        notes: [
          {
            topic: 'test',
            text: `Each ${name} is represented by the mean of its scores, and permuted whole.`,
          },
        ],
      };
    throw new InputError(
      `Some of the subjects in ${name} have samples with different values of ${quoted(asked.name)}, so they cannot be permuted whole. Filter to one sample of each.`,
      { choices: pairable ? [pairBy(column.name)] : [INDEPENDENT] },
    );
  }
  if (!pairable) {
    throw new InputError(
      `Pairing by ${name} needs two groups, with at most one sample of each subject in each. Filter the samples until that holds.`,
      {
        choices: oneLabelEach ? [averageBy(column.name)] : [INDEPENDENT],
      },
    );
  }
  const single = [...units].filter(([, members]) => members.length < 2).map(([subject]) => subject);
  for (const subject of single) units.delete(subject);
  return {
    units,
    notes: noteOn(
      'test',
      single,
      (n) => `${counted(n, 'subject')} left out for having no partner sample.`,
      true,
    ),
  };
}

function refuseTooSmall({ question, column, groups, units, design }: Plan): void {
  const name = quoted(column.name);
  if (design.statistic === 'paired') {
    if (units < 2)
      throw new InputError(
        `A paired test needs at least two complete pairs, but there ${units === 1 ? 'is one' : 'are none'}.`,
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

function statisticFor({ question, subjects }: PlanSettings): Design['statistic'] {
  if (subjects.kind === 'pair') return 'paired';
  if (question.kind === 'compare') return question.pooled ? 'pooled' : 'welch';
  return question.kind === 'anova' ? 'anova' : question.method;
}

export function planQuestion(all: Samples, settings: PlanSettings): Plan {
  const { question, labelCase } = settings;
  const asked = findColumn(all, question.column, labelCase);
  const { labels, groups } = labelSamples(question, asked);
  const { units, notes } = formUnits(all, settings, asked, labels);

  // Numbering by name makes the random draws independent of the order of the files.
  const members = [...units].sort(([a], [b]) => byCode(a, b)).map(([, samples]) => samples);
  const subjects = labels.map(() => -1);
  members.forEach((samples, subject) => {
    for (const j of samples) subjects[j] = subject;
  });

  // Genes are centred within pairs, which leaves nothing to say about a sample without one.
  const paired = settings.subjects.kind === 'pair';
  const scored = indicesOf(labels).filter((j) => !paired || at(subjects, j) >= 0);
  const untested = indicesOf(labels).filter((j) => subjects[j] === -1);
  const samples = subset(
    { ...all, columns: all.columns.map((each) => (each.name === asked.name ? asked : each)) },
    scored,
  );
  const plan: Plan = {
    question,
    samples,
    column: findColumn(samples, asked.name, 'keep'),
    groups: groups.map((label, group) => ({
      label,
      size: members.filter((each) => each.some((j) => labels[j] === group)).length,
    })),
    design: {
      statistic: statisticFor(settings),
      subjects: Int32Array.from(pick(subjects, scored)),
      labels: Float64Array.from(pick(labels, scored)),
    },
    units: members.length,
    notes: [
      ...notes,
      ...noteOn(
        'test',
        untested.map((j) => `${at(all.names, j)} (${asked.labels[j] ?? 'no value'})`),
        (n) =>
          `${counted(n, 'sample')} outside the test${paired ? ', and not scored' : ', but still counted in the activity scores'}.`,
        true,
      ),
    ],
  };
  refuseTooSmall(plan);
  return plan;
}

/** What a design asks to be done to the genes before they are scored. */
export function recipeFor(plan: Plan | null) {
  return { blocks: plan?.design.statistic === 'paired' ? plan.design.subjects : new Int32Array() };
}
