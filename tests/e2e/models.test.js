import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { modelFixture, useFolder } from '../support/models.js';
import {
  chooseFiles,
  CLEAN,
  download,
  drop,
  pick,
  press,
  runAnalysis,
  tableRows,
  useSite,
} from '../support/page.js';

const open = useSite();
const { write, run } = useFolder();
const expected = JSON.parse(readFileSync(modelFixture('expected.json'), 'utf8'));
const MODEL = modelFixture('version-1.epmodel');
const NEW = readFileSync(modelFixture('new.tsv'), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => line.split('\t'));
const patient = (file, j, change = (count) => count) =>
  write(
    file,
    NEW.map((row, i) => [row[0], i === 0 ? row[j] : change(row[j])]),
  );
const reportOf = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

it('saves a model from a cohort, and on another day reports on one patient', async () => {
  const first = await open();
  await chooseFiles(first, ['cohort.tsv', 'sets.gmt'].map(modelFixture));
  await press(first, 'Reference model');
  await press(first, 'Make the model');
  const [saved] = await Promise.all([
    first.waitForEvent('download'),
    press(first, 'Save the model'),
  ]);
  const file = write('ward.epmodel', []);
  await saved.saveAs(file);
  const { model } = await run(
    'model',
    '--expression',
    modelFixture('cohort.tsv'),
    '--sets',
    modelFixture('sets.gmt'),
  );
  expect(readFileSync(file, 'utf8')).toBe(readFileSync(model, 'utf8'));

  const page = await open();
  await drop(page, [file, patient('b.tsv', 2)]);
  await reportOf(page, 'New-B');
  await page.getByRole('img', { name: 'Percentiles of New-B' }).waitFor();
  expect(await tableRows(page)).toHaveLength(3);
  for (const { set, percentile } of await download(page, 'report.tsv'))
    expect(percentile).toBeCloseTo(expected.model[set].percentiles[1], 5);

  await pick(page, 'Download', 'Replace names by codes');
  expect((await download(page, 'report.tsv'))[0].sample).toBe('S001');
});

it('takes the patient’s file before the model, and the next patient’s after it', async () => {
  const page = await open();
  await drop(page, [patient('a.tsv', 1)]);
  await page.getByText('a.tsv').first().waitFor();
  await drop(page, [MODEL]);
  await reportOf(page, 'New-A');
  expect(await page.getByRole('alert').count()).toBe(0);
  await drop(page, [patient('b.tsv', 2)]);
  await reportOf(page, 'New-B');
});

it('refuses another scale or a damaged model, and keeps what is open', async () => {
  const page = await open();
  await drop(page, [MODEL, patient('logs.tsv', 2, Math.log2)]);
  await page.getByText(/looks like log-scale values.*Give its raw counts/).waitFor();
  await chooseFiles(page, [patient('b.tsv', 2)], 'Choose another file…');
  await reportOf(page, 'New-B');
  await drop(page, [write('cut.epmodel', [[readFileSync(MODEL, 'utf8').slice(0, 2000)]])]);
  await page.getByText('cut.epmodel is damaged').waitFor();
  await reportOf(page, 'New-B');
});

it('keeps the model and the sample that is shown in a project', async () => {
  const first = await open();
  await drop(first, [MODEL, modelFixture('new.tsv')]);
  await pick(first, 'Sample', 'New-B');
  await press(first, 'Save and report');
  const [saved] = await Promise.all([
    first.waitForEvent('download'),
    press(first, /^Save the project/),
  ]);
  const file = write('kept.eigenpath', []);
  await saved.saveAs(file);

  const page = await open();
  await drop(page, [file]);
  await reportOf(page, 'New-B');
});

it('maps samples by metapathways, and shows a pathway’s further metagenes', async () => {
  const page = await open();
  await chooseFiles(page, ['cohort.tsv', 'sets.gmt'].map(modelFixture));
  await press(page, 'Score without a test');
  await page.getByText('second and third metagenes').click();
  const { share } = expected.metagenes.SMALL[1];
  await page.getByText(`Second metagene: ${Math.round(100 * share)}% of the variation`).waitFor();

  await press(page, 'Metapathways');
  const map = page.getByRole('img', { name: 'Map of the samples by metapathways' });
  await expect.poll(() => map.locator('circle').count()).toBe(16);
  const loadings = await download(page, 'loadings.tsv');
  expect(loadings.map((row) => row.r_1)).toEqual(
    expected.metapathways[0].correlations.map((r) => expect.closeTo(r, 7)),
  );
});

it('folds overlapping hits under the strongest, and unfolds them by keyboard', async () => {
  const [[name, , ...genes], ...others] = readFileSync(CLEAN[2], 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  const copies = [0, 1, 2].map((cut) => [`${name}_${cut}`, 'na', ...genes.slice(cut)]);
  const page = await open();
  await chooseFiles(page, [CLEAN[0], CLEAN[1], write('overlapping.gmt', [...copies, ...others])]);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  const all = (await tableRows(page)).length;
  const tests = (await download(page, 'tests.tsv')).filter(({ set }) => set.startsWith(name));
  expect(tests.map(({ theme }) => theme)).toEqual(Array(3).fill(tests[0].set));

  await page.getByLabel('Group pathways that share').check();
  expect(await tableRows(page)).toHaveLength(all - 2);
  await page.getByRole('row').filter({ hasText: '+2' }).getByRole('gridcell').last().click();
  await page.getByRole('grid').press('ArrowRight');
  expect(await tableRows(page)).toHaveLength(all);
  await press(page, '2 more pathways in this theme');
  expect(await tableRows(page)).toHaveLength(all - 2);
});
