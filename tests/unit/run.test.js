// `eigenpath run`, on projects with several studies and with analyses half set up.
import { existsSync, mkdtempSync, openAsBlob, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { writeProject } from '../../frontend/project/write.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSources } from '../../frontend/study/read/formats.ts';
import { eigenpath } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { compare } from '../support/studies.js';

const work = startWork(1);
const ASKED = { question: compare('group', 'treated', 'control') };
const UNANSWERABLE = { question: compare('group', 'treated', 'nobody') };

/** Saves a study of the same files for each patch of the settings, and reruns them. */
async function run(patches, saved = {}) {
  const files = await Promise.all(
    ['expression.tsv', 'samples.tsv', 'sets.gmt'].map(async (name) => ({
      name,
      blob: await openAsBlob(new URL(`../inputs/clean/${name}`, import.meta.url)),
    })),
  );
  const { sources } = await readSources(work, files);
  const studies = patches.map((patch, i) => ({
    name: `study ${i}`,
    loaded: sources.map((source) => ({ source, origin: 'file' })),
    settings: { ...DEFAULT_SETTINGS, permutations: 100, ...patch },
  }));
  const project = { studies, current: 0, view: 'results', findings: null, kept: {}, ...saved };
  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [file, out] = ['saved.eigenpath', 'out'].map((name) => join(folder, name));
  writeFileSync(file, new Uint8Array(await (await writeProject(work, project)).arrayBuffer()));
  const result = await eigenpath('run', file, '--workers', '1', '--out', out);
  return { ...result, files: existsSync(out) ? readdirSync(out, { recursive: true }) : [] };
}

it('answers the question of a study that also gives signatures, and is not the one shown', async () => {
  const ratios = { kind: 'groups', column: 'group', control: 'control', paired: false };
  const signature = { ...DEFAULT_SETTINGS.signature, ratios };
  const { files } = await run([{}, { ...ASKED, signature }]);
  expect(files).toContain(join('study-2', 'tests.tsv'));
  expect(files).toContain(join('signatures', 'sbef.tsv'));
});

it('writes the other results when one study cannot be run, and says why not', async () => {
  const { status, stdout, files } = await run([ASKED, UNANSWERABLE]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/study-2: Not run\. .*nobody/)]);
  expect(files).toContain(join('study-1', 'tests.tsv'));
});

it.each([
  ['nothing can be run', [UNANSWERABLE], {}],
  ['a study that was saved with results gives none', [UNANSWERABLE, ASKED], { findings: '1' }],
])('refuses when %s', async (_, patches, saved) => {
  const { status, stderr, files } = await run(patches, saved);
  expect([status, files]).toEqual([2, []]);
  expect(stderr).toMatch(/nobody[^]*Open the project in the page/);
});

it('compares the methods that were chosen', async () => {
  const { files } = await run([{ ...ASKED, methods: ['plage', 'zscore'] }]);
  expect(files).toContain(join('compare', 'methods.tsv'));
});
