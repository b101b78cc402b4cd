// The other scores and their comparison, in the page.
import { createRequire } from 'node:module';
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
  useSite,
} from '../support/page.js';

const open = useSite();

async function openClean() {
  const page = await open();
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await pick(page, 'Reference', 'control');
  return page;
}

it('scores by GSVA as the command does, and shows nothing that is PLAGE’s', async () => {
  const page = await openClean();
  await pick(page, 'Score', 'gsva');
  await pick(page, 'Kernel', 'none');
  await runAnalysis(page);
  const pathway = page.getByRole('region', { name: 'Selected pathway' });
  await pathway.getByText('Each dot is a sample').waitFor();
  expect(await pathway.innerText()).toMatch(/correlation with the score.*GSVA \(no kernel\)/);
  expect(await page.getByRole('main').innerText()).not.toMatch(/weight|explain|unstable/i);

  const [expression, , sets] = CLEAN;
  const { scores } = await activity(
    ...['--expression', expression, '--sets', sets, '--method', 'gsva', '--kernel', 'none'],
  );
  expect(await download(page, 'scores.tsv')).toEqual(scores);
});

it('offers the Gaussian kernel when Poisson is asked of logs', async () => {
  const page = await openClean();
  await pick(page, 'Score', 'gsva');
  await pick(page, 'Kernel', 'poisson');
  await press(page, 'Run analysis');
  await press(page, 'Use the Gaussian kernel');
  await runAnalysis(page);
  expect(await page.getByRole('main').innerText()).toContain('Scored by GSVA (Gaussian kernel)');
});

it('sets the methods side by side, and follows the choice of methods', async () => {
  const page = await openClean();
  await page.getByText('Compare methods', { exact: true }).click();
  await press(page, 'Compare');
  expect((await tableRows(page)).map((cells) => cells.length)).toEqual([8, 8, 8, 8, 8, 8]);

  await page.getByRole('checkbox', { name: 'GSEA', exact: true }).uncheck();
  await page.getByRole('columnheader', { name: /^GSEA/ }).first().waitFor({ state: 'hidden' });
  await page.getByRole('gridcell', { name: 'CELL DIVISION' }).click();
  const pathway = page.getByRole('region', { name: 'Selected pathway' });
  expect(await pathway.innerText()).toMatch(/CELL DIVISION[^]*PLAGE[^]*lower in treated/);
  await press(page, /ssGSEA and singscore$/);
  await page.getByRole('img', { name: 'Ranks by ssGSEA and singscore' }).waitFor();

  const rows = await download(page, 'methods.tsv');
  const { plage_statistic: t } = rows.find(({ set }) => set === 'INTERFERON_RESPONSE');
  expect(t).toBeCloseTo(11.151, 3);

  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  const { violations } = await page.evaluate(() => window.axe.run('main'));
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);

  await pick(page, 'Show', 'opposite');
  await page.getByText('No pathway fits.').waitFor();
});
