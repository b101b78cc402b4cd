// The patterns in a pathway's genes beyond the first (Tomfohr, Lu and Kepler 2005).
import type { Metagene } from '../../../wasm/core.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import type { Pathways } from '../../study/sets.ts';
import type { Work } from '../../work.ts';
import { spreadSets } from '../spread-sets.ts';

export const METAGENES = 3;

/** For each set, its first metagenes. Those past its rank have a `share` of 0. */
export async function findMetagenes(
  work: Work,
  pathways: Pick<Pathways, 'sets' | 'genes'>,
  count = METAGENES,
): Promise<Metagene[][]> {
  const parts = await spreadSets(work, 'Finding metagenes', pathways, (worker, sets) =>
    worker.call('findMetagenes', sets, count),
  );
  const all = parts.flat();
  return pathways.sets.map((_, set) => all.slice(set * count, (set + 1) * count));
}

/** Those that one set has. Only its own genes go to a worker. */
export async function metagenesOf(
  work: Work,
  { sets, genes }: Pathways,
  set: number,
): Promise<Metagene[]> {
  const { members } = at(sets, set);
  const found = await findMetagenes(work, {
    sets: [{ ...at(sets, set), members: Int32Array.from(indicesOf(members)) }],
    genes: { ...genes, rows: pick(genes.rows, members) },
  });
  return at(found, 0).filter(({ share }) => share > 0);
}

export const METAGENES_METHOD =
  'Further metagenes of a pathway were taken as the second and later singular vectors of its standardised genes (Tomfohr, Lu and Kepler 2005). They are descriptive and were not tested.';
