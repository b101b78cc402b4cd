// A reference model: what is kept of a cohort in order to score further samples against it.
import type { Levels, Limits, Reference } from '../../../wasm/core.ts';
import { joined, pack } from '../../study/rows.ts';
import { flatten, type MatchedSet } from '../../study/sets.ts';

/** A stored quantile is the mean of at least as many samples. */
export const FEWEST_SAMPLES = 5;

export interface ModelGene {
  name: string;
  /** The label of the row that measured it, such as a probe. */
  row: string;
  /** If several rows had that label: which of them, from 1, and of how many. */
  copy?: [number, number] | undefined;
}

/** Its members are positions in `Model.genes`. */
export interface ModelSet extends Omit<MatchedSet, 'source'> {
  weights: Float64Array;
  scale: number;
  knots: Float64Array;
  explained: number;
  unstable: boolean;
}

export interface Model {
  /** How many the cohort had. */
  samples: number;
  /** What its values looked like, such as "raw counts". */
  found: string;
  genes: ModelGene[];
  levels: Levels;
  limits: Limits;
  /** The normal deviate that each knot stands for. */
  deviates: Float64Array;
  sets: ModelSet[];
}

export function referenceOf({ levels, limits, deviates, sets }: Model): Reference {
  return {
    levels,
    limits,
    deviates,
    sets: flatten(sets),
    patterns: {
      weights: joined(sets.map(({ weights }) => weights)),
      scales: Float64Array.from(sets, ({ scale }) => scale),
      knots: pack(sets.map(({ knots }) => knots)),
    },
  };
}
