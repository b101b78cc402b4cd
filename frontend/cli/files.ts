import { existsSync, openAsBlob } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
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

/** The real path of every file that this command has opened. */
const inputs = new Set<string>();

async function openInput(path: string): Promise<InputFile> {
  inputs.add(await realpath(path).catch(() => path));
  return { name: path, blob: await openAsBlob(path) };
}

async function isInput(path: string): Promise<boolean> {
  return inputs.has(await realpath(path).catch(() => ''));
}

/** A file or, for a folder, the files of data in it and below it. */
export async function openFiles(path: string): Promise<InputFile[]> {
  const files: InputFile[] = [];
  try {
    const found = await stat(path);
    if (found.isFile()) return [await openInput(path)];
    // A pipe can be read only once.
    if (!found.isDirectory()) return [{ name: path, blob: new Blob([await readFile(path)]) }];
    for (const entry of (await readdir(path, { recursive: true })).filter(isData).sort(byName)) {
      const name = join(path, entry);
      if ((await stat(name)).isFile()) files.push(await openInput(name));
    }
  } catch (error) {
    throw new InputError(`${path} cannot be opened: ${reason(error)}. Check the path.`);
  }
  if (files.length === 0)
    throw new InputError(`${path} is a folder with no tables in it. Check the path.`);
  return files;
}

/** How the tables that only some runs write begin. */
const OWN_HEADER = /^(set\t|node\tname\tparent\t|#gene\tmetric\n)/;

/** Not a user's own `contrasts.tsv` or `tree.nwk`. A tree is known by the table of its nodes. */
async function isLeftOver(path: string): Promise<boolean> {
  const table = path.replace(/tree\.nwk$/, 'nodes.tsv');
  if (!existsSync(table) || (await isInput(path))) return false;
  const header = table.endsWith('jaccard.tsv') ? /^sample\t/ : OWN_HEADER;
  return header.test(await (await openAsBlob(table)).slice(0, 20).text());
}

/** `stale` names outputs that an earlier run may have left and that would now mislead. */
export async function writeOutputs(
  folder: string,
  outputs: Outputs,
  stale: string[],
): Promise<void> {
  // A merged library is meant to take the place of the one that it adds to.
  for (const name of Object.keys(outputs).filter((name) => name !== 'library.eplib')) {
    if (await isInput(join(folder, name)))
      throw new InputError(
        `${join(folder, name)} is an input, and a result of that name would replace it. Choose another --out.`,
      );
  }
  try {
    await mkdir(folder, { recursive: true });
    const leftOver: string[] = [];
    for (const name of stale) if (await isLeftOver(join(folder, name))) leftOver.push(name);
    for (const name of leftOver) await rm(join(folder, name), { force: true });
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
