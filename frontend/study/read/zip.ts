import { InputError, whole } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { LIMITS } from '../limits.ts';
import type { InputFile } from '../source.ts';

export interface ZipEntry {
  path: string;
  /** Unpacked, as the directory declares it. More than this is never produced. */
  size: number;
  blob: () => Promise<Blob>;
  /** Gives the unpacked bytes to `take`, a chunk at a time. */
  stream: (take: (chunk: Uint8Array) => Promise<void>) => Promise<void>;
}

/** The files of a zip archive, from its directory alone. */
export async function listZip(work: Work, { name, blob }: InputFile): Promise<ZipEntry[]> {
  const { BlobReader, BlobWriter, ZipReader } =
    await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const explain = (error: unknown): never => {
    work.signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${name} is a damaged or incomplete zip file or workbook. Save or download it again.`,
    );
  };
  // Some writers of workbooks give an entry two headers that disagree. The checksum still holds.
  const options = {
    useWebWorkers: false,
    checkSignature: true,
    checkLocalDirectory: false,
    signal: work.signal,
  };
  const entries: ZipEntry[] = [];
  try {
    for await (const entry of new ZipReader(new BlobReader(blob)).getEntriesGenerator()) {
      if (entry.directory) continue;
      if (entry.encrypted)
        throw new InputError(`${name} is protected by a password. Unpack it first.`);
      if (entries.length === LIMITS.zipEntries) {
        throw new InputError(
          `${name} holds more than the limit of ${whole(LIMITS.zipEntries)} files. Unpack it, and add the ones that you need.`,
        );
      }
      entries.push({
        path: entry.filename,
        size: entry.uncompressedSize,
        blob: () => entry.getData<Blob>(new BlobWriter(), options).catch(explain),
        async stream(write) {
          await entry.getData(new WritableStream({ write }), options).catch(explain);
        },
      });
    }
  } catch (error) {
    explain(error);
  }
  return entries;
}
