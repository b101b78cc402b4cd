import type { Metagene } from '../../../wasm/core.ts';
import { at } from '../../collections.ts';
import type { Result, Study } from '../analyser.ts';
import { table, type Outputs, type Row } from '../outputs.ts';
import { isMixed } from './metapathways.ts';

const PATTERN = ['variance_explained', 'unstable'];

function patternOf({ share, unstable, scores }: Metagene): Row {
  return [share, unstable ? 'TRUE' : 'FALSE', scores];
}

export function metageneOutputs({ samples, pathways }: Study, all: Metagene[][]): Outputs {
  const { sets, genes } = pathways;
  return {
    'metagenes.tsv': table(function* () {
      yield ['set', 'metagene', ...PATTERN, ...samples.names];
      for (const [set, { name }] of sets.entries()) {
        for (const [k, metagene] of at(all, set).entries())
          yield [name, k + 1, ...patternOf(metagene)];
      }
    }),
    'metagene-weights.tsv': table(function* () {
      yield ['set', 'gene', ...at(all, 0).map((_, k) => `weight_${k + 1}`)];
      for (const [set, { name, members }] of sets.entries()) {
        for (const [i, gene] of members.entries())
          yield [name, at(genes.names, gene), ...at(all, set).map(({ weights }) => at(weights, i))];
      }
    }),
  };
}

export function metapathwayOutputs(
  result: Pick<Result, 'study' | 'activity'>,
  all: Metagene[],
): Outputs {
  const { samples, pathways } = result.study;
  return {
    'metapathways.tsv': table(function* () {
      yield ['metapathway', ...PATTERN, ...samples.names];
      for (const [k, metapathway] of all.entries()) yield [k + 1, ...patternOf(metapathway)];
    }),
    'loadings.tsv': table(function* () {
      yield [
        'set',
        'mixed',
        ...['weight', 'r'].flatMap((kind) => all.map((_, k) => `${kind}_${k + 1}`)),
      ];
      for (const [set, { name }] of pathways.sets.entries()) {
        yield [
          name,
          isMixed(result, set) ? 'TRUE' : 'FALSE',
          ...all.map(({ weights }) => at(weights, set)),
          ...all.map(({ correlations }) => at(correlations, set)),
        ];
      }
    }),
  };
}
