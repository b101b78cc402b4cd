import { expect, it } from 'vitest';
import { CLINIC_FILES } from '../support/clinic.js';
import {
  chooseFiles,
  download,
  input,
  pick,
  press,
  runAnalysis,
  tableRows,
  textFile,
  useSite,
} from '../support/page.js';

const open = useSite();

async function ask(column) {
  const page = await open();
  await chooseFiles(
    page,
    Object.entries(CLINIC_FILES).map(([name, text]) => textFile(name, text)),
  );
  await pick(page, 'Column', column);
  return page;
}

const group = (page, name) => page.getByRole('group', { name, exact: true });
const hitsIn = (rows) => rows.filter((row) => row.p_fwer < 0.05).map(({ set }) => set);

it('names a confounded batch before the run, and adjusts for it in two clicks', async () => {
  const page = await ask('response');
  await group(page, 'Before you run').getByText('“batch” is confounded with “response”').waitFor();
  await press(page, 'Adjust for batch');
  await press(page, 'Categories');
  await runAnalysis(page);
  await page.getByText('adjusted for batch (3 categories)').waitFor();
  expect(hitsIn(await download(page, 'tests.tsv'))).toEqual(['RESPONSE']);
  expect((await tableRows(page))[0].join()).toMatch(/higher in responder.*\d\.\d\d to \d\.\d\d/);
});

it('takes a time of follow-up for survival, and draws its curves', async () => {
  const page = await ask('os_months');
  expect(await page.getByRole('checkbox', { name: 'Dead' }).isChecked()).toBe(true);
  await runAnalysis(page);
  expect((await tableRows(page))[0].join()).toContain('more risk when high');
  await page.getByRole('img', { name: 'Kaplan–Meier curves' }).getByText('At risk').waitFor();
  await pick(page, 'Split scores into', 'thirds');
  await group(page, 'Survival by score')
    .getByRole('row', { name: /^Middle 12 / })
    .waitFor();
});

it('finds which groups differ after an ANOVA', async () => {
  const page = await ask('subtype');
  await pick(page, 'Test', 'anova');
  await runAnalysis(page);
  await press(page, 'Find which groups differ');
  await page.getByText('allows for all 36 contrasts').waitFor();
  expect(await group(page, 'This pathway in every two groups').getByRole('row').count()).toBe(4);
  expect(hitsIn(await download(page, 'contrasts.tsv'))).toEqual(['BASAL', 'BASAL']);
});

it('says before the run that “<5” is left out, and correlates within groups', async () => {
  const page = await ask('crp');
  await group(page, 'Before you run').getByText('such as “<5”, not read as a number').waitFor();
  await runAnalysis(page);
  await pick(page, 'Group by', 'response');
  const row = group(page, 'Correlation within each group').getByRole('row', { name: /^responder/ });
  expect(await row.innerText()).toMatch(/16\s+0\.\d\d\s+0\.\d\d to 0\.\d\d/);
});

it('says that three against three are too few, and offers a parametric t and signatures', async () => {
  const page = await open();
  const files = ['three-per-group/expression.tsv', 'three-per-group/samples.tsv', 'clean/sets.gmt'];
  await chooseFiles(page, files.map(input));
  await pick(page, 'Column', 'group');
  const advice = group(page, 'Before you run');
  await advice.getByText('The smallest attainable p is 0.1, so nothing').waitFor();
  await advice.getByRole('checkbox', { name: /parametric t test/ }).check();
  await runAnalysis(page);
  await page.getByRole('columnheader', { name: 'Adjusted p parametric' }).waitFor();
  await press(page, 'Describe by signatures');
  expect(await page.locator('nav [aria-current=true]').innerText()).toMatch(/signatures/i);
});
