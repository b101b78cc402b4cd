import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { modelLines, readModel } from '../../frontend/analysis/model/file.ts';
import { fitModel } from '../../frontend/analysis/model/fit.ts';
import { packModel } from '../../frontend/analysis/model/kept.ts';
import { placeSamples } from '../../frontend/analysis/model/place.ts';
import { describePlace, formatPercentile } from '../../frontend/analysis/model/wording.ts';
import { writeProject } from '../../frontend/project/write.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSource } from '../../frontend/study/read/formats.ts';
import { fileOf, startWork } from '../support/engine.js';
import { modelFixture, useFolder } from '../support/models.js';
import { input } from '../support/page.js';
import { gaussians, times } from '../support/simulate.js';
import { compare, largestDifference } from '../support/studies.js';

const [work, alone] = [startWork(), startWork(1)];
const { run, write } = useFolder();
const text = (path) => readFileSync(path, 'utf8');
const cells = (path) =>
  text(path)
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
const read = (rows, role = 'expression') =>
  readSource(work, fileOf(`${role}.txt`, rows.map((row) => `${row.join('\t')}\n`).join('')), role);
const column = (rows, j, change = (value) => value) =>
  rows.map((row, i) => [row[0], i === 0 ? row[j] : change(parseFloat(row[j]), i)]);
const saved = (model) => [...modelLines(model)].join('');
const open = (content) => readModel(work, fileOf('cohort.epmodel', content));

const expected = Object.values(JSON.parse(text(modelFixture('expected.json'))).model);
const [COUNTS, NEW, SETS] = ['cohort.tsv', 'new.tsv', 'sets.gmt'].map(modelFixture).map(cells);
const [LOGS, LOG_SETS] = ['clean/expression.tsv', 'clean/sets.gmt'].map(input).map(cells);
const VERSION_1 = text(modelFixture('version-1.epmodel'));

/** The model goes through its file. */
async function fit(rows, sets, { settings, others = [], pool = work } = {}) {
  const sources = [await read(rows), await read(sets, 'sets'), ...others];
  const fitted = await fitModel(pool, sources, { ...DEFAULT_SETTINGS, ...settings });
  return { ...fitted, sources, model: await open(saved(fitted.model)) };
}

async function place(model, rows, others = []) {
  return placeSamples(work, model, [await read(rows), ...others], DEFAULT_SETTINGS);
}

function expectNewSamples({ placings }) {
  for (const [set, { scores, percentiles }] of expected.entries()) {
    const of = (kind) => placings.map((placing) => placing[kind][set]);
    expect(largestDifference(of('scores'), scores)).toBeLessThan(1e-8);
    expect(largestDifference(of('percentiles'), percentiles)).toBeLessThan(1e-5);
  }
}

