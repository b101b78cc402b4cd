// Finds the model's genes among the rows of a new table.
import { at, bestOf, countOf, pick, positionsOf } from '../../collections.ts';
import { counted, examples, InputError, noteOn, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import { identifyRows } from '../../study/identifiers.ts';
import type { TextColumn } from '../../study/source.ts';
import { lookLikeProbes } from '../../study/vocabulary.ts';
import { breathe, mapGently, type Work } from '../../work.ts';
import type { ModelGene } from './model.ts';

export interface Located {
  /** Each gene's rows: none, one, or several that nothing tells apart. */
  rows: number[][];
  notes: Note[];
}

/** The rows that have the labels of the cohort's. */
async function byLabel(work: Work, genes: readonly ModelGene[], { cells }: TextColumn) {
  await breathe(work);
  const positions = positionsOf(cells);
  return mapGently(work, genes, ({ row, copy }) => {
    const rows = positions.get(row) ?? [];
    return copy?.[1] === rows.length ? [at(rows, copy[0] - 1)] : rows;
  });
}

/** The rows that name the same genes in any way, or null if none does. */
async function byIdentity(
  work: Work,
  genes: readonly ModelGene[],
  ...[columns, annotations, ids]: [readonly TextColumn[], Map<string, string>[], Settings['ids']]
): Promise<Located | null> {
  const names = genes.map(({ name }) => name);
  const sets = [{ name: 'model', description: '', genes: names }];
  try {
    const { keyOf, notes, ...found } = await identifyRows(work, columns, annotations, sets, ids);
    const positions = positionsOf(found.genes);
    return {
      rows: await mapGently(work, names, (name) => positions.get(keyOf(name)) ?? []),
      notes,
    };
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** By the cohort's own row labels where the table has them, so that a gene keeps its probe. */
export async function locateGenes(
  work: Work,
  genes: readonly ModelGene[],
  columns: readonly TextColumn[],
  annotations: Map<string, string>[],
  ids: Settings['ids'],
): Promise<Located> {
  const matched = (rows: number[][]) => countOf(rows, ({ length }) => length);
  const tried = [];
  for (const column of columns) tried.push(await byLabel(work, genes, column));
  const labelled = bestOf(tried, matched) ?? [];
  const alike = 2 * matched(labelled) > genes.length;
  // Another probe of the same array has a level of its own, so cannot stand in for a missing one.
  const settled =
    matched(labelled) === genes.length || (alike && lookLikeProbes(genes.map(({ row }) => row)));
  const identified = settled ? null : await byIdentity(work, genes, columns, annotations, ids);
  if (!identified && matched(labelled) === 0) {
    throw new InputError(
      `The rows of the new table do not match the model’s genes. They are named ${examples(at(columns, 0).cells, 3)}, but the model has ${examples(
        genes.map(({ name }) => name),
        3,
      )}. If the rows are probes, add their annotation, such as the array’s CHIP file.`,
      { needs: 'annotation' },
    );
  }

  // A few labels can agree by chance, as row numbers do with Entrez IDs.
  const trusted = alike || !identified ? labelled : genes.map(() => []);
  const taken = new Set(trusted.flat());
  const rows = trusted.map((own, gene) =>
    own.length > 0 ? own : (identified?.rows[gene] ?? []).filter((row) => !taken.has(row)),
  );
  const named = (test: (gene: number) => boolean) =>
    pick(genes, [...genes.keys()].filter(test)).map(({ name }) => name);
  const absent = named((gene) => at(rows, gene).length === 0);
  return {
    rows,
    notes: [
      ...(alike ? [] : (identified?.notes ?? [])),
      ...noteOn(
        'genes',
        named((gene) => alike && at(rows, gene).length > at(trusted, gene).length),
        (n) => `${counted(n, 'gene')} of the model found under another name.`,
      ),
      ...noteOn(
        'genes',
        named((gene) => at(rows, gene).length > 1),
        (n) => `${counted(n, 'gene')} with several rows: each sample’s highest value is used.`,
      ),
      ...noteOn(
        'genes',
        absent,
        (n) =>
          `${counted(n, 'gene')} of the model not in the new table. Pathways are scored from the rest.`,
        absent.length > genes.length / 20,
      ),
    ],
  };
}
