import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { eigenpath, parseTsv } from './command.js';

export function modelFixture(name) {
  return fileURLToPath(new URL(`../fixtures/model/${name}`, import.meta.url));
}

/** A folder for one test file's inputs and outputs. Call it outside any test. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return {
    /** Writes rows of cells, and returns the file's path. */
    write(name, rows) {
      writeFileSync(join(folder, name), rows.map((cells) => `${cells.join('\t')}\n`).join(''));
      return join(folder, name);
    },
    /** Runs a command, and returns what it printed and each table that it wrote. */
    async run(...args) {
      const out = mkdtempSync(join(folder, 'out-'));
      const printed = await eigenpath(...args, '--out', out);
      const tables = readdirSync(out, { recursive: true })
        .filter((name) => name.endsWith('.tsv'))
        .map((name) => [name.slice(0, -4), parseTsv(readFileSync(join(out, name), 'utf8'))]);
      return { ...printed, ...Object.fromEntries(tables), model: join(out, 'model.epmodel') };
    },
  };
}
