// The one project that the user may ask this browser to keep.
import { deleteDB, openDB } from 'idb';
import { create } from 'zustand';
import { InputError } from '../../messages.ts';
import { eraseKeptLibrary } from '../library/own.ts';

/** Every database of the page's has this prefix; other sites on the same host have others. */
const PREFIX = 'eigenpath-';
const [NAME, STORE] = [`${PREFIX}project`, 'project'];

export interface Kept {
  blob: Blob;
  saved: Date;
}

export const useKept = create<{ kept: Kept | null }>(() => ({ kept: null }));

async function databases(): Promise<string[]> {
  const all = await indexedDB.databases();
  return all.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name : []));
}

function open() {
  return openDB(NAME, 1, { upgrade: (database) => database.createObjectStore(STORE) });
}

/** Opening a database would create it, so this looks first. */
export async function findKept(): Promise<void> {
  if (!(await databases()).includes(NAME)) return;
  const database = await open();
  useKept.setState({ kept: ((await database.get(STORE, 1)) as Kept | undefined) ?? null });
  database.close();
}

export async function keep(blob: Blob): Promise<void> {
  const kept = { blob, saved: new Date() };
  try {
    const database = await open();
    await database.put(STORE, kept, 1).finally(() => database.close());
  } catch {
    throw new InputError(
      'This browser could not keep the project: its storage is full or switched off. Your work is still open; save it as a project file.',
    );
  }
  useKept.setState({ kept });
}

export async function eraseEverything(): Promise<void> {
  await eraseKeptLibrary();
  await Promise.all((await databases()).map((name) => deleteDB(name)));
  useKept.setState({ kept: null });
}
