// Makes libraries of public data with the command, and searches them.
import { mkdtempSync, openAsBlob, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, expect } from 'vitest';
import { readLibrary } from '../../frontend/analysis/library/file.ts';
import { Searcher } from '../../frontend/analysis/library/search.ts';
import { DEFAULT_SEARCH } from '../../frontend/settings/search.ts';
import { eigenpath } from './command.js';
import { startWork } from './engine.js';
import { publicData } from './public-data.js';

export const work = startWork(1);
const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
afterAll(() => rmSync(folder, { recursive: true }));

export const unzipped = (path) => gunzipSync(readFileSync(publicData(path))).toString();
export const percent = (flags) => (100 * flags.filter(Boolean).length) / flags.length;

export function written(name, rows) {
  writeFileSync(join(folder, name), rows.map((row) => `${row.join('\t')}\n`).join(''));
  return join(folder, name);
}

export async function signatures(study, ...args) {
  const out = join(folder, study);
  const flags = ['--study', study, '--cluster', 'none', '--out', out];
  const { status, stderr } = await eigenpath('signatures', ...args, ...flags);
  expect(status, stderr).toBe(0);
  return readLibrary(work, { name: study, blob: await openAsBlob(join(out, 'signatures.eplib')) });
}

export async function searchAll(library, from, queries, options) {
  const searcher = new Searcher(library);
  const all = [];
  for (const entry of queries) {
    const usual = { ...DEFAULT_SEARCH, top: 1, seed: 1 };
    all.push(await searcher.search(work, { from, entry }, { ...usual, ...options }));
  }
  searcher.close();
  return all;
}
