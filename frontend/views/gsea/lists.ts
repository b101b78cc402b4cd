// Adds and removes the ranked lists.
import { COLLECTIONS, readShipped } from '../../catalogue.ts';
import { at } from '../../collections.ts';
import { readRankFile, type RankFile } from '../../study/read/rnk.ts';
import type { InputFile } from '../../study/source.ts';
import { addSource } from '../state/files.ts';
import { getState } from '../state/store.ts';
import { perform } from '../state/tasks.ts';
import { useGsea } from './store.ts';

/** A file that cannot be read is reported, and the others are still added. */
export async function addLists(files: readonly InputFile[]): Promise<void> {
  await perform('read', async (work, commit) => {
    const added: RankFile[] = [];
    const failures: Error[] = [];
    for (const file of files) {
      await readRankFile(work, file).then(
        (list) => added.push(list),
        (error: unknown) => failures.push(error as Error),
      );
    }
    const [chosen] = added;
    const bare = chosen && !getState().loaded.some(({ source }) => source.sets);
    const sets = bare && (await readShipped(work, at(COLLECTIONS, 0)));
    commit({ failures, ...(chosen && { tab: 'gsea' }) });
    if (!chosen) return;
    useGsea.setState(({ lists }) => ({ lists: [...lists, ...added], chosen, clustering: false }));
    if (sets) addSource(sets, 'default');
  });
}

export function removeList(removed: RankFile): void {
  useGsea.setState(({ lists, chosen }) => {
    const kept = lists.filter((list) => list !== removed);
    return { lists: kept, chosen: chosen === removed ? (kept[0] ?? null) : chosen };
  });
}
