import { mkdtempSync, openAsBlob, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { piecesOf } from '../../frontend/analysis/outputs.ts';
import { outputsOf } from '../../frontend/analysis/tables.ts';
import { COLLECTIONS, readShipped } from '../../frontend/catalogue.ts';
import { readProject } from '../../frontend/project/read.ts';
import { writeProject } from '../../frontend/project/write.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSources } from '../../frontend/study/read/formats.ts';
import { eigenpath, parseTsv } from '../support/command.js';
import { fileOf, startWork } from '../support/engine.js';
import { compare } from '../support/studies.js';

const work = startWork(1);
const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const CASES = parseTsv(readFileSync(path('inputs/cases.tsv'), 'utf8'));
const CLEAN = ['expression.tsv', 'samples.tsv', 'sets.gmt'].map((name) => `inputs/clean/${name}`);

async function studyOf(files, column = 'group') {
  const open = async (name) =>
    name.blob ? name : { name: basename(name), blob: await openAsBlob(path(name)) };
  const { sources, errors } = await readSources(work, await Promise.all(files.map(open)));
  const settings = {
    ...DEFAULT_SETTINGS,
    question: compare(column, 'treated', 'control'),
    permutations: 200,
  };
  const loaded = sources.map((source) => ({ source, origin: 'file' }));
  return { name: 'study', loaded, settings, errors };
}

/** Every output as text, or the refusal. */
function outcomeOf({ loaded, settings }) {
  const sources = loaded.map(({ source }) => source);
  return new Analyser().run(work, sources, settings).then(
    (result) => Object.values(outputsOf(result)).map((output) => [...piecesOf(output)].join('')),
    (error) => error.message,
  );
}

function save(...studies) {
  return writeProject(work, { studies, current: 0, view: 'results', findings: null, kept: {} });
}

const reopen = (content) => readProject(work, fileOf('saved.eigenpath', content));

describe('a project', () => {
  it('reopens every readable input to the same outputs and notes', async () => {
    let compared = 0;
    for (const row of CASES) {
      const files = [...new Set([row.expression, row.samples, row.sets])].map(
        (name) => `inputs/${name}`,
      );
      const study = await studyOf(files, row.samples.endsWith('.cls') ? 'class' : 'group');
      if (study.errors.length > 0) continue;
      const { studies } = await reopen(await save(study));
      expect(await outcomeOf(studies[0]), row.expression).toEqual(await outcomeOf(study));
      compared++;
    }
    expect(compared).toBeGreaterThan(35);
  });

  it('keeps both sheets of one workbook, stored once', async () => {
    const study = await studyOf(['fixtures/formats/study.xlsx']);
    const file = await save(study);
    const { studies } = await reopen(file);
    const contents = ({ loaded }) =>
      loaded.map(({ source }) => [
        source.role,
        source.parts.chosen,
        source.sheet,
        source.expression?.rows,
      ]);
    expect(study.loaded).toHaveLength(2);
    expect(contents(studies[0])).toEqual(contents(study));
    expect(Object.keys(unzipSync(new Uint8Array(await file.arrayBuffer())))).toHaveLength(2);
  });

  it('keeps a MatrixMarket file with its lists', async () => {
    const study = await studyOf([
      fileOf(
        'matrix.mtx',
        '%%MatrixMarket matrix coordinate integer general\n2 2 2\n1 1 3\n2 2 4\n',
      ),
      fileOf('genes.tsv', 'ENSG00000115415\tSTAT1\nENSG00000157601\tMX1\n'),
      fileOf('barcodes.tsv', 'AAAC-1\nAAAG-1\n'),
    ]);
    const { studies } = await reopen(await save(study));
    expect(studies[0].loaded[0].source.cells.names).toEqual(['AAAC-1', 'AAAG-1']);
  });

  it('keeps typed groups and built-in sets as they were used, shared between studies', async () => {
    const columns = [{ name: 'sample', cells: ['a', 'b'] }];
    const sheet = { by: 'name', columns };
    const typed = {
      file: fileOf('Typed groups', ''),
      format: 'Typed',
      role: 'samples',
      sheet,
      notes: [],
    };
    const sets = { source: await readShipped(work, COLLECTIONS[0]), origin: 'collection' };
    const study = (name, ...loaded) => ({ name, settings: DEFAULT_SETTINGS, loaded });
    const file = await save(
      study('one', { source: typed, origin: 'typed' }, sets),
      study('two', sets),
    );

    const assets = () => Promise.reject(new Error('A later release may ship other sets.'));
    const { studies } = await readProject({ ...work, assets }, fileOf('p', file));
    expect(studies[0].loaded[0].source.sheet).toEqual(sheet);
    expect(studies[0].loaded[1].source.sets).toEqual(sets.source.sets);
    expect(studies[1].loaded[0].source).toBe(studies[0].loaded[1].source);
  });
});

describe('a project that cannot be opened', () => {
  const saved = async () => new Uint8Array(await (await save(await studyOf(CLEAN))).arrayBuffer());

  async function edited(change) {
    const entries = unzipSync(await saved());
    const manifest = JSON.parse(strFromU8(entries['project.json']));
    change(manifest, entries);
    return zipSync({ ...entries, 'project.json': strToU8(JSON.stringify(manifest)) });
  }

  it.each([
    [/newer Eigenpath \(project format 99/, (manifest) => (manifest.version = 99)],
    [/studies\.0\.settings\.seed is not valid/, ({ studies }) => (studies[0].settings.seed = -1)],
    [/an input is missing/, ({ studies }) => studies[0].inputs.push(7)],
    [/a study is missing/, (manifest) => (manifest.current = 1)],
    [/expression\.tsv is missing/, ({ inputs }, entries) => delete entries[inputs[0].entry]],
  ])('says %s', async (message, change) => {
    await expect(reopen(await edited(change))).rejects.toThrow(message);
  });

  it('is noticed when cut short, altered or something else', async () => {
    const bytes = await saved();
    const altered = bytes.with(300, bytes[300] ^ 1);
    for (const content of [bytes.subarray(0, bytes.length - 40), altered, 'gene\ta\n', ''])
      await expect(reopen(content)).rejects.toThrow(/saved\.eigenpath is a damaged project file/);
  });
});

it('reruns a project of format 1 to the numbers that it was saved with', async () => {
  const out = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const { status, stdout, stderr } = await eigenpath(
    'run',
    path('fixtures/project-1.eigenpath'),
    '--out',
    out,
  );
  expect(status, stderr).toBe(0);
  expect(stdout).not.toContain('These numbers differ');
  const table = (file) => parseTsv(readFileSync(file, 'utf8'));
  expect(table(join(out, 'tests.tsv'))).toMatchObject(table(path('fixtures/project-1-tests.tsv')));
  expect(table(join(out, 'signatures/pef.tsv'))).toEqual(table(path('fixtures/project-1-pef.tsv')));

  const { kept } = await reopen(readFileSync(path('fixtures/project-1.eigenpath')));
  expect(Object.keys(kept)).toEqual(['library']);
});
