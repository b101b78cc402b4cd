import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eigenpath, parseTsv } from './command.js';

export const tsv = (rows) => rows.map((cells) => `${cells.join('\t')}\n`).join('');

/**
 * Runs `eigenpath signatures`. An argument that is a key of `files` becomes a file with that text.
 * Returns what was printed, and each output by its name, a table as its rows.
 */
export async function signatures(args, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const out = join(folder, 'out');
    const words = args.map((word) => (word in files ? join(folder, word) : word));
    const result = await eigenpath('signatures', '--out', out, ...words);
    for (const name of result.status === 0 ? readdirSync(out) : []) {
      const bytes = readFileSync(join(out, name));
      if (name.endsWith('.tsv')) result[name] = parseTsv(bytes.toString());
      else result[name] = name.endsWith('.eplib') ? bytes : bytes.toString();
    }
    return result;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
