// A matrix's latest trees last as long as the matrix, so that its view and its report share them.
import type { Growth, Resampling } from '../../settings/tree.ts';
import type { Rows } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import { Memory } from '../memory.ts';
import { growTree, type Clustering, type Items } from './grow.ts';
import { addSupport } from './support.ts';

const memories = new WeakMap<Rows, Memory>();

function memoryOf({ values }: Items): Memory {
  const memory = memories.get(values) ?? new Memory();
  memories.set(values, memory);
  return memory;
}

export function recallTree(work: Work, items: Items, settings: Growth): Promise<Clustering> {
  const { distance, linkage, leafOrder } = settings;
  return memoryOf(items).recall(
    `${items.axis} ${distance}`,
    items.names,
    [linkage, leafOrder],
    () => growTree(work, items, settings),
  );
}

export function recallSupport(
  work: Work,
  items: Items,
  tree: Clustering,
  settings: Resampling,
  seed: number,
): Promise<Clustering> {
  const options = [settings.support, settings.replicates, seed];
  return memoryOf(items).recall(`${items.axis} support`, [tree], options, () =>
    addSupport(work, items, tree, settings, seed),
  );
}
