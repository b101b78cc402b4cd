import { at, indicesOf, pick } from '../collections.ts';
import { joined, rowsOf, spreadRows } from '../study/rows.ts';
import type { Work } from '../work.ts';
import type { Result } from './analyser.ts';

export interface PathwayGene {
  name: string;
  /** PLAGE's. Other scores weigh no gene, and give its correlation with the score here. */
  weight: number;
  /** Standardised, as PLAGE scores it. */
  values: Float64Array;
}

/** One set's genes, from the highest weight down. */
export async function listGenes(
  work: Work,
  { study, activity }: Result,
  set: number,
): Promise<PathwayGene[]> {
  const { genes, sets } = study.pathways;
  const { members } = at(sets, set);
  const parts = await spreadRows(
    work,
    'Reading genes',
    pick(genes.rows, members),
    (worker, slice) => worker.call('standardise', slice, genes.recipe),
  );
  const values = parts.flatMap(rowsOf);
  const weights =
    activity.method === 'plage'
      ? at(activity.weights, set)
      : joined(
          await spreadRows(work, 'Reading genes', values, (worker, slice) =>
            worker.call('correlateRows', slice, at(activity.scores, set).slice()),
          ),
        );
  return indicesOf(members)
    .map((i) => ({
      name: at(genes.names, at(members, i)),
      weight: at(weights, i),
      values: at(values, i),
    }))
    .sort((a, b) => b.weight - a.weight);
}
