// Why a sample cannot be scored against a model, and what to do about it.
import type { Placing } from '../../../wasm/core.ts';
import { at } from '../../collections.ts';
import { counted, examples, quoted } from '../../messages.ts';
import type { Model } from './model.ts';

const UNCLEAR = 'values of unclear scale';
const RAW_COUNTS = 'raw counts';
const LIKE_THE_COHORT =
  'Another platform, pipeline, normalisation or tissue does this, and would pass for changes in pathways. Measure and process the sample as the cohort was, or fit a model on a cohort that was measured like it.';

export function isRefused({ verdict }: Placing): boolean {
  return verdict !== 'fits' && verdict !== 'unusual';
}

const percent = (share: number) => `${Math.floor(100 * share)}%`;
const rounded = (value: number) => String(Number(value.toPrecision(3)));

function evidence({ limits, genes, levels }: Model, { verdict, traits }: Placing): string {
  switch (verdict) {
    case 'sparse':
      return `It has values for ${percent(traits.coverage)} of the model’s ${counted(genes.length, 'gene')}, and needs ${percent(limits.coverage)}.`;
    case 'not-counts':
      return traits.raised > 0
        ? `It has ${counted(traits.raised, 'negative value')}.`
        : `Its values are fractions; ${percent(traits.whole)} are whole numbers.`;
    case 'shallow':
      return `Its counts come to ${percent(traits.depth)} of a cohort sample’s, and need ${percent(limits.depth)}.`;
    case 'shifted':
      return `Its typical gene is ${rounded(Math.abs(traits.shift))} ${traits.shift > 0 ? 'higher' : 'lower'} than in the cohort${levels.transform === 'none' ? '' : ' after taking log₂'}, where the limit is ${limits.shift}.`;
    case 'stretched':
      return `Its values spread ${rounded(traits.spread)} times as widely as a cohort sample’s, where ${rounded(1 / limits.spread)} to ${limits.spread} is allowed.`;
    default:
      return traits.correlation < limits.correlation
        ? `Its genes’ levels correlate with the cohort’s at ${rounded(traits.correlation)}, and need ${limits.correlation}.`
        : `Its typical gene is ${rounded(traits.distance)} standard deviations from the cohort’s mean, where the limit is ${limits.distance}.`;
  }
}

function remedy({ levels, found: theirs }: Model, { verdict }: Placing, found: string): string {
  if (verdict === 'sparse')
    return 'Give its whole table, unfiltered and from the cohort’s platform, or fit a model on the genes that both measure.';
  const wanted = levels.transform === 'log-cpm' ? RAW_COUNTS : theirs;
  const give =
    wanted === RAW_COUNTS
      ? 'Give its raw counts, from the cohort’s pipeline; the model normalises them itself.'
      : `Give ${wanted}, processed as the cohort’s were${levels.transform === 'none' ? '' : '; the model takes the logs itself'}.`;
  if (found !== wanted && found !== UNCLEAR && wanted !== UNCLEAR)
    return `It looks like ${found}, but the model was fitted on ${wanted}. ${give}`;
  if (verdict === 'not-counts') return `The model was fitted on raw counts. ${give}`;
  if (verdict === 'shallow')
    return 'With so few reads, weakly expressed genes would seem switched off. Check that these are its full raw counts, or sequence it more deeply.';
  return LIKE_THE_COHORT;
}

/** `placing` and `found`, which is what the values look like, are those of the first of `names`. */
export function explainRefusal(
  model: Model,
  names: readonly string[],
  placing: Placing,
  found: string,
): string {
  const first = quoted(at(names, 0));
  const start =
    names.length === 1
      ? `${first} cannot be scored against this model.`
      : `${counted(names.length, 'sample')} cannot be scored against this model: ${examples(names)}. Take ${first}.`;
  return `${start} ${evidence(model, placing)} ${remedy(model, placing, found)}`;
}
