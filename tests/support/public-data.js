import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const DATA_FOLDER =
  process.env.EIGENPATH_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

/** A file of public data that may not be redistributed, so lies outside the project. */
export function publicData(path) {
  if (!existsSync(DATA_FOLDER))
    throw new Error(`${DATA_FOLDER} is missing; EIGENPATH_DATA can name another folder.`);
  return join(DATA_FOLDER, path);
}
