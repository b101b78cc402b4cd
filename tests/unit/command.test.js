import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { serveSite } from '../support/browser.js';
import { activity, eigenpath, parseTsv } from '../support/command.js';
import { binary, tabbed } from '../support/reading.js';

const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const input = (path) => fileURLToPath(new URL(`../inputs/${path}`, import.meta.url));
const text = (path) => readFileSync(input(path), 'utf8');
const REST = ['--samples', input('clean/samples.tsv'), '--sets', input('clean/sets.gmt')];
const CLEAN = ['--expression', input('clean/expression.tsv'), ...REST];
const COMPARE = ['--compare', 'group:treated:control'];
const SMALL = [
  '--sets',
  write('small.grp', 'STAT1 IRF7 CDK1'),
  '--min-size',
  '1',
  '--scale',
  'as-is',
];
const samplesOf = ({ scores }) => Object.keys(scores[0]).slice(1);

it('writes the four tables and the notes, with the reference’s numbers', async () => {
  const { status, stdout, tests, scores, weights, notes } = await activity(...CLEAN, ...COMPARE);
  expect(status).toBe(0);
  expect(tests[0]).toMatchObject({
    set: 'INTERFERON_RESPONSE',
    size: 10,
    direction: 'up',
    p_perm: 2 / 924,
  });
  expect(tests[0].statistic).toBeCloseTo(11.151, 3);
  expect([scores.length, weights.length]).toEqual([6, 60]);
  expect(notes).toMatch(/log/);
  expect(stdout).toMatch(/INTERFERON_RESPONSE: higher in treated/);
});

it('removes an earlier run’s tests when there is no question', async () => {
  const out = join(folder, 'out');
  await eigenpath('activity', ...CLEAN, ...COMPARE, '--bootstrap', '0', '--out', out);
  expect(readdirSync(out)).toEqual(expect.arrayContaining(['tests.tsv', 'tree.nwk']));
  expect((await eigenpath('activity', ...CLEAN, '--out', out)).status).toBe(0);
  expect(readdirSync(out).sort()).toEqual(['notes.txt', 'scores.tsv', 'sets.tsv', 'weights.tsv']);
});

it('leaves the user’s own files, though results can have their names', async () => {
  const own = { 'contrasts.tsv': 'id\tvariable\n', 'tree.nwk': '(mouse,rat);\n' };
  for (const [name, content] of Object.entries(own)) write(`own/${name}`, content);
  expect((await eigenpath('activity', ...CLEAN, '--out', join(folder, 'own'))).status).toBe(0);
  for (const [name, content] of Object.entries(own))
    expect(readFileSync(join(folder, 'own', name), 'utf8')).toBe(content);
});

it('never writes over an input', async () => {
  const sets = write('beside/sets.tsv', text('clean/sets.gmt'));
  const flags = ['--expression', input('clean/expression.tsv'), '--sets', sets];
  const { status, stderr } = await eigenpath('activity', ...flags, '--out', dirname(sets));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/sets.tsv is an input/)]);
  expect(readFileSync(sets, 'utf8')).toBe(text('clean/sets.gmt'));
});

it('writes Kaplan–Meier curves for the halves of a score', async () => {
  // The treated, S07 to S12, have the interferon response and die one by one.
  const rows = Array.from({ length: 12 }, (_, j) =>
    [`S${String(j + 1).padStart(2, '0')}`, 12 - j, j < 6 ? 'alive' : 'dead'].join('\t'),
  );
  const sheet = write('survival.tsv', ['sample\tmonths\tstatus', ...rows].join('\n'));
  const out = join(folder, 'survival');
  const files = [...CLEAN.slice(0, 2), '--samples', sheet, ...REST.slice(2)];
  await eigenpath('activity', ...files, '--survival', 'months:status', '--out', out);
  const steps = parseTsv(readFileSync(join(out, 'kaplan-meier.tsv'), 'utf8'));
  const curve = (wanted) =>
    steps
      .filter(({ set, half }) => set === 'INTERFERON_RESPONSE' && half === wanted)
      .map(({ time, survival }) => [time, Math.round(6 * survival)]);
  expect(curve('high')).toEqual([1, 2, 3, 4, 5, 6].map((time) => [time, 6 - time]));
  expect(curve('low')).toEqual([7, 8, 9, 10, 11, 12].map((time) => [time, 6]));
});

