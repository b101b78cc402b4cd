import type { Metagene } from '../../../wasm/core.ts';
import type { Result } from '../../analysis/analyser.ts';

export interface Shown extends Metagene {
  name: string;
}

/** The metapathways of each result that they have been viewed for. */
export const FOUND = new WeakMap<Result, Shown[]>();