describe('scores', () => {
  it('match edgeR’s TMM against the pooled profile, svd and cross-validation in R', async () => {
    const { model, scores } = await fit(COUNTS, SETS);
    for (const [set, { own }] of expected.entries())
      expect(largestDifference(scores[set], own)).toBeLessThan(1e-8);
    expectNewSamples(await place(model, NEW));
  });

  it.each([
    'clean',
    'missing-values',
    'linear-scale',
    'duplicate-symbols',
    'ensembl-versions',
    'raw-counts',
  ])('of the cohort come back, together and one at a time: %s', async (name) => {
    const rows = cells(input(`${name}/expression.tsv`));
    const { model, scores, sources } = await fit(rows, LOG_SETS);
    const { placings } = await place(model, rows);
    for (const [j, placing] of placings.entries()) {
      const own = scores.map((row) => row[j]);
      expect(largestDifference(placing.scores, own)).toBeLessThan(1e-12);
      expect((await place(model, column(rows, j + 1))).placings).toEqual([placing]);
    }
    const { activity } = await new Analyser().run(work, sources, DEFAULT_SETTINGS);
    if (name !== 'raw-counts') expect(scores).toEqual(activity.scores);
  });

  it('do not depend on the workers, or on the order of rows and samples', async () => {
    const { model } = await fit(COUNTS, SETS);
    expect((await fit(COUNTS, SETS, { pool: alone })).model).toEqual(model);
    const turn = ([first, ...rest]) => [first, ...rest.reverse()];
    expectNewSamples(await place((await fit(turn(COUNTS).map(turn), SETS)).model, turn(NEW)));
  });

  it('are the same at ten times the depth', async () => {
    const model = await open(VERSION_1);
    const deep = column(NEW, 1, (count) => 10 * count);
    const { scores } = (await place(model, deep)).placings[0];
    // TMM's weights depend a little on depth.
    expect(
      largestDifference(
        scores,
        expected.map((set) => set.scores[0]),
      ),
    ).toBeLessThan(0.01);
  });

  it.each(['ensembl-versions', 'entrez-ids'])('are found through %s', async (name) => {
    const rows = cells(input(`${name}/expression.tsv`));
    for (const [cohort, sample] of [
      [LOGS, rows],
      [rows, LOGS],
    ]) {
      const { model, scores } = await fit(cohort, LOG_SETS);
      const [placing] = (await place(model, column(sample, 3))).placings;
      expect(
        largestDifference(
          placing.scores,
          scores.map((row) => row[2]),
        ),
      ).toBeLessThan(1e-12);
    }
  });

  it('come from the cohort’s probe, with no annotation, and never from another', async () => {
    const [header, ...genes] = LOGS;
    const probes = genes.flatMap(([, ...values], i) => [
      [`${i}0_at`, ...values],
      [`${i}1_at`, ...values.map((_, j) => (j === 0 ? 15 : 2 + j / 10))],
    ]);
    const chip = probes.map(([probe], i) => [probe, genes[i >> 1][0]]);
    const others = [await read([['Probe Set ID', 'Gene Symbol'], ...chip], 'annotation')];
    const { model, scores } = await fit([header, ...probes], LOG_SETS, {
      others,
      settings: { scale: 'as-is' },
    });
    const sample = column([header, ...probes], 1);
    const [placing] = (await place(model, sample)).placings;
    expect(
      largestDifference(
        placing.scores,
        scores.map((row) => row[0]),
      ),
    ).toBeLessThan(1e-12);

    const { notes } = await place(model, sample.toSpliced(1, 1), others);
    expect(notes.find(({ text }) => text.includes('not in the new table')).names).toEqual([
      genes[0][0],
    ]);
  });

  it('report coverage, and are withheld for a set that is mostly missing', async () => {
    const { placings, notes } = await place(await open(VERSION_1), NEW.toSpliced(1, 5));
    expect([...placings[0].measured]).toEqual([1, 13, 65]);
    expect([...placings[0].percentiles].map(Number.isNaN)).toEqual([true, false, false]);
    expect(describePlace(placings[0], 0)).toBe('too few genes');
    expect(notes.find(({ topic }) => topic === 'sets').names).toEqual(['SMALL']);
  });

  it('read as high, low or mixed by what the genes do', async () => {
    const normal = gaussians(3);
    const factor = times(40, normal);
    const sign = (i) => (i >= 15 && i < 20 ? -1 : 1);
    const row = (i, levels) => [
      `G${i}`,
      ...levels.map((x) => 5 + (i % 9) + 0.3 * (normal() + (i < 20 ? sign(i) * x : 0))),
    ];
    const table = (levels) => [
      ['gene', ...levels.map((_, j) => `P${j}`)],
      ...times(200, (i) => row(i, levels)),
    ];
    const sets = [0, 10].map((first) => [
      `SET${first}`,
      'na',
      ...times(10, (i) => `G${first + i}`),
    ]);
    const { placings } = await place((await fit(table(factor), sets)).model, table([5, -5, 0]));
    expect(placings.map((placing) => [0, 1].map((set) => describePlace(placing, set)))).toEqual([
      ['high', 'unusual, mixed'],
      ['low', 'unusual, mixed'],
      ['usual', 'usual'],
    ]);
  });
});

