// An activity result as files.
import { at, indicesOf } from '../collections.ts';
import type { Result } from './analyser.ts';
import type { Answer } from './findings.ts';
import { notesOutput, records, table, type Cell, type Outputs, type Row } from './outputs.ts';
import { TEST_FILES, testOf, testOutputsOf } from './test-table.ts';

/** Files that only some results give, which a later run must not leave behind. */
export const OPTIONAL_FILES = [...TEST_FILES];

function* scoreRows({ study, activity }: Result): Generator<Row> {
  yield ['set', ...study.samples.names];
  for (const [set, { name }] of study.pathways.sets.entries())
    yield [name, at(activity.scores, set)];
}

function* weightRows({ study: { pathways }, activity }: Result): Generator<Row> {
  yield ['set', 'gene', 'weight'];
  for (const [set, { name, members }] of pathways.sets.entries()) {
    const weights = at(activity.weights, set);
    for (const [i, gene] of members.entries())
      yield [name, at(pathways.genes.names, gene), at(weights, i)];
  }
}

function qualityOf({ study, activity }: Result, set: number): Record<string, Cell> {
  return {
    listed: at(study.pathways.sets, set).listed,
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
    const { name, members } = at(sets, set);
    yield {
      set: name,
      size: members.length,
      ...(answer && finding && testOf(answer, finding)),
      ...qualityOf(result, set),
    };
  }
}

export function outputsOf(result: Result): Outputs {
  const { answer } = result;
  return {
    ...(answer && { 'tests.tsv': records(() => setRecords(result, answer)) }),
    ...testOutputsOf(result),
    'scores.tsv': table(() => scoreRows(result)),
    'weights.tsv': table(() => weightRows(result)),
    'sets.tsv': records(() => setRecords(result, null)),
    'notes.txt': notesOutput(result.notes),
  };
}
