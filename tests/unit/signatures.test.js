import { describe, expect, it } from 'vitest';
import { readLibrary } from '../../frontend/analysis/library/file.ts';
import { fileOf, startWork } from '../support/engine.js';
import { signatures, tsv } from '../support/signatures.js';
import { gaussians, times } from '../support/simulate.js';
import { fixture } from '../support/studies.js';

const { values, ratios, sets, expected } = fixture('signature');
const work = startWork(1);

function tableOf(rows, convert = (x) => x) {
  return tsv([
    ['gene', ...rows[0].map((_, j) => `S${j}`)],
    ...rows.map((row, i) => [`G${i + 1}`, ...row.map((x) => (x === null ? 'NA' : convert(x)))]),
  ]);
}

const FILES = {
  'values.tsv': tableOf(values),
  'ratios.tsv': tableOf(ratios),
  'sheet.tsv': tsv([
    ['sample', 'group', 'donor', 'experiment'],
    ...times(8, (j) => [`S${j}`, j < 2 ? 'a' : 'b', `D${j < 4 ? j % 2 : j}`, `E${j % 2}`]),
  ]),
  'sets.gmt': tsv(sets.map((genes, k) => [`SET${k}`, 'na', ...genes.map((i) => `G${i}`)])),
};

const LITERAL = ['--ids', 'literal'];
const VALUES = ['--expression', 'values.tsv', '--samples', 'sheet.tsv', ...LITERAL];
const COMPARED = [...VALUES, '--compare', 'group:a:b'];
const GIVEN = ['--expression', 'ratios.tsv', '--ratios', ...LITERAL];

const attempt = (args, files) =>
  signatures(['--sets', 'sets.gmt', ...args], { ...FILES, ...files });

