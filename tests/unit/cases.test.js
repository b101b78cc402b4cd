// Every row of tests/inputs/cases.tsv, through the page's code and through the command.
import { openAsBlob, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { piecesOf } from '../../frontend/analysis/outputs.ts';
import { outputsOf } from '../../frontend/analysis/tables.ts';
import { InputError } from '../../frontend/messages.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSources } from '../../frontend/study/read/formats.ts';
import { activity, parseTsv } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { compare, largestDifference } from '../support/studies.js';

const work = startWork(1);
const input = (path) => fileURLToPath(new URL(`../inputs/${path}`, import.meta.url));
const CASES = parseTsv(readFileSync(input('cases.tsv'), 'utf8'));

const groupColumn = ({ samples }) => (samples.endsWith('.cls') ? 'class' : 'group');

async function throughPage(row, { settings } = {}) {
  const paths = [...new Set([row.sets, row.samples, row.expression])];
  const files = await Promise.all(
    paths.map(async (path) => ({ name: basename(path), blob: await openAsBlob(input(path)) })),
  );
  try {
    const { sources, errors } = await readSources(work, files);
    if (errors[0]) throw errors[0];
    const question = compare(groupColumn(row), 'treated', 'control');
    const result = await new Analyser().run(work, sources, {
      ...DEFAULT_SETTINGS,
      question,
      ...settings,
    });
    const outputs = outputsOf(result);
    const text = (name) => [...piecesOf(outputs[name])].join('');
    return {
      tests: parseTsv(text('tests.tsv')),
      scores: parseTsv(text('scores.tsv')),
      notes: text('notes.txt'),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { message: [error.message, ...error.choices.map(({ label }) => label)].join('\n') };
  }
}

async function throughCommand(
  row,
  { flags = ['--compare', `${groupColumn(row)}:treated:control`] } = {},
) {
  const files = ['expression', 'samples', 'sets'].flatMap((role) => [
    `--${role}`,
    input(row[role]),
  ]);
  const { status, stderr, ...outputs } = await activity(...files, ...flags, '--workers', '1');
  expect([0, 2], stderr).toContain(status);
  return status === 2 ? { ...outputs, message: stderr } : outputs;
}

/** t, and how many of the 924 labellings reach it, alone and at the maximum; computed apart from us. */
const CLEAN = {
  INTERFERON_RESPONSE: [11.151, 2, 2],
  CELL_DIVISION: [-5.829, 2, 4],
  RESPIRATORY_CHAIN: [0.126, 826, 924],
  ANTIGEN_PRESENTATION: [0.496, 582, 920],
  GLYCOLYSIS: [-0.026, 908, 924],
  EXTRACELLULAR_MATRIX: [0.08, 868, 924],
};

const bySet = (rows) => Object.fromEntries(rows.map((row) => [row.set, row]));
const sizes = ({ tests }) => Object.fromEntries(tests.map(({ set, size }) => [set, size]));
const allTen = Object.fromEntries(Object.keys(CLEAN).map((set) => [set, 10]));

function expectCleanTests({ tests }, digits = 3) {
  expect(sizes({ tests })).toEqual(allTen);
  for (const row of tests) {
    const [t, alone, atMaximum] = CLEAN[row.set];
    expect(row.statistic, row.set).toBeCloseTo(t, digits);
    expect([row.p_perm, row.p_maxt].map((p) => Math.round(p * 924))).toEqual([alone, atMaximum]);
  }
}

function expectCleanCalls({ tests }) {
  const calls = tests
    .filter((row) => row.p_maxt < 0.05)
    .map((row) => `${row.set} ${row.direction}`);
  expect(calls.sort()).toEqual(['CELL_DIVISION down', 'INTERFERON_RESPONSE up']);
}

/** GEO's samples go by accession, whose last digits are those of their names elsewhere. */
function scoresOf({ scores }, set) {
  const row = bySet(scores)[set];
  const samples = Object.keys(row).slice(1);
  return samples.sort((a, b) => a.slice(-2) - b.slice(-2)).map((sample) => row[sample]);
}

function expectSameScores(result, other, tolerance = 1e-12) {
  for (const set of Object.keys(CLEAN)) {
    expect(largestDifference(scoresOf(result, set), scoresOf(other, set)), set).toBeLessThan(
      tolerance,
    );
  }
}

async function likeClean(result, run) {
  const clean = await run('clean');
  expectCleanTests(result);
  expectSameScores(result, clean);
  const verdicts = ({ tests }) =>
    tests.map(({ set, direction, p, q, p_fwer }) => [set, direction, p, q, p_fwer]);
  expect(verdicts(result)).toEqual(verdicts(clean));
}

const likeRawCounts = async (result, run) => expectSameScores(result, await run('raw-counts'));
const withSizes = (changed) => (result) => expect(sizes(result)).toEqual({ ...allTen, ...changed });

/** What each case's `detail` asks: words of its message or notes, then any other check. */
const DETAILS = {
  clean: [expectCleanCalls],
  'truncated-file': [/incomplete/, /line 44/],
  'bad-number': [/LDHA/, /S05/, /9\.41\.7/],
  'results-table': [/table of test results/, /each sample/],
  'date-symbol': [/2-Sep → SEPTIN2/],
  'date-symbol-ambiguous': [
    /2 rows dropped as ambiguous.*(\s+1-Mar \(MARCHF1 or MTARC1\)){2}/,
    /2-Sep → SEPTIN2/,
    withSizes({ ANTIGEN_PRESENTATION: 9 }),
  ],
  'ensembl-versions': [/63 of 63 rows map/],
  'entrez-ids': [/63 of 63 rows map/],
  'mouse-symbols': [/mouse genes.*orthologs/, /Trp53/, /Atp5a1/, /Atp5b/, likeClean],
  'duplicate-symbols': [/highest mean/, /STAT1 \(2 rows\)/, /CDK1 \(3 rows\)/, likeClean],
  'multi-gene-probes': [
    /2 rows dropped for naming several genes/,
    /3 rows dropped for naming no gene/,
    withSizes({ ANTIGEN_PRESENTATION: 9, EXTRACELLULAR_MATRIX: 9 }),
  ],
  'probe-ids-only': [/probe00011_at/, /STAT1/, /probe annotation/],
  'raw-counts': [/raw counts.*TMM.*log-CPM/, expectCleanCalls],
  'counts-summary-rows': [
    ...['no_feature', 'ambiguous', 'too_low_aQual', 'not_aligned', 'alignment_not_unique'].map(
      (name) => new RegExp(`__${name}`),
    ),
    likeRawCounts,
  ],
  'counts-thousands-separators': [/raw counts/, likeRawCounts],
  'linear-scale': [
    /linear values.*log₂\(x\)/,
    (result) => expectCleanTests(result, 2),
    async (result, run) => expectSameScores(result, await run('clean'), 5e-4),
  ],
  'constant-genes': [
    /same in every sample.\s+IRF9\s+SDHB/,
    withSizes({ INTERFERON_RESPONSE: 9, RESPIRATORY_CHAIN: 9 }),
  ],
  'missing-values': [
    /6 missing values.*gene’s mean/,
    expectCleanCalls,
    (result) => expect(scoresOf(result, 'GLYCOLYSIS')).toHaveLength(12),
  ],
  'samples-untidy': [/S13\s+S14/],
  'barcodes-patient-level': [/fits several samples/, /type 01/, /type 11/],
  'duplicate-sample-name': [/both named “S03”/],
  'sample-not-in-sheet': [/still counted in the activity scores.\s+S10/, /5 treated, 6 control/],
  'group-label-case': [/control \/ Control/, /treated \/ Treated/, /Merge/],
  'age-with-text': [
    likeClean,
    async (_, run) => {
      const question = { kind: 'correlate', column: 'age', method: 'pearson', signedMaxima: false };
      const { notes } = await run('age-with-text', {
        settings: { question, subjects: { kind: 'independent' } },
        flags: ['--correlate', 'age', '--independent'],
      });
      expect(notes).toMatch(/4 samples outside the test.*\s+S02.*\s+S05.*\s+S10.*\s+S11/);
    },
  ],
  'cls-named-labels': [/S01\b.*control/, /S07\b.*treated/],
  'cls-numeric-labels': [/two ways/, /S01 is “treated”/, /S01 is “control”/],
  'series-matrix-no-values': [/GSE0000000_raw_counts\.txt\.gz/, /sample data is kept/],
  'three-per-group': [
    /smallest attainable p is 0\.1\b/,
    ({ tests }) => expect(bySet(tests).INTERFERON_RESPONSE.effect).toBeGreaterThan(1),
  ],
  'one-per-group': [/cannot be tested/, /two samples in each group/, /Fisher signature/],
  'three-groups': [/control/, /low_dose/, /high_dose/],
  'incomplete-pairs': [
    likeClean,
    async (_, run) => {
      const { notes, tests } = await run('incomplete-pairs', {
        settings: { subjects: { kind: 'pair', column: 'subject' } },
        flags: ['--compare', 'group:treated:control', '--pair', 'subject'],
      });
      for (const words of [/P4/, /P7/, /5 pairs/]) expect(notes).toMatch(words);
      expect(tests[0].p_perm).toBe(0.0625);
    },
  ],
  'sets-duplicate-name': [
    /sharing a name.*\s+GLYCOLYSIS \(2\)/,
    ({ tests }) =>
      expect(Object.keys(bySet(tests)).sort()).toEqual(
        [...Object.keys(CLEAN), 'GLYCOLYSIS (2)'].sort(),
      ),
  ],
  'sets-barely-measured': [
    /not tested.*\s+CYTOTOXIC_CELLS \(1 of 6\)\s+LIVER_PROTEINS \(0 of 5\)/,
    likeClean,
  ],
};

describe.each([
  ['the page’s code', throughPage],
  ['the command', throughCommand],
])('through %s', (_, analyse) => {
  const results = new Map();
  const run = (name, variant) => {
    const row = CASES.find((each) => each.case === name);
    if (variant) return analyse(row, variant);
    if (!results.has(name)) results.set(name, analyse(row));
    return results.get(name);
  };

  it.each(CASES)('$case: $expect', async (row) => {
    const result = await run(row.case);
    if (row.expect === 'message') expect(result.tests).toBeUndefined();
    else {
      expect(result.message).toBeUndefined();
      expect(
        result.scores.flatMap((set) => Object.values(set).slice(1)).every(Number.isFinite),
      ).toBe(true);
    }
    if (row.expect === 'same') await likeClean(result, run);
    else expect(DETAILS).toHaveProperty(row.case);

    for (const check of DETAILS[row.case] ?? []) {
      if (check instanceof RegExp) expect(result.message ?? result.notes).toMatch(check);
      else await check(result, run);
    }
  });
});
