import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, it, onTestFinished } from 'vitest';
import { eigenpath, parseTsv } from '../support/command.js';
import { chooseFiles, download, pick, press, textFile, useSite } from '../support/page.js';
import { tsv } from '../support/signatures.js';
import { fixture } from '../support/studies.js';

const open = useSite();
const { values, ratios, sets, expected } = fixture('signature');

function tableOf(name, samples, rows) {
  const lines = rows.map((row, i) => [`G${i + 1}`, ...samples.map((_, j) => row[j] ?? 'NA')]);
  return textFile(name, tsv([['gene', ...samples], ...lines]));
}

const SETS = textFile(
  'sets.gmt',
  tsv(sets.map((genes, k) => [`SET${k}`, 'na', ...genes.map((i) => `G${i}`)])),
);
const RATIOS = tableOf('ratios.tsv', ['A', 'B'], ratios);
const VALUES = tableOf('values.tsv', [...'pqrstuvw'], values);

const see = (within, text) => within.getByText(text).first().waitFor();
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

async function start(file) {
  const page = await open();
  await chooseFiles(page, [file, SETS]);
  await press(page, 'Signatures');
  return page;
}

async function expectPefs(page, sample, matrix, column) {
  const read = async () => (await download(page, 'pef.tsv')).map((row) => row[sample]);
  const inR = matrix.map((row) => (row[column] === null ? 'NA' : expect.closeTo(row[column], 9)));
  await expect.poll(read, { timeout: 30_000, interval: 500 }).toEqual(inR);
}

it('describes a single column of ratios', async () => {
  const page = await open();
  await chooseFiles(page, [tableOf('one.tsv', ['log2FC'], ratios), SETS]);
  await press(page, 'Show the Fisher signature');
  await press(page, 'Use these');
  await expectPefs(page, 'log2FC', expected.given, 0);
});

it('follows the cut-offs and the chosen pathways, and explains a cell of the figure', async () => {
  const page = await start(RATIOS);
  await press(page, 'Use these');
  await heading(page, '2 signatures');

  await pick(page, 'A gene has changed', 'fixed');
  await page.getByLabel('Up, log₂').fill('9');
  await page.getByLabel('Down, log₂').fill('-9');
  await see(page, 'No pathway is called in any sample.');
  await see(page, /None of its 399 genes passes the cut-offs, log₂ ratios of −9.00 and 9.00/);
  await page.getByLabel('Up, log₂').fill('0.505');
  await page.getByLabel('Down, log₂').fill('-0.505');
  await expectPefs(page, 'B', expected.givenFixed, 1);

  await pick(page, 'A gene has changed', 'sigma');
  await press(page, 'Choose pathways…');
  await page.getByRole('dialog').getByLabel('SET0').check();
  await press(page, 'Test 1 pathway');
  await see(page, '1 pathway by 2 signatures');
  await page.getByRole('application', { name: 'Cells of Pathway signatures' }).press('Enter');
  const evidence = page.getByRole('dialog', { name: 'SET0' });
  await evidence.getByRole('row', { name: 'In the pathway 11 8 19' }).waitFor();
  await see(evidence, 'Adjusted for 1 pathway');
});

it('lets controls be set by hand, and keeps each study’s own through switching', async () => {
  const page = await start(VALUES);
  await see(page, 'Neither the sheet nor the sample names show which samples are the controls.');
  await press(page, 'Set up by hand…');
  await pick(page, 'Role of all shown', 'control');
  for (const sample of 'pq') await pick(page, `Role of ${sample}`, 'treated');
  await press(page, 'Use these');
  await expectPefs(page, 'p', expected.pooled, 0);

  // Another study's table may have the same name.
  await chooseFiles(page, [{ ...RATIOS, name: 'values.tsv' }]);
  await press(page, 'Add as another study');
  await press(page, 'Use these');
  await heading(page, '4 signatures');
  await press(page, 'Rename…');
  await page.getByLabel('Name', { exact: true }).fill('Published');
  await press(page, 'Rename');
  await page.getByRole('group', { name: 'Published' }).waitFor();

  await pick(page, 'Study', { label: 'values' });
  await see(page, '400 rows × 8 columns');
  await expectPefs(page, 'q', expected.pooled, 1);
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Remove this study');
  await heading(page, '2 signatures');
  await expectPefs(page, 'A', expected.given, 0);
});

async function saved(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return file.path();
}

it('carries the studies into the report, and into a project that the command reruns', async () => {
  const page = await start(RATIOS);
  await press(page, 'Use these');
  await chooseFiles(page, [tableOf('more.tsv', ['C', 'D'], ratios)], 'Add another study…');
  await page.getByRole('group', { name: 'more' }).waitFor();
  await press(page, 'Use these');
  await heading(page, '4 signatures');
  await see(page, /percentage of 1,000 resampled trees/);
  const [pef, tree] = [await download(page, 'pef.tsv'), await download(page, 'tree.nwk')];

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run('main'));
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);

  await press(page, 'Save and report');
  const report = readFileSync(await saved(page, /^Save the report/), 'utf8');
  expect(report).toMatch(/Pathway signatures[^]*<svg[^]*Each study was normalised separately/);

  const out = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const { stderr } = await eigenpath('run', await saved(page, /^Save the project/), '--out', out);
  expect(stderr).toBe('');
  const read = (name) => readFileSync(join(out, 'signatures', name), 'utf8');
  expect(parseTsv(read('pef.tsv'))).toEqual(pef);
  expect(read('tree.nwk')).toBe(tree);
});
