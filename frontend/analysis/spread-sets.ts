// Jobs that take sets one range at a time, on workers that hold the standardised genes.
import type { CoreWorker } from '../../wasm/core-worker.ts';
import type { GeneSets, Range } from '../../wasm/core.ts';
import type { Job } from '../../wasm/pool.ts';
import { at } from '../collections.ts';
import { packSlice, slicesOf, widthOf } from '../study/rows.ts';
import { flatten, type MatchedSet, type Pathways } from '../study/sets.ts';
import { spread, type Work } from '../work.ts';

/** Values that one call reads: some 8 ms of PLAGE, so that the workers finish together. */
const CELLS_PER_CALL = 1.5e6;

function rangesBySize(sets: readonly MatchedSet[], samples: number): Range[] {
  const result: Range[] = [];
  let cells = Infinity;
  sets.forEach(({ members }, set) => {
    if (cells >= CELLS_PER_CALL) {
      result.push({ begin: set, end: set });
      cells = 0;
    }
    at(result, result.length - 1).end++;
    cells += members.length * (samples + 50);
  });
  return result;
}

/** The part of a job that gives each worker the rows, standardised. */
export function holdingGenes({
  rows,
  recipe,
}: Pick<Pathways['genes'], 'rows' | 'recipe'>): Pick<Job<unknown, unknown>, 'memory' | 'open'> {
  const samples = recipe.columns.length;
  return {
    memory: { each: 8 * rows.length * samples, total: 16 * rows.length * widthOf(rows) + 150e6 },
    async open(worker) {
      // One slice is packed while the worker standardises the one before.
      let previous = worker.call('holdGenes', rows.length, samples);
      for (const slice of slicesOf(rows)) {
        const next = worker.call('loadGenes', slice.begin, packSlice(rows, slice), recipe);
        next.catch(() => undefined);
        await previous;
        previous = next;
      }
      await previous;
    },
  };
}

export function spreadSets<Part>(
  work: Work,
  step: string,
  { sets, genes }: Pick<Pathways, 'sets' | 'genes'>,
  run: (worker: CoreWorker, sets: GeneSets) => Promise<Part>,
): Promise<Part[]> {
  return spread(work, step, {
    ...holdingGenes(genes),
    items: rangesBySize(sets, genes.recipe.columns.length),
    run: (worker, range) => run(worker, flatten(sets, range)),
  });
}
