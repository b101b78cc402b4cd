// How the files become a study.
import * as v from 'valibot';
import { maybe, oneOf, wholeBetween } from './fields.ts';

const filter = v.object({ column: v.string(), values: v.array(v.string()), keep: v.boolean() });

/** Keeps, or removes, the samples that have one of these values. */
export type Filter = v.InferOutput<typeof filter>;

export const studyFields = {
  /** Which way the expression table lies. */
  samplesIn: oneOf(['auto', 'columns', 'rows']),
  /** The columns by which single cells are summed. With none, each cell is a sample; null asks. */
  pseudobulk: maybe(v.array(v.string())),
  /** The sheet's column of sample names, where two would fit. */
  sampleColumn: maybe(v.string()),
  /** How to read CLS labels such as 0 and 1 when the two conventions disagree. */
  clsLabels: oneOf(['ask', 'index', 'appearance']),
  /** Which samples to use when a patient's row fits several barcodes, such as 01, 11 or "all". */
  sampleType: maybe(v.string()),
  /** Whether labels that differ only in letter case or punctuation are one group. */
  labelCase: oneOf(['ask', 'merge', 'keep']),
  filters: v.optional(v.array(filter), []),
  scale: oneOf(['auto', 'as-is', 'log2', 'counts']),
  ids: oneOf(['auto', 'literal']),
  minSize: v.optional(wholeBetween(1), 3),
  maxSize: maybe(wholeBetween(1)),
};