describe('a sample on another scale is refused', () => {
  const total = NEW.slice(1).reduce((sum, row) => sum + Number(row[1]), 0);
  it.each([
    ['logs', (count) => Math.log2(count + 1), /looks like log-scale values.*Give its raw counts/],
    ['CPM', (count) => (1e6 * count) / total, /looks like TPM or CPM.*Give its raw counts/],
    ['a negative count', (count, i) => (i === 4 ? -1 : count), /1 negative value/],
    ['few reads', (count) => Math.round(count / 40), /counts come to \d% of/],
    ['no reads', () => 0, /cannot be scored/],
    ['another platform', (_, i) => NEW.at(-i)[1], /correlate with the cohort’s.*Another platform/],
    ['few genes', (count, i) => (i % 3 ? 'NA' : count), /33% of the model’s 90 genes/],
  ])('against counts: %s', async (_, change, message) => {
    await expect(place(await open(VERSION_1), column(NEW, 1, change))).rejects.toThrow(message);
  });

  it.each([
    [
      'counts',
      (x) => Math.round(2 ** x),
      /looks like raw counts, but the model was fitted on log-scale/,
    ],
    ['linear values', (x) => 2 ** x, /looks like linear values, but/],
    ['natural logs', (x) => x * Math.LN2, /lower than in the cohort/],
    ['a shift', (x) => x + 1.5, /higher than in the cohort.*as the cohort was/],
  ])('against logs: %s', async (_, change, message) => {
    const { model } = await fit(LOGS, LOG_SETS);
    await expect(place(model, column(LOGS, 1, change))).rejects.toThrow(message);
  });

  it('against linear values: logs', async () => {
    const { model } = await fit(cells(input('linear-scale/expression.tsv')), LOG_SETS);
    await expect(place(model, column(LOGS, 1))).rejects.toThrow(/model takes the logs itself/);
  });

  it('and can be left out, if others fit', async () => {
    const rows = NEW.map(([gene, a, b], i) => [gene, a, i ? Math.log2(b) : b]);
    const { choices } = await place(await open(VERSION_1), rows).catch((error) => error);
    expect(choices[0].patch.filters).toEqual([
      { column: 'sample', values: ['New-B'], keep: false },
    ]);
  });
});

