// Adds, removes and saves the ranked lists.
import { COLLECTIONS, readShipped } from '../../catalogue.ts';
import { at } from '../../collections.ts';
import { expand } from '../../study/read/containers.ts';
import { readRankFile, type RankFile } from '../../study/read/rnk.ts';
import type { InputFile } from '../../study/source.ts';
import { engine } from '../state/engine.ts';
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

/** A zip of the files as they were given, each in a numbered folder, since names can repeat. */
export async function packLists(): Promise<Blob | null> {
  const { lists } = useGsea.getState();
  if (lists.length === 0) return null;
  const { zipSync } = await import('fflate');
  const entries: Record<string, Uint8Array> = {};
  for (const [i, { file }] of lists.entries())
    entries[`${i}/${file.name}`] = new Uint8Array(await file.blob.arrayBuffer());
  return new Blob([zipSync(entries, { level: 0 })]);
}

export async function unpackLists(blob: Blob): Promise<void> {
  const { files } = await expand(engine, { name: 'lists', blob });
  const lists: RankFile[] = [];
  for (const { name, blob } of files)
    lists.push(await readRankFile(engine, { name: name.replace(/^lists\/\d+\//, ''), blob }));
  useGsea.setState({ lists, chosen: null });
}
