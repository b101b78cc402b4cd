// How a library of signatures is searched.
import * as v from 'valibot';
import { oneOf, wholeBetween } from './fields.ts';

export const MEASURES = [
  'combined',
  'balanced',
  'fingerprint',
  'pef',
  'jaccard',
  'euclidean',
] as const;
export const EXCLUSIONS = ['self', 'study', 'none'] as const;
export const MOST_MATCHES = 1000;

export const searchSchema = v.object({
  measure: oneOf(MEASURES),
  /** How many matches are listed, and how many opposite ones. */
  top: v.optional(wholeBetween(1, MOST_MATCHES), 50),
  /** Whether the query itself, or its whole study, is left out if the library has it. */
  exclude: oneOf(EXCLUSIONS),
});
export type SearchSettings = v.InferOutput<typeof searchSchema>;

/** Whether the measure learns from the library, where that is large enough. */
export function learns({ measure }: Pick<SearchSettings, 'measure'>): boolean {
  return measure === 'combined' || measure === 'balanced';
}

export const DEFAULT_SEARCH: SearchSettings = v.parse(searchSchema, {});
