import { readLibraries } from '../analysis/library/file.ts';
import type { Merged } from '../analysis/library/library.ts';
import { InputError } from '../messages.ts';
import type { InputFile } from '../study/source.ts';
import type { Work } from '../work.ts';
import { openFiles } from './files.ts';

/** These files, and the .eplib files in and below these folders, as one library. */
export async function openLibraries(work: Work, paths: readonly string[]): Promise<Merged> {
  const files: InputFile[] = [];
  for (const path of paths) {
    const found = (await openFiles(path)).filter(
      ({ name }) => name === path || /\.eplib$/i.test(name),
    );
    if (found.length === 0)
      throw new InputError(`${path} is a folder with no .eplib files in it. Check the path.`);
    files.push(...found);
  }
  return readLibraries(work, files);
}
