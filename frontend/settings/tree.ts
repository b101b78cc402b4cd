// How samples and pathways are clustered, and how the trees' support is found.
import * as v from 'valibot';
import { oneOf, wholeBetween } from './fields.ts';

export const DISTANCES = ['euclidean', 'pearson', 'manhattan', 'jaccard'] as const;
export const LINKAGES = ['average', 'complete', 'single', 'ward'] as const;
export const LEAF_ORDERS = ['optimal', 'merge'] as const;
export const SUPPORTS = ['bootstrap', 'jackknife', 'au', 'none'] as const;
export const AXES = ['none', 'samples', 'pathways', 'both'] as const;
/** With `auto`, a tree whose support would take long goes without. */
export const WHEN = ['auto', 'always', 'never'] as const;
export const MOST_REPLICATES = 100_000;

export type Axes = (typeof AXES)[number];

export const treeSchema = v.object({
  distance: oneOf(DISTANCES),
  linkage: oneOf(LINKAGES),
  leafOrder: oneOf(LEAF_ORDERS),
  support: oneOf(SUPPORTS),
  /** For AU, at each of ten scales. */
  replicates: v.optional(wholeBetween(1, MOST_REPLICATES), 1000),
  sampleSupport: oneOf(WHEN),
  pathwaySupport: oneOf(WHEN),
  /** What is clustered, of each kind of result. */
  activity: oneOf(AXES),
  signatures: v.optional(v.picklist(AXES), 'both'),
});
export type TreeSettings = v.InferOutput<typeof treeSchema>;
/** What decides a tree's shape, and what its support. */
export type Growth = Pick<TreeSettings, 'distance' | 'linkage' | 'leafOrder'>;
export type Resampling = Pick<TreeSettings, 'support' | 'replicates'>;
