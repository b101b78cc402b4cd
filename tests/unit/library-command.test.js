import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { eigenpath, parseTsv } from '../support/command.js';

const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
afterAll(() => rmSync(folder, { recursive: true }));

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const at = (...path) => join(folder, ...path);
const tableAt = (...path) => parseTsv(readFileSync(at(...path), 'utf8'));
const COHORTS = ['GSE59635', 'GSE59654'];

async function succeed(...args) {
  const { status, stdout, stderr } = await eigenpath(...args);
  expect(status, stderr).toBe(0);
  return stdout;
}

const study = (series) => [
  ...['--expression', inProject(`frontend/public/data/${series}-expression.tsv.gzip`)],
  ...['--samples', inProject(`frontend/public/data/${series}-samples.tsv`)],
  ...['--compare', 'visit:day 7:before', '--pair', 'subject'],
];
const sign = (out, ...args) =>
  succeed('signatures', '--sets', 'hallmark', '--cluster', 'none', '--out', out, ...args);

beforeAll(async () => {
  for (const series of COHORTS) await sign(at('studies', series), ...study(series));
}, 120_000);

it('merges the files of separate runs into the very file of one run', async () => {
  await sign(at('together'), '--genes', 'own', ...study(COHORTS[1]), '--', ...study(COHORTS[0]));
  const said = await succeed('library', 'merge', at('studies'), '--out', at('merged'));
  expect(said).toContain('19 signatures from 2 studies');
  expect(readFileSync(at('merged', 'library.eplib'))).toEqual(
    readFileSync(at('together', 'signatures.eplib')),
  );
});

it('lists a library, without the studies that are named', async () => {
  await succeed('library', 'list', at('studies'), '--without', COHORTS[1], '--out', at('list'));
  expect(tableAt('list', 'library.tsv').map((row) => row.study)).toEqual(Array(8).fill(COHORTS[0]));
});

it('clusters the signatures of several studies', async () => {
  const flags = ['--values', 'fingerprint', '--bootstrap', '20', '--out', at('tree')];
  await succeed('library', 'cluster', at('studies'), ...flags);
  expect(readFileSync(at('tree', 'tree.nwk'), 'utf8').match(/GSE596\d\d: SUB\d+/g)).toHaveLength(
    19,
  );
});

it('ranks the matches of every query, itself first unless it is left out', async () => {
  const query = ['--query', at('studies', COHORTS[0], 'signatures.eplib')];
  const search = (...args) => succeed('search', '--library', at('studies'), ...query, ...args);
  await search('--top', '3', '--out', at('found'));
  const called = tableAt('studies', COHORTS[0], 'signatures.tsv').length;
  const best = tableAt('found', 'matches.tsv').filter(({ similarity }) => similarity > 0.999);
  expect(best.length).toBeGreaterThan(called / 2);
  for (const row of best) expect(row).toMatchObject({ match: row.query, rank: 1, shared: 50 });

  await search('--exclude', 'study', '--out', at('found'));
  for (const name of ['matches.tsv', 'opposites.tsv'])
    expect(new Set(tableAt('found', name).map((row) => row.study))).toEqual(new Set([COHORTS[1]]));
});

it.each([
  [['--query', inProject('tests/fixtures/library-1.eplib')], /share too few pathways/],
  [['--query', inProject('package.json')], /not a signature library/],
  [['--query', at('studies'), '--sample', 'nobody'], /has no signature “nobody”/],
])('refuses a search with %s', async (args, message) => {
  const result = await eigenpath('search', '--library', at('studies'), ...args, '--out', at('no'));
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
