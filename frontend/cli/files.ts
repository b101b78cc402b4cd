import { openAsBlob } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { byName } from '../collections.ts';
import { piecesOf, unchanged, type Outputs } from '../analysis/outputs.ts';
import { InputError } from '../messages.ts';
import { isData } from '../study/read/containers.ts';
import type { InputFile } from '../study/source.ts';

/** The built site lies beside the built command. */
export const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url));

export function assets(file: string): Promise<Blob> {
  return openAsBlob(join(SITE, 'data', file));
}

function reason(error: unknown): string {
  return (error as Error).message.replace(/^\w+: |, .*$/g, '');
}

/** A file or, for a folder, the files of data in it and below it. */
export async function openFiles(path: string): Promise<InputFile[]> {
  const files: InputFile[] = [];
  try {
    const found = await stat(path);
    // A pipe can be read only once.
    if (!found.isDirectory())
      return [
        {
          name: path,
          blob: found.isFile() ? await openAsBlob(path) : new Blob([await readFile(path)]),
        },
      ];
    for (const entry of (await readdir(path, { recursive: true })).filter(isData).sort(byName)) {
      const name = join(path, entry);
      if ((await stat(name)).isFile()) files.push({ name, blob: await openAsBlob(name) });
    }
  } catch (error) {
    throw new InputError(`${path} cannot be opened: ${reason(error)}. Check the path.`);
  }
  if (files.length === 0)
    throw new InputError(`${path} is a folder with no tables in it. Check the path.`);
  return files;
}

/** `stale` names outputs that an earlier run may have left and that would now mislead. */
export async function writeOutputs(
  folder: string,
  outputs: Outputs,
  stale: string[],
): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    for (const name of stale) await rm(join(folder, name), { force: true });
    for (const [name, output] of Object.entries(outputs)) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(
        join(folder, name),
        output.kind === 'binary'
          ? new Uint8Array(await (await output.blob(unchanged)).arrayBuffer())
          : piecesOf(output),
      );
    }
  } catch (error) {
    throw new InputError(`${folder} cannot be written: ${reason(error)}. Choose another --out.`);
  }
}
