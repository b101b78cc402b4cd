import { basename } from 'node:path';
import { expect, it } from 'vitest';
import {
  chooseFiles,
  CLEAN,
  download,
  drop,
  input,
  pick,
  press,
  runAnalysis,
  tableRows,
  useSite,
} from '../support/page.js';

const open = useSite();
const [EXPRESSION, SAMPLES, SETS] = CLEAN;

async function expectCleanResult(page) {
  await runAnalysis(page);
  expect((await tableRows(page))[0][4]).toBe('11.15');
}

it('takes dropped files one by one, in any order', async () => {
  const page = await open();
  for (const path of [SETS, SAMPLES, EXPRESSION]) {
    await drop(page, [path]);
    await page.getByRole('button', { name: `Remove ${basename(path)}` }).waitFor();
  }
  await pick(page, 'Column', 'group');
  await expectCleanResult(page);
});

it('takes a dropped folder', async () => {
  const page = await open();
  await drop(page, [input('clean')]);
  await page.getByRole('button', { name: 'Remove clean/expression.tsv' }).waitFor();
  await pick(page, 'Column', 'group');
  await expectCleanResult(page);
});

it('names the file, line and remedy of bad input, and keeps what was loaded', async () => {
  const page = await open();
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await chooseFiles(page, input('bad-number/expression.tsv'));
  expect(await page.getByRole('alert').textContent()).toMatch(
    /expression\.tsv, line \d+: .*LDHA.*S05.*9\.41\.7.*Correct it/,
  );
  await expectCleanResult(page);
});

it('reports the scale that it recognised, and lets the user override it', async () => {
  const page = await open();
  await chooseFiles(page, [input('linear-scale/expression.tsv'), SAMPLES, SETS]);
  const tile = page.locator('.scale-tile');
  await tile.getByText('transformed to log₂(x)').waitFor();
  await tile.getByRole('combobox').selectOption('as-is');
  await tile.getByText('used as they are').waitFor();
});

it('previews each file, and names what it left out', async () => {
  const page = await open();
  await chooseFiles(page, [input('constant-genes/expression.tsv'), SAMPLES, SETS]);
  const note = page.getByRole('listitem').filter({ hasText: 'the same in every sample' });
  expect(await note.textContent()).toMatch(/IRF9.*SDHB/);
  await page.getByRole('columnheader', { name: 'S01' }).waitFor();
  await page.getByRole('cell', { name: 'ACTB' }).waitFor();
});

it('reads a workbook under the security policy', async () => {
  const page = await open();
  await chooseFiles(page, [EXPRESSION, input('samples-workbook/samples.xlsx'), SETS]);
  await pick(page, 'Column', 'group');
  await expectCleanResult(page);
});

it('asks what to do with three groups instead of choosing two', async () => {
  const page = await open();
  await chooseFiles(page, [EXPRESSION, input('three-groups/samples.tsv'), SETS]);
  await pick(page, 'Column', 'group');
  await page.getByRole('button', { name: 'Score without a test' }).waitFor();
  expect(
    await page.getByRole('combobox', { name: 'Test' }).locator('option').allTextContents(),
  ).toEqual(['3 values: choose…', 'Two groups (t test)', 'All groups (ANOVA)']);
  await pick(page, 'Test', 'anova');
  await runAnalysis(page);
  expect((await tableRows(page))[0][1]).toMatch(/^highest in /);
});

it('asks before merging labels that differ in case', async () => {
  const page = await open();
  await chooseFiles(page, [EXPRESSION, input('group-label-case/samples.tsv'), SETS]);
  await pick(page, 'Column', 'group');
  await press(page, 'Merge them');
  await expectCleanResult(page);

  await press(page, 'Import report');
  await press(page, 'Undo');
  await page.getByRole('button', { name: 'Merge them' }).waitFor();
});

it('tests groups that were typed on screen, with a pasted list of genes', async () => {
  const page = await open();
  await chooseFiles(page, EXPRESSION);
  await press(page, 'Type groups…');
  await page.getByLabel('Group to assign').fill('treated');
  await press(page, 'Assign to 12 samples');
  for (let j = 1; j <= 6; j++) await page.getByLabel(`S0${j}`, { exact: true }).fill('control');
  await press(page, 'Save groups');

  await press(page, 'Browse…');
  await press(page, 'Your own');
  await page
    .getByLabel('Genes', { exact: true })
    .fill('STAT1, IRF7 IRF9\nISG15,MX1\nIFIT2 IFIT3 RSAD2, USP18, IFIH1');
  await press(page, 'Add the list');
  await page.getByRole('button', { name: 'Remove Pasted list.grp' }).waitFor();
  await pick(page, 'Column', 'typed group');
  await expectCleanResult(page);
  expect(await tableRows(page)).toHaveLength(1);
});

