// Identifiers and scale on real files.
import { openAsBlob, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { COLLECTIONS, readShipped } from '../../frontend/catalogue.ts';
import { identifyRows } from '../../frontend/study/identifiers.ts';
import { readSource } from '../../frontend/study/read/formats.ts';
import { chooseScaling } from '../../frontend/study/scale.ts';
import { activity } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { publicData } from '../support/public-data.js';

const work = startWork();
const AIRWAY = 'paired/airway/airway_rawcounts.csv.gz';
const VIRUS = 'paired/virus/GSE147507_RawReadCounts.tsv.gz';
const BREAST = 'paired/breast/GSE16873_breast_log2.tsv.gz';
const YEAST = 'yeast/gasch2000_stress_log2ratio.tsv.gz';
const MOUSE_SETS = 'genesets/wikipathways_2026-08_mouse_ensembl.gmt.gz';

async function read(path, role) {
  const shipped = COLLECTIONS.find(({ name }) => name === path);
  if (shipped) return readShipped(work, shipped);
  return readSource(work, { name: basename(path), blob: await openAsBlob(publicData(path)) }, role);
}

/** `rows` is a file, or labels. */
async function identify(rows, setsPath) {
  const { sets } = await read(setsPath, 'sets');
  const labels = Array.isArray(rows)
    ? [{ name: '', cells: rows }]
    : (await read(rows, 'expression')).expression.labels;
  const found = await identifyRows(work, labels, [], sets, 'auto');
  const members = [...new Set(sets.flatMap(({ genes }) => genes))];
  const measured = new Set(found.genes);
  const matched = members.filter((member) => measured.has(found.keyOf(member)));
  return { ...found, members, matched };
}

async function run(...args) {
  const result = await activity(...args);
  expect(result.status, result.stderr).toBe(0);
  return { ...result, named: (name) => result.tests.find(({ set }) => set === name) };
}

describe('the airway counts, with no setting changed', () => {
  const files = [
    '--expression',
    publicData(AIRWAY),
    '--samples',
    publicData('paired/airway/airway_metadata.csv'),
  ];
  const question = ['--compare', 'dex:treated:control'];

  it.each([[[]], [question]])(
    'keep ZBTB16, which only treated cells express (%j)',
    async (flags) => {
      const { notes, weights, scores } = await run(...files, '--sets', 'wikipathways', ...flags);
      expect(notes).toMatch(/raw counts.*TMM/);
      expect(weights.map(({ gene }) => gene)).toContain('ZBTB16');
      expect(Object.keys(scores[0])).toHaveLength(1 + 8);
    },
  );

  // Himes et al. (2014) name these genes as induced by dexamethasone.
  it('show the response to a glucocorticoid', async () => {
    const { tests, weights, named } = await run(
      ...files,
      '--sets',
      'hallmark',
      'wikipathways',
      ...question,
    );
    const receptor = named('WP_GLUCOCORTICOID_RECEPTOR_PATHWAY');
    console.table([...tests.slice(0, 8), receptor], ['set', 'statistic', 'direction', 'p_perm']);
    expect(receptor.p_perm).toBe(2 / 70);
    const up = (set, gene) => {
      const { weight } = weights.find((row) => row.set === set && row.gene === gene);
      return weight * named(set).statistic > 0;
    };
    expect(up('WP_GLUCOCORTICOID_RECEPTOR_PATHWAY', 'TSC22D3')).toBe(true);
    expect(up('HALLMARK_ANDROGEN_RESPONSE', 'FKBP5')).toBe(true);
    expect(up('HALLMARK_TNFA_SIGNALING_VIA_NFKB', 'DUSP1')).toBe(true);
    expect(up('HALLMARK_TNFA_SIGNALING_VIA_NFKB', 'PER1')).toBe(true);
    expect(named('HALLMARK_ADIPOGENESIS')).toMatchObject({ direction: 'up', p_perm: 2 / 70 });
  });
});

describe('identifiers', () => {
  it.each([
    [AIRWAY, 'Hallmark', 0.99, 'ESR1', 'ENSG00000091831'],
    [BREAST, 'Hallmark', 0.85, 'ESR1', '2099'],
    [VIRUS, 'Hallmark', 0.99, 'ATP5F1A', 'ATP5A1'],
    [VIRUS, 'genesets/wikipathways-20201010-gmt-Homo_sapiens.gmt.gz', 0.95, '3576', 'IL8'],
    [VIRUS, MOUSE_SETS, 0.85, 'ENSMUSG00000059552', 'TP53'],
  ])('lead %s to the genes of %s', async (rows, sets, share, member, label) => {
    const { labels, genes, keyOf, members, matched } = await identify(rows, sets);
    console.log(`${matched.length} of ${members.length} members are measured.`);
    expect(matched.length / members.length).toBeGreaterThan(share);
    expect(labels[genes.indexOf(keyOf(member))]).toBe(label);
  });

  it('never move or merge a row that bears its own symbol', async () => {
    const { labels, genes, members, keyOf } = await identify(VIRUS, 'GOBP');
    const current = new Set(members);
    expect(new Set(genes).size).toBe(new Set(labels).size);
    const lost = labels.filter((label, i) => current.has(label) && genes[i] !== label);
    // Those that HGNC renamed after MSigDB 7.5.1 are still found by the sets' name for them.
    expect(lost.map(keyOf)).toEqual(lost.map((label) => genes[labels.indexOf(label)]));
  });

  it('ask for an annotation although some descriptions of probes are symbols', async () => {
    await expect(identify('formats/all_aml_test.res.gz', 'GOBP')).rejects.toThrow(
      /probe annotation/,
    );
  });

  it('keep every mouse gene apart with mouse sets', async () => {
    const { members } = await identify(VIRUS, MOUSE_SETS);
    const { genes, keyOf } = await identify(
      members.map((id) => `${id}.4`),
      MOUSE_SETS,
    );
    expect(new Set(genes).size).toBe(members.length);
    expect(members.map(keyOf)).toEqual(genes);
  });

  it.each(readdirSync(publicData('yeast')).filter((file) => file.includes('.gmt')))(
    'leave yeast as an exact match would with %s',
    async (file) => {
      const { labels, genes, members, matched } = await identify(YEAST, `yeast/${file}`);
      const rows = new Set(labels);
      expect(genes).toEqual(labels);
      expect(matched).toEqual(members.filter((member) => rows.has(member)));
    },
  );

  it('leave yeast’s gene names alone, though hundreds are human names too', async () => {
    const table = gunzipSync(readFileSync(publicData('yeast/yeast_orf_to_name.tsv.gz'))).toString();
    const names = table
      .split('\n')
      .slice(1)
      .flatMap((line) => line.split('\t')[1] || []);
    const [rows, absent] = [0, 1].map((half) => names.filter((_, i) => i % 2 === half));
    const sets = [{ name: 'ALL', description: '', genes: names }];
    const { genes, keyOf } = await identifyRows(
      work,
      [{ name: '', cells: rows }],
      [],
      sets,
      'auto',
    );
    expect(genes).toEqual(rows);
    expect(rows.map(keyOf)).toEqual(rows);
    expect(absent.map(keyOf)).toEqual(absent);
  });
});

it.each([
  ['diabetes/Diabetes_collapsed_symbols.gct.gz', 'linear values'],
  ['smoking/GSE994_series_matrix.txt.gz', 'linear values'],
  ['gsea_examples/p53_desktop_run/p53_hgu95av2_collapsed_to_symbols.gct.gz', 'linear values'],
  ['formats/all_aml_test.res.gz', 'linear values'],
  ['formats/GDS507.soft.gz', 'linear values'],
  [AIRWAY, 'raw counts'],
  [VIRUS, 'raw counts'],
  ['paired/airway_htseq/SRR1039508_all_counts.txt.gz', 'raw counts'],
  ['formats/featureCounts.txt.gz', 'raw counts'],
  ['formats/htseq_yeast_counts.tsv', 'raw counts'],
  ['formats/salmon.merged.gene_counts.small.tsv', 'raw counts'],
  ['formats/xlsx/NKCellCollins2019_Counts.xlsx.gz', 'raw counts'],
  [BREAST, 'log-scale values'],
  ['formats/test_v1point2_n5x10.gct', 'log-scale values'],
  ['formats/test_n5x10.gct', 'log ratios or z-scores'],
  [YEAST, 'log ratios or z-scores'],
  ['formats/test_p100.gct.gz', 'log ratios or z-scores'],
  ['formats/cbioportal/data_expression_median.txt', 'log ratios or z-scores'],
  ['formats/mev/TDMS_format_sample.txt', 'log ratios or z-scores'],
])('recognises %s as %s', async (path, expected) => {
  const { samples: names, rows } = (await read(path, 'expression')).expression;
  const samples = { names, positions: [...names.keys()] };
  const { found } = await chooseScaling(work, rows, samples, { scale: 'auto', smallestGroup: 1 });
  expect(found).toBe(expected);
});
