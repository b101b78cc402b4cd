import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { activity } from '../support/command.js';
import {
  chooseFiles,
  CLEAN,
  download,
  pick,
  press,
  runAnalysis,
  tableRows,
  textFile,
  useSite,
} from '../support/page.js';

const open = useSite();
const poll = (read) => expect.poll(read, { timeout: 20_000 });

async function compareClean() {
  const page = await open();
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  return page;
}

it('runs the influenza example with one click, and finds the interferon response', async () => {
  const page = await open();
  await press(page, 'Run the example');
  await page.getByText('9 symptomatic, 8 asymptomatic').waitFor();
  await page.getByRole('searchbox', { name: 'Find a pathway or gene' }).fill('interferon');
  await poll(async () => (await tableRows(page)).map((cells) => cells[1])).toEqual([
    'higher in symptomatic',
    'higher in symptomatic',
  ]);
  for (const cells of await tableRows(page)) expect(Number(cells[5])).toBeLessThan(0.001);
});

it('says in words which way each pathway goes, with the exact p-values', async () => {
  const page = await compareClean();
  const [first, second] = await tableRows(page);
  expect([first[0], first[1], first[4], first[5]]).toEqual([
    'INTERFERON RESPONSE',
    'higher in treated',
    '11.15',
    '0.0022',
  ]);
  expect([second[0], second[1], second[4], second[5]]).toEqual([
    'CELL DIVISION',
    'lower in treated',
    '−5.83',
    '0.0043',
  ]);
  await page.getByText('2 of 6 pathways are significant').waitFor();
  await page.getByText('The smallest attainable p is 0.0022').waitFor();
  await page.getByRole('main').getByText('6 subjects with several samples').waitFor();
});

it('gives the same numbers as the command line, to the last bit', async () => {
  const page = await compareClean();
  const [expression, samples, sets] = CLEAN;
  const command = await activity(
    '--expression',
    expression,
    '--samples',
    samples,
    '--sets',
    sets,
    '--compare',
    'group:treated:control',
  );
  expect(command.tests).toHaveLength(6);
  for (const name of ['tests', 'scores', 'weights'])
    expect(await download(page, `${name}.tsv`)).toEqual(command[name]);
});

it('sorts by a column, searches by gene, and follows the arrow keys', async () => {
  const page = await compareClean();
  const names = async () => (await tableRows(page)).map(([name]) => name);
  await press(page, 'Pathway');
  await poll(async () => (await names())[0]).toBe('ANTIGEN PRESENTATION');
  await press(page, /^Pathway\b(?!s)/);
  await poll(async () => (await names())[0]).toBe('RESPIRATORY CHAIN');

  await page.getByRole('grid').press('ArrowDown');
  await page.getByRole('heading', { name: /^GLYCOLYSIS/ }).waitFor();

  await page.getByRole('searchbox', { name: 'Find a pathway or gene' }).fill('cdk1');
  await poll(names).toEqual(['CELL DIVISION']);
});

it('asks about repeated subjects before a correlation, then draws each group’s line', async () => {
  const page = await open();
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'age');
  await pick(page, 'Test', 'correlate');
  await page.getByRole('alert').getByText('can give false hits').waitFor();
  await press(page, 'Treat the samples as independent');
  await runAnalysis(page);
  expect((await tableRows(page))[0].slice(0, 4)).toEqual([
    'EXTRACELLULAR MATRIX',
    'rises with age',
    '10 · 0',
    expect.stringMatching(/^0\.87 0\.\d\d to 0\.\d\d$/),
  ]);

  await pick(page, 'Group by', 'group');
  await poll(() =>
    page.locator('svg[aria-label="Activity against age"] [aria-label=link] path').count(),
  ).toBe(2);
});

it('marks results as outdated when the question changes, until it is run again', async () => {
  const page = await compareClean();
  await pick(page, 'Group', 'control');
  await page.getByText('have changed since these results').waitFor();
  await runAnalysis(page);
  expect((await tableRows(page))[0][1]).toBe('lower in control');
});

it('shows names that look like markup as text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const [expression, samples, sets] = CLEAN.map((path) => readFileSync(path, 'utf8'));
  const page = await open();
  await chooseFiles(page, [
    textFile('e.tsv', expression),
    textFile('s.tsv', samples.replaceAll('treated', markup)),
    textFile('g.gmt', sets.replace('INTERFERON_RESPONSE', `=${markup}`)),
  ]);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  await page.locator('main svg circle').first().waitFor();
  expect((await tableRows(page))[0].slice(0, 2)).toEqual([`=${markup}`, `higher in ${markup}`]);
  expect(await page.locator('main img').count()).toBe(0);
  expect((await download(page, 'tests.tsv'))[0].set).toBe(`'=${markup}`);
});