it('searches the built-in sets and tests the ones picked', async () => {
  const page = await open();
  await chooseFiles(page, [EXPRESSION, SAMPLES]);
  await pick(page, 'Column', 'group');
  await press(page, 'Browse…');
  await page.getByRole('checkbox', { name: /^Hallmark/ }).uncheck();
  await page
    .getByLabel('Find sets by name or gene')
    .fill('REACTOME_INTERFERON_ALPHA_BETA_SIGNALING');
  await press(page, 'Tick these 1');
  await press(page, 'Use 1 set');
  await runAnalysis(page);
  expect(await download(page, 'tests.tsv')).toMatchObject([
    { set: 'REACTOME_INTERFERON_ALPHA_BETA_SIGNALING', direction: 'up' },
  ]);
});

it('filters by a column, excludes a sample on the map, and undoes that', async () => {
  const page = await open();
  const kept = (text) =>
    page.getByRole('heading', { name: `Samples ${text}`, exact: true }).waitFor();
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await press(page, 'Filter…');
  const dialog = page.getByRole('dialog');
  await pick(dialog, 'Action', 'remove');
  await pick(dialog, 'Column', 'subject');
  await dialog.getByRole('checkbox', { name: /^P1/ }).check();
  await press(page, 'Apply');
  await kept('10 of 12');

  await press(page, 'Quality');
  await page
    .locator('svg[aria-label="Principal components"] circle', { hasText: 'S03' })
    .dispatchEvent('click');
  await press(page, 'Exclude this sample');
  await kept('9 of 12');
  await runAnalysis(page);
  expect(Object.keys((await download(page, 'scores.tsv'))[0]).join(' ')).toBe(
    'set S02 S04 S05 S06 S07 S08 S10 S11 S12',
  );

  await press(page, 'Quality');
  await press(page, 'Undo the exclusion of S03');
  await kept('10 of 12');
});

it('replaces the example, with its filter and question, by the user’s own files', async () => {
  const page = await open();
  await press(page, 'Run the example');
  await page.getByRole('grid').waitFor();
  await chooseFiles(page, CLEAN);
  await page
    .getByRole('button', { name: 'Remove influenza-samples.tsv' })
    .waitFor({ state: 'hidden' });
  await page.getByRole('heading', { name: 'Samples 12', exact: true }).waitFor();
  await pick(page, 'Column', 'group');
  await expectCleanResult(page);
  expect(await tableRows(page)).toHaveLength(6);
});

it('asks whether a second table replaces the study, and then starts clean', async () => {
  const page = await open();
  await chooseFiles(page, CLEAN);
  await press(page, 'Quality');
  await pick(page, 'Sample', 'S03');
  await press(page, 'Exclude this sample');
  await page.getByRole('heading', { name: 'Samples 11 of 12' }).waitFor();

  await chooseFiles(
    page,
    ['expression.csv', 'samples.csv'].map((name) => input(`decimal-comma/${name}`)),
  );
  await press(page, 'Replace the study');
  await page.getByRole('button', { name: 'Remove samples.tsv' }).waitFor({ state: 'hidden' });
  await pick(page, 'Column', 'group');
  await expectCleanResult(page);
});

it('lets a question be taken back', async () => {
  const page = await open();
  await chooseFiles(page, [
    ...['expression', 'samples'].map((name) => input(`one-per-group/${name}.tsv`)),
    SETS,
  ]);
  await pick(page, 'Column', 'group');
  await page.getByRole('alert').getByText('at least two samples in each group').waitFor();
  await pick(page, 'Column', '');
  await press(page, 'Score without a test');
  await page.getByText('6 pathways scored in 2 samples').waitFor();
});

it('offers the Fisher signature when each group has one sample', async () => {
  const page = await open();
  await chooseFiles(page, [
    ...['expression', 'samples'].map((name) => input(`one-per-group/${name}.tsv`)),
    SETS,
  ]);
  await pick(page, 'Column', 'group');
  await press(page, 'Show the Fisher signature');
  await press(page, 'Use these');
  const calls = (await download(page, 'sbef.tsv'))
    .map(Object.values)
    .filter(([, call]) => call !== 0);
  expect(calls).toEqual([['INTERFERON_RESPONSE', 1]]);
  expect(await page.locator('.call').allTextContents()).toEqual(['up']);
});
