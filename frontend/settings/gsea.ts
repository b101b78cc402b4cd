// How GSEA ranks, walks and permutes. Its sizes and permutations are its own, with GSEA's defaults.
import * as v from 'valibot';
import { flag, maybe, oneOf, wholeBetween } from './fields.ts';

export const MOST_GSEA_PERMUTATIONS = 100_000;
export const GSEA_WEIGHTS = [0, 1, 1.5, 2] as const;

export const gseaSchema = v.object({
  form: oneOf(['2005', '2003']),
  /** For two groups. A correlation ranks by its coefficient. */
  ranking: oneOf(['signal-to-noise', 't']),
  /** A ranked list has no labels, so its genes are always permuted. */
  permute: oneOf(['labels', 'genes']),
  /** For the 2005 form: the power of the metric by which a member counts. */
  weight: v.optional(v.picklist(GSEA_WEIGHTS), 1),
  /** For the 2003 form: ranks by the metric itself, and not by its size. */
  signed: flag(false),
  permutations: v.optional(wholeBetween(1, MOST_GSEA_PERMUTATIONS), 1000),
  minSize: v.optional(wholeBetween(1), 15),
  maxSize: v.optional(v.nullable(wholeBetween(1)), 500),
  /** Further comparisons of the same samples, each of which is clustered as a study. */
  comparisons: v.optional(
    v.array(v.object({ column: v.string(), a: v.string(), b: v.string() })),
    [],
  ),
  /** Asks each comparison apart within each value of this column, such as an experiment. */
  within: maybe(v.string()),
  clusterBy: oneOf(['es', 'nes']),
});
export type GseaSettings = v.InferOutput<typeof gseaSchema>;
