// How a pathway's genes become one score for each sample.
import * as v from 'valibot';
import { flag, maybe, oneOf } from './fields.ts';

export const METHODS = ['plage', 'zscore', 'ssgsea', 'gsva', 'singscore'] as const;
export type Method = (typeof METHODS)[number];

export const KERNELS = ['gaussian', 'poisson', 'none'] as const;
export type Kernel = (typeof KERNELS)[number];

/** What can be set side by side. */
export const RIVALS = [...METHODS, 'gsea'] as const;
export type Rival = (typeof RIVALS)[number];

export const scoreFields = {
  method: oneOf(METHODS),
  ranks: flag(false),
  /** GSVA's. Null is Gaussian, after a question if that would take long. */
  kernel: maybe(v.picklist(KERNELS)),
  maxDiff: flag(true),
  /** As in GSVA, it counts only with `maxDiff`. */
  absRanking: flag(false),
  /** Whether ssGSEA's scores are divided by their range. */
  normalise: flag(true),
  /** Those of the side-by-side comparison. */
  methods: v.optional(v.array(v.picklist(RIVALS)), () => [...RIVALS]),
};