async function run(args, files) {
  const result = await attempt(args, files);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const numbersOf = (rows) => rows.map((row) => Object.values(row).slice(1));

function expectLikeR(rows, matrix) {
  expect(numbersOf(rows)).toEqual(
    matrix.map((row) => row.map((x) => (x === null ? 'NA' : expect.closeTo(x, 9)))),
  );
}

describe('against R’s phyper and p.adjust, with missing values and unchanged genes', () => {
  it.each([
    ['pooled', []],
    ['paired', ['--pair', 'donor']],
    ['within', ['--within', 'experiment', '--average', 'median']],
    ['fixed', ['--up', '0.4321', '--down', '-0.5678']],
    ['relative', ['--sign', 'relative']],
  ])('matches for %s ratios or rules', async (name, flags) => {
    const result = await run([...COMPARED, ...flags]);
    expectLikeR(result['pef.tsv'], expected[name]);
    const call = (pef) => (Math.abs(pef) >= -Math.log10(0.05) ? Math.sign(pef) : 0);
    const calls = expected[name].map((row) => row.map((pef) => pef && call(pef)));
    expectLikeR(result['sbef.tsv'], calls);
    expect(result['calls.tsv']).toHaveLength(calls.flat().filter(Boolean).length);
  });

  it('matches for given ratios, and so do their fingerprints', async () => {
    const result = await run(GIVEN);
    expectLikeR(result['pef.tsv'], expected.given);
    expectLikeR(result['fingerprints.tsv'], expected.fingerprints);
  });

  it.each([
    ['plain ratios, unasked', [], (x) => 2 ** x],
    ['log10 ratios', ['--ratio-scale', 'log10'], (x) => x * Math.log10(2)],
    ['signed folds', ['--ratio-scale', 'signed'], (x) => (x < 0 ? -(2 ** -x) : 2 ** x)],
  ])('puts fixed cut-offs on log2 for %s', async (_, flags, convert) => {
    const files = { 'ratios.tsv': tableOf(ratios, convert) };
    const result = await run([...GIVEN, '--up', '0.505', ...flags], files);
    expectLikeR(result['pef.tsv'], expected.givenFixed);
  });

  it('gives one column of ratios the signature that it has among others', async () => {
    const first = (rows) => rows.map((row) => row.slice(0, 1));
    const table = tableOf(first(ratios)).replace('S0', 'log2FoldChange');
    const result = await run(GIVEN, { 'ratios.tsv': table });
    expectLikeR(result['pef.tsv'], first(expected.given));
  });
});

it('writes the same with one worker or three, and with the rows reversed', async () => {
  const [header, ...rows] = FILES['values.tsv'].trimEnd().split('\n');
  const reversed = { 'values.tsv': [header, ...rows.reverse(), ''].join('\n') };
  const one = await run([...COMPARED, '--workers', '1']);
  const three = await run([...COMPARED, '--workers', '3'], reversed);
  for (const name of ['pef.tsv', 'fingerprints.tsv', 'calls.tsv'])
    expect(three[name]).toEqual(one[name]);
});

it('adjusts over the chosen pathways alone, and names one that is unknown', async () => {
  const result = await run([...COMPARED, '--pathways', 'set0', 'NOPE']);
  expect(result['pef.tsv'].map(({ set }) => set)).toEqual(['SET0']);
  const [call] = result['calls.tsv'];
  expect(call.pef).toBeCloseTo(-call.log10_p, 12);
  expect(call.pef).toBeCloseTo(expected.pooled[0][0] + Math.log10(sets.length), 9);
  expect(result['notes.txt']).toMatch(/not among the sets.*\s+NOPE/);
});

it('says why a signature is empty', async () => {
  const strict = await run([...COMPARED, '--up', '9']);
  expect(strict.stdout).toMatch(/S0: Empty\. None of its 399 genes passes the cut-offs/);
  const unrelated = await run([...COMPARED, '--pathways', 'SET4', 'SET5']);
  expect(unrelated['signatures.tsv'][0].why_empty).toMatch(/than chance gives\. The closest is/);
});

it('points out pairs that the sheet holds, without using them', async () => {
  expect((await run(COMPARED)).stdout).toMatch(/column “donor” could pair each/);
});

it('names a treated sample that has no control', async () => {
  const result = await run([...COMPARED, '--pair', 'donor', '--where', 'sample!=S3']);
  expect(Object.keys(result['pef.tsv'][0])).toEqual(['set', 'S0']);
  expect(result['notes.txt']).toMatch(/no control with the same “donor”\.\s+S1/);
});

it.each([
  ['no controls', VALUES, {}, /--compare.*--ratios/],
  ['levels as ratios', [...VALUES, '--ratios'], {}, /not centred[^]*--ratio-scale plain/],
  ['logs as plain ratios', [...GIVEN, '--ratio-scale', 'plain'], {}, /cannot be plain ratios/],
  [
    'signed folds as logs',
    GIVEN,
    { 'ratios.tsv': tableOf(ratios, (x) => (x < 0 ? -(2 ** -x) : 2 ** x)) },
    /--ratio-scale signed/,
  ],
  ['a group over itself', [...VALUES, '--compare', 'group:b:b'], {}, /its own control/],
  ['pairs that do not exist', [...COMPARED, '--pair', 'sample'], {}, /No treated sample has/],
  ['a cut-off of the wrong sign', [...COMPARED, '--down', '1'], {}, /below 0/],
  ['unknown pathways', [...COMPARED, '--pathways', 'NOPE'], {}, /None of the chosen/],
  ['one name twice', [...GIVEN, '--study', 'A', '--', ...GIVEN, '--study', 'A'], {}, /own name/],
])('refuses %s', async (_, args, files, message) => {
  const { status, stderr } = await attempt(args, files);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

it('keeps genes that only one experiment’s treated samples express', async () => {
  const normal = gaussians(5);
  // Experiment E0 has two samples a side, and E1 four.
  const design = [0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
  const counts = times(400, (i) =>
    design.map((cell) => (i < 20 && cell > 0 ? 0 : Math.round((200 + i) * (1 + 0.05 * normal())))),
  );
  const result = await run([...VALUES, '--controls', 'group=b', '--within', 'experiment'], {
    'values.tsv': tableOf(counts),
    'sheet.tsv': tsv([
      ['sample', 'group', 'experiment'],
      ...design.map((cell, j) => [`S${j}`, cell % 2 ? 'b' : 'a', `E${cell >> 1}`]),
    ]),
  });
  expect(result['calls.tsv'].filter(({ set }) => set === 'SET0')).toMatchObject([
    { signature: 'S0', sbef: 1, genes_up: 20 },
    { signature: 'S1', sbef: 1, genes_up: 20 },
  ]);
});

it('writes a tree with support and a library that carries the study’s labels', async () => {
  const four = { 'ratios.tsv': tableOf(ratios.map((row) => [...row, ...row])) };
  const labels = ['--study', 'Mine', '--description', 'Monocytes', '--organism', 'macaque'];
  const result = await run([...GIVEN, '--bootstrap', '50', ...labels], four);
  expect(result['tree.nwk']).toMatch(/\(S0:0,S2:0\)\d+:/);
  const { entries } = await readLibrary(work, fileOf('a.eplib', result['signatures.eplib']));
  expect(entries).toHaveLength(4);
  expect(entries[0]).toMatchObject({
    study: 'Mine',
    description: 'Monocytes: S0 (as given)',
    organism: 'macaque',
    collection: 'sets.gmt',
  });
});

it('writes the signed Jaccard similarity of the barcodes on request', async () => {
  const result = await run([...GIVEN, '--jaccard'], {
    'ratios.tsv': tableOf(ratios.map(([x]) => [x, x, -x])),
  });
  expect(result['jaccard.tsv']).toEqual([
    { sample: 'S0', S0: 1, S1: 1, S2: 0 },
    { sample: 'S1', S0: 1, S1: 1, S2: 0 },
    { sample: 'S2', S0: 0, S1: 0, S2: 1 },
  ]);
});

describe('several studies', () => {
  const small = { 'small.tsv': tableOf(ratios.slice(0, 300)) };
  const both = ['--', '--expression', 'small.tsv', '--ratios', ...LITERAL];
  const of = (study, rows) => rows.map((row) => [row[`${study}: S0`], row[`${study}: S1`]]);

  it('tests each on the genes that they share', async () => {
    const { 'pef.tsv': pef, 'signatures.tsv': about } = await run([...GIVEN, ...both], small);
    expect(of('ratios', pef)).toEqual(of('small', pef));
    expect(about.map(({ genes }) => genes)).toEqual([299, 298, 299, 298]);
  });

  it('leaves a pathway missing where a study cannot test it, and the others unchanged', async () => {
    const { 'pef.tsv': pef } = await run([...COMPARED, '--genes', 'own', ...both], small);
    expectLikeR(
      of('values', pef).map((row) => ['', ...row]),
      expected.pooled,
    );
    expect(of('small', pef)[3]).toEqual(['NA', 'NA']);
  });
});
