// Fisher signatures, which describe even one sample against one control.
import type { Signature } from '../../wasm/core.ts';
import { at, indicesOf, pick } from '../collections.ts';
import { counted, InputError, quoted, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { findColumn, findLevel } from '../study/columns.ts';
import { pack, rowsOf, spreadRows } from '../study/rows.ts';
import { flatten, type MatchedSet } from '../study/sets.ts';
import type { Source } from '../study/source.ts';
import { spread, type Work } from '../work.ts';
import { Analyser } from './analyser.ts';
import { notesOutput, table, type Outputs } from './outputs.ts';

export interface Signatures {
  sets: MatchedSet[];
  /** One for each sample of the question's first group. */
  columns: (Signature & { sample: string })[];
  notes: Note[];
}

function describe({ sample, changed, measured, sbef }: Signatures['columns'][number]): Note {
  const calls = sbef.filter(Boolean).length;
  const outcome =
    calls > 0
      ? `${counted(calls, 'set')} with more of them than chance gives`
      : 'no set has more of them than chance gives';
  return {
    topic: 'test',
    text: `${sample}: ${changed} of ${counted(measured, 'gene')} changed; ${outcome}.`,
  };
}

/** Each sample of a comparison's first group over the mean of its second. */
export async function makeSignatures(
  work: Work,
  sources: readonly Source[],
  settings: Settings,
): Promise<Signatures> {
  const { question } = settings;
  if (question?.kind !== 'compare')
    throw new InputError('A signature needs a group and its controls.');
  const analyser = new Analyser({ keepConstant: true });
  const { samples, genes, pathways, notes } = await analyser.prepare(work, sources, {
    ...settings,
    question: null,
  });
  const column = findColumn(samples, question.column, settings.labelCase);
  const [a, b] = [findLevel(column, question.a), findLevel(column, question.b)];
  if (a.label === b.label)
    throw new InputError(`${quoted(a.label)} cannot be its own control. Name another group.`);

  const [treated, controls] = [Int32Array.from(a.samples), Int32Array.from(b.samples)];
  const parts = await spreadRows(work, 'Taking ratios', genes.rows, (worker, slice) =>
    worker.call('ratiosToControls', slice, genes.recipe, treated, controls),
  );
  const ratios = parts.flatMap(rowsOf);

  // The test's universe is every measured gene, not only those in the sets.
  const position = new Map(genes.rows.map((row, gene) => [row, gene]));
  const amongAll = pathways.genes.rows.map((row) => position.get(row) ?? -1);
  const { starts, members } = flatten(pathways.sets);
  const sets = { starts, members: Int32Array.from(pick(amongAll, members)) };
  const signatures = await spread(work, 'Testing sets', {
    items: indicesOf(treated),
    run: (worker, j) =>
      worker.call('fisherSignature', pack(ratios, { begin: j, end: j + 1 }).values, sets),
  });

  const columns = signatures.map((signature, j) => ({
    ...signature,
    sample: at(samples.names, at(treated, j)),
  }));
  return { sets: pathways.sets, columns, notes: [...notes, ...columns.map(describe)] };
}

export function signatureOutputsOf({ sets, columns, notes }: Signatures): Outputs {
  const tableOf = (kind: 'pef' | 'sbef') =>
    table(() => [
      ['set', ...columns.map(({ sample }) => sample)],
      ...sets.map(({ name }, set) => [name, ...columns.map((column) => at(column[kind], set))]),
    ]);
  return {
    'pef.tsv': tableOf('pef'),
    'sbef.tsv': tableOf('sbef'),
    'notes.txt': notesOutput(notes),
  };
}