it.each([
  [[...COMPARE, '--categorical', 'age'], /Name it in --adjust too/],
  [[...COMPARE, '--compare', 'group:control:treated'], /one comparison/],
  [['--spearman'], /--spearman needs --correlate/],
  [['--anova', 'group', '--subject', 'subject'], /adjust for “subject” instead/],
])('refuses %j, and says what to do', async (flags, message) => {
  const { status, stderr } = await activity(...CLEAN, ...flags);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

it('takes back a covariate whose reading was given', async () => {
  const flags = ['--adjust', 'age', '--numeric', 'Age', '--no-adjust'];
  expect((await activity(...CLEAN, ...COMPARE, ...flags)).status).toBe(0);
});

it('keeps names that look like formulas as text', async () => {
  const expression = write('formula.tsv', text('clean/expression.tsv').replace('S01', '@S01'));
  const sets = write('formula.gmt', tabbed('=1+1|na|STAT1|IRF7|IRF9'));
  const result = await activity('--expression', expression, '--sets', sets);
  expect([result.scores[0].set, result.weights[0].set, samplesOf(result)[0]]).toEqual([
    "'=1+1",
    "'=1+1",
    "'@S01",
  ]);
});

it('filters with --where', async () => {
  const result = await activity(...CLEAN, '--where', 'group=control', 'sample!=S01');
  expect(samplesOf(result)).toEqual(['S02', 'S03', 'S04', 'S05', 'S06']);
});

it('gives the table’s result from a folder with a file for each sample', async () => {
  const [header, ...rows] = text('raw-counts/expression.tsv')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  header
    .slice(1)
    .forEach((sample, j) =>
      write(
        `htseq/${sample}.counts.txt`,
        tabbed(...rows.map((row) => `${row[0]}|${row[j + 1]}`), '__no_feature|99999'),
      ),
    );
  write('htseq/README.md', 'Not data');
  const [merged, whole] = await Promise.all(
    [join(folder, 'htseq'), input('raw-counts/expression.tsv')].map((path) =>
      activity('--expression', path, ...REST, ...COMPARE),
    ),
  );
  expect(merged.tests).toHaveLength(6);
  expect(merged.tests).toEqual(whole.tests);
});

it('reads the sheets that --sheet names', async () => {
  const book = write('study.xlsx', binary('study.xlsx'));
  const args = ['--expression', book, '--samples', book, ...SMALL, '--where', 'group=traité'];
  const result = await activity(...args, '--sheet', 'Logs', 'samples=Clinical');
  expect(samplesOf(result)).toEqual(['S3', 'S4']);
  expect(result.weights.map(({ gene }) => gene).sort()).toEqual(['IRF7', 'STAT1']);
});

it('names the flag that answers a question, and takes it', async () => {
  const args = ['--expression', write('cells.h5ad.gz', binary('dense.h5ad.gz')), ...SMALL];
  const asked = await activity(...args);
  expect([asked.status, asked.scores]).toEqual([2, undefined]);
  expect(asked.stderr).toMatch(/--pseudobulk donor\n[^]*--no-pseudobulk/);
  expect(samplesOf(await activity(...args, '--pseudobulk', 'donor'))).toEqual(['a', 'b']);
  expect(samplesOf(await activity(...args, '--no-pseudobulk'))).toHaveLength(6);
});

it.each([
  [
    ['--expression', join(folder, 'absent.tsv'), ...REST],
    /absent.tsv cannot be opened: no such file/,
  ],
  [['--expression', input('clean/expression.tsv')], /--sets/],
  [[...CLEAN, '--compare', 'group'], /COLUMN:A:B/],
  [[...CLEAN, '--compare', 'arm:a:b'], /no column “arm”.*“group”/],
  [[...CLEAN, ...COMPARE, '--anova', 'group'], /cannot be used with/],
  [[...CLEAN, '--pair', 'subject'], /--pair needs a question/],
  [[...CLEAN, '--permutations', '0'], /whole number from 1/],
  [[...CLEAN, '--sheet', 'Counts'], /no workbook/],
])('exits with 2 and the cause for wrong flags (%#)', async (args, cause) => {
  const { status, stderr } = await activity(...args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

it('prints help and exits with 0', async () => {
  expect(await eigenpath('activity', '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--compare'),
  });
});

it('serves the page on loopback, and refuses a port that is taken', async () => {
  const { url, stop } = await serveSite();
  onTestFinished(stop);
  expect(new URL(url).hostname).toBe('127.0.0.1');
  expect(await (await fetch(url)).text()).toMatch(/Content-Security-Policy/);
  expect((await fetch(`${url}absent.js`)).status).toBe(404);
  const second = await eigenpath('serve', '--port', new URL(url).port);
  expect([second.status, second.stderr]).toEqual([2, expect.stringMatching(/another with --port/)]);
});
