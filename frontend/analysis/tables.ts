// An activity result as files.
import { at, indicesOf } from '../collections.ts';
import type { PlageActivity } from './activity.ts';
import type { Result } from './analyser.ts';
import type { Answer } from './findings.ts';
import { notesOutput, records, table, type Cell, type Outputs, type Row } from './outputs.ts';
import { TEST_FILES, testOf, testOutputsOf } from './test-table.ts';
import { themeCell } from './themes.ts';

/** Files that only some results give, which a later run must not leave behind. */
export const OPTIONAL_FILES = [...TEST_FILES, 'weights.tsv'];

function* scoreRows({ study, activity }: Result): Generator<Row> {
  yield ['set', ...study.samples.names];
  for (const [set, { name }] of study.pathways.sets.entries())
    yield [name, at(activity.scores, set)];
}

function* weightRows({ study: { pathways } }: Result, activity: PlageActivity): Generator<Row> {
  yield ['set', 'gene', 'weight'];
  for (const [set, { name, members }] of pathways.sets.entries()) {
    const weights = at(activity.weights, set);
    for (const [i, gene] of members.entries())
      yield [name, at(pathways.genes.names, gene), at(weights, i)];
  }
}

function qualityOf({ study, activity }: Result, set: number): Record<string, Cell> {
  if (activity.method !== 'plage') return {};
  return {
    variance_explained: at(activity.varianceExplained, set),
    noise_baseline: at(activity.noiseBaseline, set),
    unstable: activity.unstable[set] ? 'TRUE' : 'FALSE',
    outlier: study.samples.names[at(activity.outlier, set)] ?? null,
  };
}

function* setRecords(result: Result, answer: Answer | null): Generator<Record<string, Cell>> {
  const { sets } = result.study.pathways;
  for (const row of indicesOf(sets)) {
    const finding = answer?.findings[row];
    const set = finding?.set ?? row;
    const { name, members, listed } = at(sets, set);
    const { effect_low, effect_high, ...test } = answer && finding ? testOf(answer, finding) : {};
    yield {
      set: name,
      size: members.length,
      ...test,
      listed,
      ...qualityOf(result, set),
      // Columns are only ever added at the end, since a script may read them by position.
      ...(finding && { effect_low: effect_low ?? null, effect_high: effect_high ?? null }),
      ...(finding && themeCell(result.study.pathways, finding)),
    };
  }
}

export function outputsOf(result: Result): Outputs {
  const { answer, activity } = result;
  return {
    ...(answer && { 'tests.tsv': records(() => setRecords(result, answer)) }),
    ...testOutputsOf(result),
    'scores.tsv': table(() => scoreRows(result)),
    ...(activity.method === 'plage' && {
      'weights.tsv': table(() => weightRows(result, activity)),
    }),
    'sets.tsv': records(() => setRecords(result, null)),
    'notes.txt': notesOutput(result.notes),
  };
}
