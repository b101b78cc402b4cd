// What is asked, and how it is tested.
import * as v from 'valibot';
import { flag, maybe, wholeBetween } from './fields.ts';

export const MOST_PERMUTATIONS = 1_000_000;

const column = v.string();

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
  permutations: v.optional(wholeBetween(1, MOST_PERMUTATIONS), 10_000),
  guard: flag(true),
});
export type QuestionSettings = v.InferOutput<typeof questionSchema>;

/** Takes back whatever names a column that is gone. */
export function questionWithin(
  { question, subjects }: QuestionSettings,
  exists: (column: string) => boolean,
): Partial<QuestionSettings> {
  return {
    question: question && exists(question.column) ? question : null,
    subjects: 'column' in subjects && !exists(subjects.column) ? { kind: 'unstated' } : subjects,
  };
}
