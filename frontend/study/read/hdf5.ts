import { wrap, type Remote } from 'comlink';
import { InputError } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { checkUnpacked, LIMITS } from '../limits.ts';
import type { InputFile } from '../source.ts';
import type { Hdf5File } from './hdf5-file.ts';

export type Hdf5 = Remote<Hdf5File> | Hdf5File;

/** Runs `read` on the open file: in the page through a worker, and in Node.js on this thread. */
export async function withHdf5<T>(
  work: Work,
  file: InputFile,
  read: (hdf5: Hdf5) => Promise<T>,
): Promise<T> {
  const run = async (hdf5: Hdf5) => {
    try {
      await hdf5.open(file.blob);
      return await read(hdf5);
    } catch (error) {
      work.signal?.throwIfAborted();
      if (error instanceof InputError) throw error;
      const why = /filter|plugin/i.test(String(error))
        ? 'is compressed in a way that cannot be read here. Write it again with gzip compression, or none.'
        : 'is a damaged or incomplete HDF5 file. Save or download it again.';
      throw new InputError(`${file.name} ${why}`);
    }
  };

  if (import.meta.env.SSR) {
    checkUnpacked(file.name, file.blob.size, LIMITS.unpackedBytes);
    const hdf5 = new (await import('./hdf5-file.ts')).Hdf5File();
    return run(hdf5).finally(() => hdf5.close());
  }
  // A worker started from a blob inherits the page's security policy.
  const worker = new (await import('./hdf5-worker.ts?worker&inline')).default();
  const done = new AbortController();
  return new Promise<T>((resolve, reject) => {
    work.signal?.addEventListener('abort', () => reject(work.signal?.reason as Error), done);
    worker.onerror = (event) =>
      reject(new Error(`${file.name} could not be read: ${event.message}`));
    run(wrap<Hdf5File>(worker)).then(resolve, reject);
  }).finally(() => {
    done.abort();
    worker.terminate();
  });
}
