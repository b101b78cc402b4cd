// Every public file is read as a plain, slow reading of it says, or refused with its cause.
import { openAsBlob, readdirSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { readSources } from '../../frontend/study/read/formats.ts';
import { startWork } from '../support/engine.js';
import { publicData } from '../support/public-data.js';
import { readerOn, refusal } from '../support/reading.js';

const work = startWork();
const { join } = readerOn(work);
const ALL = readdirSync(publicData(''), { recursive: true }).filter((path) =>
  statSync(publicData(path)).isFile(),
);
const named = (pattern) => ALL.filter((path) => pattern.test(path)).sort();
const sum = (values) => values.reduce((a, b) => a + b, 0);

async function read(...paths) {
  const files = await Promise.all(
    paths.map(async (name) => ({ name, blob: await openAsBlob(publicData(name)) })),
  );
  const { sources, errors } = await readSources(work, files);
  if (errors.length > 0) throw errors[0];
  return sources;
}

function cellsOf(path) {
  const bytes = readFileSync(publicData(path));
  const text = String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes).replaceAll('"', '');
  return text
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .map((line) => line.split(path.includes('.csv') ? ',' : '\t'));
}

// The file, its genes and samples, its first column of values and the step to the next.
const TABLES = [
  [/Diabetes_coll/, 15056, 34, 2],
  [/v1point2/, 10, 5, 2],
  [/test_p100/, 96, 96, 12],
  [/test_n5x10/, 10, 5, 11],
  [/test\.res/, 7129, 35, 2, 2],
  [/GDS507/, 22645, 17, 2],
  [/featureCounts/, 1378, 6, 6],
  [/htseq_yeast/, 7124, 1, 1],
  [/salmon/, 125, 5, 2],
  [/data_expression/, 6, 526, 2],
  [/TDMS/, 459, 10, 4],
  [/p53_hgu/, 8923, 50, 2],
  [/airway_raw/, 64102, 8, 1],
  [/RawReadCounts/, 23710, 20, 1],
  [/breast_log2/, 11979, 40, 1],
  [/series_matrix/, 22215, 75, 1],
  [/log2ratio/, 6152, 173, 1],
];
const LISTS = [
  [
    /\.gmt/,
    (path) =>
      cellsOf(path).map(([name, , ...genes]) =>
        [name, ...genes].map((cell) => cell.trim()).filter(Boolean),
      ),
  ],
  [/\.grp/, (path) => [['lm_epsilon_n978', ...cellsOf(path).flat()]]],
  [
    /\.gmx/,
    (path) =>
      [0, 1, 2].map((j) =>
        cellsOf(path)
          .map((cells) => cells[j])
          .filter((cell) => cell && cell !== '-666'),
      ),
  ],
];
// Expression, its sheets, a column, and how many samples have each label of it.
const STUDIES = [
  [/Diabetes/, 'class', { NGT: 17, DMT: 17 }],
  [/all_aml/, 'class', { ALL: 21, AML: 14 }],
  [/p53(_hgu|\.cls)/, 'class', { 0: 33, 1: 17 }],
  [/GDS507/, 'disease state', { RCC: 9, normal: 8 }],
  [/TDMS/, 'Treat.', { c: 5, ex: 5 }],
  [/airway\//, 'dex', { control: 4, treated: 4 }],
  [/airway_(htseq|meta)/, 'dex', { control: 4, treated: 4, null: 8 }],
  [/virus/, 'Treatment', { mock: 8, CoV2: 6, RSV: 2, null: 4 }],
  [/smoking/, 'smoking', { current: 34, never: 23, former: 18 }],
];
const REFUSED = [
  [/modzs/, /36 genes but line 2 declares 50 after 15 rows/],
  [/gsea_report/, /table of test results/],
];
const OTHERS = {
  probes: /\.chip|orf_to_name/,
  profiles: /continuous/,
  cbioportal: /cbioportal/,
  gasch: /gasch/,
  workbooks: /xlsx/,
  tenX: /10x_v/,
  h5ad: /h5ad/,
};

it('covers every file', () => {
  const patterns = [
    ...[TABLES, LISTS, STUDIES, REFUSED].flat().map(([pattern]) => pattern),
    ...Object.values(OTHERS),
  ];
  expect(ALL.filter((path) => !patterns.some((pattern) => pattern.test(path)))).toEqual([
    'SOURCES.md',
  ]);
});

it.each(TABLES)('reads every value of %s', async (pattern, genes, samples, first, step = 1) => {
  const [path] = named(pattern);
  const [{ expression }] = await read(path);
  expect([expression.rows.length, expression.samples.length]).toEqual([genes, samples]);
  const lines = cellsOf(path)
    .filter(([label]) => !/^(!|__)/.test(label))
    .slice(-genes);
  const isRight = (cells, i) =>
    expression.labels[0].cells[i] === cells[step - 1].trim() &&
    expression.rows[i].every((value, j) => Object.is(value, parseFloat(cells[first + step * j])));
  expect(lines.find((cells, i) => !isRight(cells, i))).toBeUndefined();
});

it.each(LISTS.flatMap(([pattern, plainly]) => named(pattern).map((path) => [path, plainly])))(
  'reads the sets of %s',
  async (path, plainly) => {
    const [{ sets }] = await read(path);
    expect(sets.map(({ name, genes }) => [name, ...genes].join('\t'))).toEqual(
      plainly(path).map((cells) => cells.join('\t')),
    );
  },
);

it.each(named(OTHERS.probes))('reads the genes of %s', async (path) => {
  const [{ annotation }] = await read(path);
  const wrong = cellsOf(path)
    .slice(1)
    .find(
      ([probe, gene]) =>
        !annotation.get(probe).includes(gene) && !annotation.get(probe).includes('///'),
    );
  expect(wrong).toBeUndefined();
});

it.each(STUDIES)('joins the samples of %s', async (pattern, column, expected) => {
  const { columns } = await join(await read(...named(pattern)));
  const counts = {};
  for (const label of columns[column]) counts[label] = (counts[label] ?? 0) + 1;
  expect(counts).toEqual(expected);
});

it.each(REFUSED)('refuses %s', async (pattern, cause) => {
  for (const path of named(pattern)) expect((await refusal(read(path))).message).toMatch(cause);
});

it('merges the sixteen HTSeq files', async () => {
  const paths = named(/airway_htseq/);
  const { samples, values } = await join(await read(...paths));
  expect(samples).toEqual(paths.map((path) => /SRR\d+/.exec(path)[0]));
  paths.forEach((path, j) => {
    const counts = cellsOf(path)
      .slice(0, -5)
      .map(([, count]) => count);
    expect(values.map((row) => row[j]).join()).toBe(counts.join());
  });
});

it('reads both profiles of the numeric CLS file', async () => {
  const [{ sheet }] = await read(...named(OTHERS.profiles));
  expect(sheet.columns.map(({ cells }) => [cells.length, cells[0]])).toEqual([
    [38, '206.0'],
    [38, '75.0'],
  ]);
});

it('gives cBioPortal’s samples their patients’ data', async () => {
  const { samples, columns } = await join(await read(...named(OTHERS.cbioportal)));
  const j = samples.indexOf('TCGA-A1-A0SK-01');
  expect([samples.length, columns.SUBTYPE[j], columns.OS_MONTHS[j]]).toEqual([
    526,
    'basal-like',
    '31.77',
  ]);
});

it('describes every yeast array', async () => {
  const { columns } = await join(await read(...named(OTHERS.gasch)));
  expect(columns.samp).toEqual(
    cellsOf(named(/gasch2000_samples/)[0])
      .slice(1)
      .map((cells) => cells[1]),
  );
});

// The numbers below are from the workbook's XML, SciPy's mmread and anndata.
it('reads the workbooks, with the counts that are formatted as dates', async () => {
  const { genes, values, columns } = await join(await read(...named(OTHERS.workbooks)));
  expect([genes.length, sum(values.map(sum)), values[genes.indexOf('SELENOF')][0]]).toEqual([
    39376, 405168325, 2803,
  ]);
  expect(columns.CellType.filter(Boolean)).toHaveLength(16);
});

it.each([
  [/10x_v2/, 343, 12, 12, 200, 1],
  [/10x_v3/, 507, 1107, 41549, 457, 5510],
])('reads %s', async (pattern, genes, cells, total, row, rowTotal) => {
  const { samples, values } = await join(await read(...named(pattern)), { pseudobulk: [] });
  expect([values.length, samples.length, sum(values.map(sum)), sum(values[row])]).toEqual([
    genes,
    cells,
    total,
    rowTotal,
  ]);
});

it('averages the h5ad file’s unscaled values by cell type', async () => {
  const { samples, genes, values, columns } = await join(await read(...named(OTHERS.h5ad)), {
    pseudobulk: ['bulk_labels'],
  });
  const j = samples.indexOf('CD19+ B');
  expect([genes.length, samples.length, columns.cells[j]]).toEqual([765, 10, '95']);
  expect(values[genes.indexOf('CD79A')][j]).toBeCloseTo(3.1482736851039688, 12);
});
