// The separate GSEA runs that some studies and ranked lists give.
import { countOf, pick } from '../../collections.ts';
import { counted, InputError, noteOn, quoted, type Note } from '../../messages.ts';
import type { Question, Settings } from '../../settings.ts';
import { findColumn, findLevel, levelsOf, type Samples } from '../../study/columns.ts';
import { filterSamples } from '../../study/filter.ts';
import type { RankFile } from '../../study/read/rnk.ts';
import type { Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { Analyser } from '../analyser.ts';
import { runGsea, type Gsea } from './gsea.ts';

/** Its `settings` hold the question, and any further comparisons. */
export interface GseaStudy {
  name: string;
  sources: readonly Source[];
  settings: Settings;
}

export interface Comparison {
  name: string;
  /** The study that it is of, or null for a ranked list. */
  study: string | null;
  run: (work: Work) => Promise<Gsea>;
}

export interface Listed {
  comparisons: Comparison[];
  /** About those that were left out. */
  notes: Note[];
}

const MOST_COMPARISONS = 300;

/** The studies that have values. Each asks its own questions, by the options of `current`. */
export function sharingOptions(studies: readonly GseaStudy[], current: Settings): GseaStudy[] {
  return studies
    .filter(({ sources }) => sources.some(({ role }) => role === 'expression'))
    .map(({ name, sources, settings }) => {
      const { comparisons, within } = settings.gsea;
      const gsea = { ...current.gsea, comparisons, within };
      return { name, sources, settings: { ...settings, gsea } };
    });
}

function questionsOf({ question, gsea }: Settings): Question[] {
  if (question?.kind !== 'compare') return question ? [question] : [];
  const keyOf = ({ column, a, b }: (typeof gsea.comparisons)[number]) =>
    JSON.stringify([column, a, b]);
  const all = [question, ...gsea.comparisons.map((other) => ({ ...question, ...other }))];
  return [...new Map(all.map((each) => [keyOf(each), each])).values()];
}

function nameQuestion(question: Question): string {
  return question.kind === 'compare' ? `${question.a} against ${question.b}` : question.column;
}

/** Whether the samples at `rows` are enough to rank genes by. */
function canAsk(samples: Samples, rows: number[], question: Question, settings: Settings): boolean {
  const column = findColumn(samples, question.column, settings.labelCase);
  const labels = pick(column.labels, rows);
  if (question.kind !== 'compare') return countOf(labels, Boolean) >= 3;
  return [question.a, question.b].every((group) => {
    const { label } = findLevel(column, group);
    return countOf(labels, (each) => each === label) >= 2;
  });
}

async function splitStudy(work: Work, { name, sources, settings }: GseaStudy, named: boolean) {
  const analyser = new Analyser();
  const { within, minSize, maxSize } = settings.gsea;
  const questions = questionsOf(settings);
  const ask = (question: Question, part?: { column: string; label: string }): Comparison => {
    const filter = part ? [{ column: part.column, values: [part.label], keep: true }] : [];
    const filters = [...settings.filters, ...filter];
    const own = { ...settings, question, filters, minSize, maxSize };
    const asked = (questions.length > 1 || !part) && nameQuestion(question);
    return {
      name: [named && name, part && `${part.column} ${part.label}`, asked]
        .filter(Boolean)
        .join(': '),
      study: name,
      run: (work) => runGsea(work, analyser, sources, own),
    };
  };
  if (within === null) return { comparisons: questions.map((each) => ask(each)), small: [] };

  const { samples } = filterSamples(
    (await analyser.join(work, sources, settings)).samples,
    settings,
  );
  const column = findColumn(samples, within, settings.labelCase);
  const parts = levelsOf(column).flatMap(({ label, samples: rows }) =>
    questions.map((question) => ({
      comparison: ask(question, { column: column.name, label }),
      possible: canAsk(samples, rows, question, settings),
    })),
  );
  const comparisons = parts.filter(({ possible }) => possible).map((part) => part.comparison);
  if (comparisons.length === 0 && questions.length > 0) {
    throw new InputError(
      `No value of ${quoted(column.name)} has enough samples for the question: two in each group, or three for a correlation. Split by another column.`,
    );
  }
  const small = parts.filter(({ possible }) => !possible).map((part) => part.comparison.name);
  return { comparisons, small };
}

/** The lists take their gene sets from `sources`, and their options from `settings`. */
export async function listComparisons(
  work: Work,
  studies: readonly GseaStudy[],
  ranked: { lists: readonly RankFile[]; sources: readonly Source[]; settings: Settings },
): Promise<Listed> {
  const { lists, sources, settings } = ranked;
  const all: Comparison[] = [];
  const small: string[] = [];
  for (const study of studies) {
    const split = await splitStudy(work, study, studies.length + lists.length > 1);
    all.push(...split.comparisons);
    small.push(...split.small);
  }
  for (const list of lists)
    all.push({
      name: list.name,
      study: null,
      run: (work) => runGsea(work, list, sources, settings),
    });
  if (all.length > MOST_COMPARISONS) {
    throw new InputError(
      `There are ${counted(all.length, 'comparison')}, above the limit of ${MOST_COMPARISONS}. Use fewer.`,
    );
  }

  const taken = new Set<string>();
  const comparisons = all.map((each) => {
    let { name } = each;
    for (let copy = 2; taken.has(name); copy++) name = `${each.name} (${copy})`;
    taken.add(name);
    return { ...each, name };
  });
  const unasked = studies.filter((study) => !study.settings.question).map(({ name }) => name);
  const leftOut = (names: string[], what: (count: number) => string, why: string) =>
    noteOn('test', names, (n) => `${what(n)} left out for having ${why}.`, true);
  return {
    comparisons,
    notes: [
      ...leftOut(unasked, (n) => counted(n, 'study', 'studies'), 'no question'),
      ...leftOut(small, (n) => counted(n, 'comparison'), 'too few samples'),
    ],
  };
}
