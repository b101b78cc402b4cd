// Whether a search finds the same biology. The default measure was chosen on the yeast compendium,
// and was fixed before it met the human library.
import { mkdtempSync, openAsBlob, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { readLibrary } from '../../frontend/analysis/library/file.ts';
import { mergeLibraries } from '../../frontend/analysis/library/library.ts';
import { Searcher } from '../../frontend/analysis/library/search.ts';
import { MEASURES } from '../../frontend/settings/search.ts';
import { eigenpath, parseTsv } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { publicData } from '../support/public-data.js';
import { gaussians } from '../support/simulate.js';

const work = startWork(1);
const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
afterAll(() => rmSync(folder, { recursive: true }));

const shipped = (name) => new URL(`../../frontend/public/data/${name}`, import.meta.url).pathname;
const unzipped = (path) => gunzipSync(readFileSync(publicData(path))).toString();
const percent = (flags) => (100 * flags.filter(Boolean).length) / flags.length;

function written(name, rows) {
  writeFileSync(join(folder, name), rows.map((row) => `${row.join('\t')}\n`).join(''));
  return join(folder, name);
}

async function signatures(study, ...args) {
  const out = join(folder, study);
  const flags = ['--study', study, '--cluster', 'none', '--out', out];
  const { status, stderr } = await eigenpath('signatures', ...args, ...flags);
  expect(status, stderr).toBe(0);
  return readLibrary(work, { name: study, blob: await openAsBlob(join(out, 'signatures.eplib')) });
}

async function searchAll(library, from, queries, options) {
  const searcher = new Searcher(library);
  const all = [];
  for (const entry of queries) {
    const usual = { measure: 'balanced', top: 1, exclude: 'self', seed: 1 };
    all.push(await searcher.search(work, { from, entry }, { ...usual, ...options }));
  }
  searcher.close();
  return all;
}

describe('the yeast compendium', async () => {
  const RATIOS = 'yeast/gasch2000_stress_log2ratio.tsv.gz';
  const sets = ['kegg', 'goslim_bp', 'wikipathways_2026-08'].flatMap((name) => [
    '--sets',
    publicData(`yeast/yeast_${name}_orf.gmt`),
  ]);
  const library = await signatures(
    ...['yeast', '--expression', publicData(RATIOS), '--ratios', ...sets],
    ...['--samples', publicData('yeast/gasch2000_samples.tsv'), '--condition', 'trt'],
  );
  const { entries } = library;
  const isRight = ({ query, similar }) => similar[0]?.entry.condition === query.entry.condition;

  it('has a top hit of the same treatment for at least 70% of its columns', async () => {
    const right = {};
    for (const measure of MEASURES)
      right[measure] = percent(
        (await searchAll(library, library, entries, { measure })).map(isRight),
      );
    console.table(right);
    expect(entries).toHaveLength(173);
    expect(right.balanced).toBeGreaterThanOrEqual(70);
    // NumPy gives 61, 39, 39 and 31, but lets two empty signatures match.
    for (const [measure, expected] of Object.entries({
      fingerprint: 61,
      pef: 39,
      jaccard: 39,
      euclidean: 31,
    }))
      expect(Math.abs(right[measure] - expected), measure).toBeLessThan(5);
  });

  it('does so too when the library has never seen the query', async () => {
    const flags = [];
    for (const entry of entries) {
      const others = { ...library, entries: entries.filter((each) => each !== entry) };
      flags.push(...(await searchAll(others, library, [entry])).map(isRight));
    }
    console.log(`Left out of the library: ${percent(flags).toFixed(1)}%`);
    expect(percent(flags)).toBeGreaterThanOrEqual(70);
  });

  it('gives calibrated p-values for its own columns with their genes shuffled', async () => {
    const [header, ...rows] = unzipped(RATIOS)
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'));
    const draw = gaussians(1);
    const columns = header.slice(1).map((_, j) =>
      rows
        .map((row) => [draw(), row[j + 1]])
        .sort(([a], [b]) => a - b)
        .map(([, cell]) => cell),
    );
    const shuffled = rows.map(([gene], i) => [gene, ...columns.map((column) => column[i])]);
    const file = written('shuffled.tsv', [header, ...shuffled]);
    const from = await signatures('shuffled', '--expression', file, '--ratios', ...sets);
    for (const measure of ['balanced', 'fingerprint']) {
      const all = await searchAll(library, from, from.entries, { measure, top: 173 });
      const matches = all.map(({ similar, opposite }) => [...similar, ...opposite]);
      const below = (level) => percent(matches.flat().map(({ p }) => p < level));
      const anyHit = percent(matches.map((list) => list.some(({ pAdjusted }) => pAdjusted < 0.05)));
      console.log(measure, { 'p < 0.05': below(0.05), 'p < 0.01': below(0.01), anyHit });
      expect(below(0.05)).toBeGreaterThan(3);
      expect(below(0.05)).toBeLessThan(7);
      expect(below(0.01)).toBeLessThan(2);
      expect(anyHit).toBeLessThan(9);
    }
  });
});

/** Each experiment's library, and the names of the signatures of an interferon response. */
async function humanStudies(collections) {
  const make = (study, expression, sheet, ...args) =>
    signatures(
      study,
      '--expression',
      expression,
      '--samples',
      sheet,
      '--sets',
      ...collections,
      ...args,
    );
  const samplesOf = (path) => unzipped(path).split('\n', 1)[0].split('\t').slice(1);
  const sheetOf = (name, samples, describe) =>
    written(name, [
      ['sample', 'group', 'unit'],
      ...samples.map((each) => [each, ...describe(each)]),
    ]);

  const VIRUS = 'paired/virus/GSE147507_RawReadCounts.tsv.gz';
  const experimentOf = (sample) => /^(SARS004|CoV002|svRNA184|3_9)/.exec(sample)[0];
  const virusSheet = sheetOf('virus.tsv', samplesOf(VIRUS), (sample) => [
    sample.includes('mock') ? 'mock' : 'infected',
    experimentOf(sample),
  ]);
  const BREAST = 'paired/breast/GSE16873_breast_log2.tsv.gz';
  const breastSheet = sheetOf('breast.tsv', samplesOf(BREAST), (sample) => sample.split('_'));
  const fluSheet = shipped('influenza-samples.tsv');

  const virus = await make(
    'virus',
    publicData(VIRUS),
    virusSheet,
    '--controls',
    'group=mock',
    '--within',
    'unit',
  );
  const experiments = virus.entries.map((entry) => ({
    ...entry,
    study: experimentOf(entry.sample),
  }));
  const { library } = await mergeLibraries(work, [
    { ...virus, entries: experiments },
    await make(
      'breast',
      publicData(BREAST),
      breastSheet,
      '--controls',
      'group=HN',
      '--pair',
      'unit',
    ),
    await make(
      'airway',
      publicData('paired/airway/airway_rawcounts.csv.gz'),
      publicData('paired/airway/airway_metadata.csv'),
      ...['--controls', 'dex=control', '--pair', 'celltype'],
    ),
    await make(
      'smoking',
      publicData('smoking/GSE994_series_matrix.txt.gz'),
      publicData('smoking/GSE994_samples.tsv'),
      ...['--annotation', publicData('genesets/HG_U133A.chip.gz'), '--controls', 'smoking=never'],
    ),
    await make(
      ...['influenza', shipped('influenza-expression.tsv.gzip'), fluSheet],
      ...['--controls', 'hours=0', '--pair', 'subject'],
    ),
  ]);
  const ill = parseTsv(readFileSync(fluSheet, 'utf8')).filter(
    ({ condition, hours }) => condition === 'symptomatic' && hours >= 45,
  );
  const infected = experiments.filter(({ study }) => study !== '3_9');
  return { library, interferon: new Set([...ill, ...infected].map(({ sample }) => sample)) };
}

it.each([[['hallmark']], [['hallmark', 'reactome', 'wikipathways']]])(
  'finds an interferon response in another experiment, on %s',
  async (collections) => {
    const { library, interferon } = await humanStudies(collections);
    const queries = library.entries.filter(({ sample }) => interferon.has(sample));
    const right = {};
    for (const measure of MEASURES) {
      const flags = {};
      for (const study of new Set(queries.map(({ study }) => study))) {
        const others = {
          ...library,
          entries: library.entries.filter((each) => each.study !== study),
        };
        const own = queries.filter((each) => each.study === study);
        const all = await searchAll(others, library, own, { measure });
        flags[study] = all.map(({ similar }) => interferon.has(similar[0]?.entry.sample));
      }
      const tallies = Object.entries(flags).map(([study, each]) => [
        study,
        `${each.filter(Boolean).length}/${each.length}`,
      ]);
      right[measure] = {
        all: percent(Object.values(flags).flat()),
        ...Object.fromEntries(tallies),
      };
    }
    console.log(`${queries.length} queries among ${library.entries.length} signatures`);
    console.table(right);
    expect(queries).toHaveLength(89);
    expect(right.balanced.all).toBeGreaterThanOrEqual(
      Math.max(80, right.jaccard.all, right.euclidean.all),
    );
  },
);
