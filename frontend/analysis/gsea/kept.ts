// Ranked lists as a part of a project: a zip of the files as they were given.
import { expand } from '../../study/read/containers.ts';
import { readRankFile, type RankFile } from '../../study/read/rnk.ts';
import type { Work } from '../../work.ts';

/** Each is in a numbered folder, since names can repeat. */
export async function packLists(lists: readonly RankFile[]): Promise<Blob | null> {
  if (lists.length === 0) return null;
  const { zipSync } = await import('fflate');
  const entries: Record<string, Uint8Array> = {};
  for (const [i, { file }] of lists.entries())
    entries[`${i}/${encodeURIComponent(file.name)}/list.rnk`] = new Uint8Array(
      await file.blob.arrayBuffer(),
    );
  return new Blob([zipSync(entries, { level: 0 })]);
}

export async function unpackLists(work: Work, kept: Blob): Promise<RankFile[]> {
  const { files } = await expand(work, { name: 'The project’s ranked lists', blob: kept });
  const lists: RankFile[] = [];
  for (const { name, blob } of files) {
    const given = decodeURIComponent(name.split('/').at(-2) ?? name);
    lists.push(await readRankFile(work, { name: given, blob }));
  }
  return lists;
}
