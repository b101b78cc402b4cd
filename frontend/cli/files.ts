import { createWriteStream, openAsBlob } from 'node:fs';
import { mkdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { InputError } from '../messages.ts';
import type { InputFile } from '../study/source.ts';

/** The built site lies beside the built command. */
export const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url));

export function assets(file: string): Promise<Blob> {
  return openAsBlob(join(SITE, 'data', file));
}

function reason(error: unknown): string {
  return (error as Error).message.replace(/^\w+: |, .*$/g, '');
}

export async function openFile(path: string): Promise<InputFile> {
  try {
    // A pipe can be read only once.
    const blob = (await stat(path)).isFile()
      ? await openAsBlob(path)
      : new Blob([await readFile(path)]);
    return { name: path, blob };
  } catch (error) {
    throw new InputError(`${path} cannot be opened: ${reason(error)}. Check the path.`);
  }
}

/** `stale` names outputs that an earlier run may have left and that would now mislead. */
export async function writeOutputs(
  folder: string,
  outputs: Record<string, () => Iterable<string>>,
  stale: string[],
): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    for (const name of stale) await rm(join(folder, name), { force: true });
    for (const [name, lines] of Object.entries(outputs)) {
      await pipeline(lines(), createWriteStream(join(folder, name), { highWaterMark: 2 ** 20 }));
    }
  } catch (error) {
    throw new InputError(`${folder} cannot be written: ${reason(error)}. Choose another --out.`);
  }
}
