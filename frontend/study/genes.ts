import type { Recipe } from '../../wasm/core.ts';
import { at, indicesOf, pick } from '../collections.ts';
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
  /** Each gene's row in the file. */
  positions: number[];
  /** Whether no value is missing. */
  complete: boolean;
  /** The row for a set's member, if it was measured. */
  find: (member: string) => number | undefined;
  notes: Note[];
}

const MOST_MISSING = 0.2;

/**
 * Drops the rows that cannot be scored, and keeps the one with the highest mean for each gene.
 * An analysis that can `leave` gaps keeps every gene that has a value.
 */
export async function chooseGenes(
  work: Work,
  rows: Rows,
  identities: Identities,
  recipe: Recipe,
  expressed: Int32Array | null,
  keepConstant = false,
  gapRule: 'fill' | 'leave' = 'fill',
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
  const drop = async (test: (i: number) => boolean, reason: string) => {
    const dropped = await mapGently(work, usable.filter(test), describe);
    notes.push(...noteOn('genes', dropped, (n) => `${counted(n, 'row')} dropped for ${reason}.`));
    usable = usable.filter((i) => !test(i));
  };
  await drop((i) => expressed?.[i] === 0, 'having too few counts');
  const samples = recipe.columns.length;
  const sparse = (i: number) => Number(at(absent, i) > MOST_MISSING * samples);
  if (gapRule === 'fill') await drop((i) => sparse(i) === 1, 'having over 20% of values missing');
  else await drop((i) => absent[i] === samples, 'having no values');
  await drop((i) => !keepConstant && constant[i] === 1, 'being the same in every sample');

  const best = new Map<string, number>();
  const repeats = new Map<string, number>();
  await mapGently(work, usable, (i) => {
    const gene = genes[i] ?? '';
    const rival = best.get(gene);
    if (rival !== undefined) repeats.set(gene, (repeats.get(gene) ?? 1) + 1);
    if (rival === undefined || (sparse(rival) - sparse(i) || at(means, i) - at(means, rival)) > 0)
      best.set(gene, i);
  });
  await breathe(work);
  const names = [...best.keys()].sort();
  const index = new Map<string, number>();
  const chosen = await mapGently(work, names, (name, gene) => {
    index.set(name, gene);
    return best.get(name) ?? 0;
  });

  const collapsed = [...repeats].map(([name, count]) => `${name} (${count} rows)`).sort();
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
        `${counted(filledIn, 'missing value')} in ${counted(n, 'gene')} ${gapRule === 'fill' ? 'replaced by the gene’s mean' : 'left out of the signatures of those samples'}.`,
    ),
  );
  return {
    names,
    rows: pick(rows, chosen),
    recipe,
    positions: chosen,
    complete: gaps.length === 0,
    find: (member) => index.get(keyOf(member)),
    notes,
  };
}