describe('the file', () => {
  it('of version 1 still gives R’s scores', async () => {
    expectNewSamples(await place(await open(VERSION_1), NEW));
    expectNewSamples(await place(await open(`\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`), NEW));
  });

  it('holds no sample’s name, count or score, and no list with a value for each', async () => {
    const { model, samples, scores } = await fit(COUNTS, SETS);
    const content = saved(model);
    for (const name of [...samples, 'Ward7', 'expression.txt']) expect(content).not.toContain(name);

    const lines = content
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const lists = lines.flatMap(Object.values).filter(Array.isArray);
    expect(lists.map(({ length }) => length)).not.toContain(samples.length);
    for (const [i, [, ...counts]] of COUNTS.slice(1).entries())
      expect(counts.map(Number)).not.toContain(lines[i + 1].pooled);
    for (const [set, { knots }] of model.sets.entries()) {
      expect(5 * knots.length).toBeLessThanOrEqual(samples.length);
      for (const knot of knots) expect(scores[set]).not.toContain(knot);
    }
  });

  it('is not made from fewer than five samples', async () => {
    await expect(
      fit(
        COUNTS.map((row) => row.slice(0, 5)),
        SETS,
      ),
    ).rejects.toThrow(/at least 5 samples/);
  });

  it.each([
    ['another kind', 'gene\tA\n', /is not a reference model/],
    ['empty', '', /is not a reference model/],
    ['newer', VERSION_1.replace('"version":1', '"version":2'), /version 2.*Update Eigenpath/],
    ['cut short', VERSION_1.slice(0, 3000), /damaged: it has \d+ lines and should have 94/],
    ['cut in its last line', VERSION_1.slice(0, -20), /line 94: the model is damaged/],
    ['without a mean', VERSION_1.replace('"mean"', '"men"'), /line 2:.*“mean”/],
    ['with an unknown gene', VERSION_1.replace('"members":[0', '"members":[90'), /“members”/],
    [
      'with a changed weight',
      VERSION_1.replace(/"weights":\[[^,]+/, '"weights":[0.9'),
      /“weights”/,
    ],
  ])('is refused when %s', async (_, content, message) => {
    await expect(open(content)).rejects.toThrow(message);
  });
});

it('sets pairs, covariates, ranks and other methods aside, and says so', async () => {
  const others = [await read(cells(input('clean/samples.tsv')), 'samples')];
  const settings = {
    question: compare('group', 'treated', 'control'),
    subjects: { kind: 'pair', column: 'donor' },
    adjust: ['age'],
    ranks: true,
    method: 'gsva',
  };
  const { model, notes } = await fit(LOGS, LOG_SETS, { settings, others });
  expect(model).toEqual((await fit(LOGS, LOG_SETS)).model);
  const said = notes.map((note) => (note.important ? note.text : '')).join();
  expect(said).toMatch(/within pairs.*covariates.*does not rank.*always PLAGE/);
});

it('never rounds a percentile to an end, or into the usual range', () => {
  expect([0.2, 4.8, 5.2, 95.2, 99.7, NaN].map(formatPercentile)).toEqual([
    '< 1',
    '4',
    '5',
    '96',
    '> 99',
    '–',
  ]);
});

describe('the commands', () => {
  const cohort = ['--expression', modelFixture('cohort.tsv'), '--sets', modelFixture('sets.gmt')];
  const fresh = ['--expression', modelFixture('new.tsv')];

  it('rerun a project’s model and metapathways', async () => {
    const settings = DEFAULT_SETTINGS;
    const loaded = [await read(COUNTS), await read(SETS, 'sets')].map((source) => ({
      source,
      origin: 'file',
    }));
    const samples = { sources: [await read(NEW)], settings, shown: '' };
    const model = await packModel(work, {
      ...samples,
      model: await open(VERSION_1),
      file: 'a.epmodel',
    });
    const kept = { model, metapathways: new Blob(['viewed']) };
    const studies = [{ name: 'cohort', loaded, settings }];
    const project = await writeProject(work, {
      studies,
      current: 0,
      view: '',
      findings: null,
      kept,
    });
    const path = write('kept.eigenpath', []);
    writeFileSync(path, new Uint8Array(await project.arrayBuffer()));

    const out = await run('run', path);
    expect(out['score/scores'][2]['New-A']).toBeCloseTo(expected[2].scores[0], 8);
    expect(out['metagenes/loadings']).toEqual((await run('metagenes', ...cohort)).loadings);
  });

  it('save a model and score against it', async () => {
    const { model } = await run('model', ...cohort);
    const scored = await run('score', '--model', model, ...fresh, '--where', 'sample=New-B');
    expect(scored.percentiles).toEqual(
      ['SMALL', 'MEDIUM', 'LARGE'].map((set, i) => ({
        set,
        'New-B': expect.closeTo(expected[i].percentiles[1], 5),
      })),
    );
    expect(scored.report.map(({ coverage }) => coverage)).toEqual([1, 1, 1]);
  });

  it.each([
    [['model', ...cohort, '--pair', 'donor'], /no partner\. Leave out --pair/],
    [['model', ...cohort, '--method', 'gsva'], /always PLAGE/],
    [
      ['score', '--model', modelFixture('version-1.epmodel'), ...fresh, '--scale', 'log2'],
      /Leave out --scale/,
    ],
    [
      [
        'score',
        '--model',
        modelFixture('version-1.epmodel'),
        '--expression',
        input('clean/expression.tsv'),
      ],
      /do not match the model’s genes/,
    ],
  ])('refuse with status 2 and a reason (%#)', async (args, message) => {
    expect(await run(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
