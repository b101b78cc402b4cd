import type { Recipe } from '../../wasm/core.ts';
import { at, bestOf, byCode, indicesOf, pick, positionsOf } from '../collections.ts';
import { counted, noteOn, type Note } from '../messages.ts';
import { breathe, mapGently, type Work } from '../work.ts';
import type { Identities } from './identifiers.ts';
import { joined, spreadRows, type Rows } from './rows.ts';

/** One usable row for each gene, sorted by name so that nothing depends on the file's order. */
export interface Genes {
  names: string[];
  /** As in the file; `recipe` turns them into values to score. */
  rows: Rows;
  recipe: Recipe;
  /** The row for a set's member, if it was measured. */
  find: (member: string) => number | undefined;
  notes: Note[];
}

const MOST_MISSING = 0.2;

/** Drops the rows that cannot be scored, and keeps the one with the highest mean for each gene. */
export async function chooseGenes(
  work: Work,
  rows: Rows,
  identities: Identities,
  recipe: Recipe,
  expressed: Int32Array | null,
): Promise<Genes> {
  const parts = await spreadRows(work, 'Checking genes', rows, (worker, slice) =>
    worker.call('summariseGenes', slice, recipe),
  );
  const means = joined(parts.map((part) => part.means));
  const absent = joined(parts.map((part) => part.absent));
  const constant = joined(parts.map((part) => part.constant));

  const { labels, genes, keyOf } = identities;
  const describe = (i: number) =>
    genes[i] === labels[i] ? at(labels, i) : `${at(labels, i)} (${genes[i] ?? ''})`;
  const notes: Note[] = [];
  let usable = indicesOf(rows).filter((i) => genes[i] !== null);
  const drop = (test: (i: number) => boolean, reason: string) => {
    notes.push(
      ...noteOn(
        'genes',
        usable.filter(test).map(describe),
        (n) => `${counted(n, 'row')} dropped for ${reason}.`,
      ),
    );
    usable = usable.filter((i) => !test(i));
  };
  drop((i) => expressed?.[i] === 0, 'having too few counts');
  drop(
    (i) => at(absent, i) > MOST_MISSING * recipe.columns.length,
    'having over 20% of values missing',
  );
  drop((i) => constant[i] === 1, 'being the same in every sample');
  await breathe(work);

  const byGene = [...positionsOf(usable.map((i) => keyOf(genes[i] ?? '')))].sort(([a], [b]) =>
    byCode(a, b),
  );
  const chosen = await mapGently(
    work,
    byGene,
    ([, among]) => bestOf(pick(usable, among), (i) => at(means, i)) ?? 0,
  );
  const names = chosen.map((i) => genes[i] ?? '');
  const index = new Map(byGene.map(([key], gene) => [key, gene]));

  const collapsed = byGene.flatMap(([, among], gene) =>
    among.length > 1 ? [`${at(names, gene)} (${among.length} rows)`] : [],
  );
  const gaps = chosen.filter((i) => absent[i]);
  const filledIn = gaps.reduce((sum, i) => sum + at(absent, i), 0);
  notes.push(
    ...noteOn(
      'genes',
      collapsed,
      (n) => `${counted(n, 'gene')} with several rows: the row with the highest mean is kept.`,
    ),
    ...noteOn(
      'values',
      gaps.map(describe),
      (n) =>
        `${counted(filledIn, 'missing value')} in ${counted(n, 'gene')} replaced by the gene’s mean.`,
    ),
  );
  return {
    names,
    rows: pick(rows, chosen),
    recipe,
    find: (member) => index.get(keyOf(member)),
    notes,
  };
}
