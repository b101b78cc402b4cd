// The copy of the user's library in the browser. The database exists only once they have asked.
import { deleteDB, openDB, type DBSchema, type IDBPDatabase } from 'idb';

const NAME = 'eigenpath-library';

export interface Stored {
  /** Differs after every write. */
  revision: string;
  file: Blob;
}

interface Schema extends DBSchema {
  library: { key: 'own'; value: Stored };
}

/** It is open for one step only, so that it never stands in the way of being erased. */
async function withDatabase<T>(step: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>(NAME, 1, {
    upgrade: (created) => created.createObjectStore('library'),
  });
  try {
    return await step(database);
  } finally {
    database.close();
  }
}

export async function readStored(): Promise<Stored | undefined> {
  // A browser that forbids storage has nothing stored.
  const databases = await indexedDB.databases().catch(() => []);
  if (!databases.some(({ name }) => name === NAME)) return undefined;
  return withDatabase((database) => database.get('library', 'own'));
}

/** Returns the new revision, or undefined if another tab has written since `expected` was read. */
export function store(file: Blob, expected: string | undefined): Promise<string | undefined> {
  return withDatabase(async (database) => {
    const transaction = database.transaction('library', 'readwrite', { durability: 'strict' });
    const replace = async () => {
      if ((await transaction.store.get('own'))?.revision !== expected) return undefined;
      const revision = crypto.getRandomValues(new Uint32Array(4)).join('-');
      await transaction.store.put({ revision, file }, 'own');
      return revision;
    };
    return (await Promise.all([replace(), transaction.done]))[0];
  });
}

export function eraseStored(): Promise<void> {
  return deleteDB(NAME);
}
