import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/eigenpath.js', import.meta.url));

/** A TSV file's rows as objects, with numbers as numbers. */
export function parseTsv(text) {
  const [names, ...rows] = text
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  const parse = (cell, j) => (j === 0 || Number.isNaN(Number(cell)) ? cell : Number(cell));
  return rows.map((cells) =>
    Object.fromEntries(cells.map((cell, j) => [names[j], parse(cell, j)])),
  );
}

export function eigenpath(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [COMMAND, ...args], (error, stdout, stderr) => {
      resolve({ status: error ? error.code : 0, stdout, stderr });
    });
  });
}

/** Runs `eigenpath activity`, and returns what it printed and wrote. */
export async function activity(...args) {
  const out = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  const result = await eigenpath('activity', ...args, '--out', out);
  const read = (name) =>
    existsSync(join(out, name)) ? readFileSync(join(out, name), 'utf8') : undefined;
  const table = (name) => read(`${name}.tsv`) && parseTsv(read(`${name}.tsv`));
  const files = {
    tests: table('tests'),
    scores: table('scores'),
    weights: table('weights'),
    notes: read('notes.txt'),
    newick: read('tree.nwk'),
    nodes: table('nodes'),
  };
  rmSync(out, { recursive: true });
  return { ...result, ...files };
}
