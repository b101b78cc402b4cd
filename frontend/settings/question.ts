// What is asked, and how it is tested.
import * as v from 'valibot';
import { flag, maybe, wholeBetween } from './fields.ts';

export const MOST_PERMUTATIONS = 1_000_000;

const column = v.string();

const names = () => v.optional(v.array(v.string()), []);

const question = v.variant('kind', [
  /** Group `a` minus group `b`. */
  v.object({
    kind: v.literal('compare'),
    column,
    a: v.string(),
    b: v.string(),
    pooled: v.boolean(),
  }),
  v.object({ kind: v.literal('anova'), column }),
  v.object({
    kind: v.literal('correlate'),
    column,
    method: v.picklist(['pearson', 'spearman']),
    signedMaxima: v.boolean(),
  }),
  /** `column` holds the time of follow-up. */
  v.object({ kind: v.literal('survival'), column, event: column }),
]);
export type Question = v.InferOutput<typeof question>;

const subjects = v.variant('kind', [
  v.object({ kind: v.literal('unstated') }),
  v.object({ kind: v.literal('independent') }),
  v.object({ kind: v.literal('subject'), column }),
  v.object({ kind: v.literal('pair'), column }),
]);
/** What to do about people or animals that gave several samples. */
export type Subjects = v.InferOutput<typeof subjects>;

export const questionSchema = v.object({
  question: maybe(question),
  subjects: v.optional(subjects, { kind: 'unstated' }),
  /** Columns to adjust for, and which columns of numbers are categories or amounts. */
  adjust: names(),
  categorical: names(),
  numeric: names(),
  /** The values of the event column that mean an event. With none, the values must say. */
  eventIs: names(),
  /** With ANOVA: also test every two groups. */
  contrasts: flag(false),
  /** With a correlation: also give it within each group of this column. */
  correlateBy: maybe(column),
  /** Take p from the statistic's distribution, or from limma's moderated t, not from permutations. */
  parametric: flag(false),
  moderated: flag(false),
  permutations: v.optional(wholeBetween(1, MOST_PERMUTATIONS), 10_000),
  guard: flag(true),
});
export type QuestionSettings = v.InferOutput<typeof questionSchema>;

/** Takes back whatever names a column that is gone. */
export function questionWithin(
  { question, subjects, adjust, categorical, numeric, eventIs, correlateBy }: QuestionSettings,
  exists: (column: string) => boolean,
): Partial<QuestionSettings> {
  const kept =
    question && exists(question.column) && (question.kind !== 'survival' || exists(question.event));
  return {
    question: kept ? question : null,
    subjects: 'column' in subjects && !exists(subjects.column) ? { kind: 'unstated' } : subjects,
    adjust: adjust.filter(exists),
    categorical: categorical.filter(exists),
    numeric: numeric.filter(exists),
    eventIs: kept ? eventIs : [],
    correlateBy: correlateBy !== null && exists(correlateBy) ? correlateBy : null,
  };
}
