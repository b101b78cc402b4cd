// A model and its scores as files.
import type { Placing } from '../../../wasm/core.ts';
import { at, indicesOf } from '../../collections.ts';
import { notesOutput, records, table, text, type Outputs } from '../outputs.ts';
import { modelLines } from './file.ts';
import type { Fitted } from './fit.ts';
import type { Placed } from './place.ts';
import { describePlace } from './wording.ts';

export const MODEL_FILE = 'model.epmodel';

export function fittedOutputs({ model, samples, scores, notes }: Fitted): Outputs {
  return {
    [MODEL_FILE]: text(() => modelLines(model)),
    'scores.tsv': table(function* () {
      yield ['set', ...samples];
      for (const [set, { name }] of model.sets.entries()) yield [name, at(scores, set)];
    }),
    'notes.txt': notesOutput(notes),
  };
}

/** The sets, from the furthest out in the cohort to those with no percentile. */
export function rankSets({ percentiles }: Placing): number[] {
  const tails = percentiles.map((p) => (Number.isNaN(p) ? 100 : Math.min(p, 100 - p)));
  return indicesOf(tails).sort((a, b) => at(tails, a) - at(tails, b));
}

function* reportRecords({ model, samples, placings }: Placed, chosen: number[]) {
  for (const j of chosen) {
    const placing = at(placings, j);
    for (const set of rankSets(placing)) {
      const { name, members, explained, unstable } = at(model.sets, set);
      yield {
        sample: at(samples, j),
        set: name,
        percentile: at(placing.percentiles, set),
        reading: describePlace(placing, set),
        score: at(placing.scores, set),
        size: members.length,
        measured: at(placing.measured, set),
        coverage: at(placing.coverage, set),
        variance_explained: explained,
        unstable: unstable ? 'TRUE' : 'FALSE',
      };
    }
  }
}

/** One sample's report, with no other sample in it. */
export function sampleOutputs(placed: Placed, sample: number): Outputs {
  return { 'sample-report.tsv': records(() => reportRecords(placed, [sample])) };
}

export function placedOutputs(placed: Placed): Outputs {
  const { model, samples, placings, notes } = placed;
  const matrix = (kind: 'scores' | 'percentiles' | 'coverage') =>
    table(function* () {
      yield ['set', ...samples];
      for (const [set, { name }] of model.sets.entries())
        yield [name, Float64Array.from(placings, (placing) => at(placing[kind], set))];
    });
  return {
    'report.tsv': records(() => reportRecords(placed, indicesOf(samples))),
    'percentiles.tsv': matrix('percentiles'),
    'scores.tsv': matrix('scores'),
    'coverage.tsv': matrix('coverage'),
    'checks.tsv': records(() =>
      placings.map(({ verdict, traits }, j) => ({ sample: at(samples, j), verdict, ...traits })),
    ),
    'notes.txt': notesOutput(notes),
  };
}
