import { expect, it } from 'vitest';
import { chooseFiles, download, pick, runAnalysis, tableRows, useSite } from '../support/page.js';
import { publicData } from '../support/public-data.js';

const open = useSite();

it('runs the smoking study in Chromium from the files as they are, on both scales', async () => {
  const page = await open();
  const files = [
    'genesets/HG_U133A.chip.gz',
    'smoking/GSE994_samples.tsv',
    'smoking/GSE994_series_matrix.txt.gz',
    'genesets/msigdb_c2_2005_symbols.gmt',
  ];
  await chooseFiles(page, files.map(publicData));
  await pick(page, 'Column', 'smoking');
  await pick(page, 'Test', 'compare');
  await runAnalysis(page);
  await page.getByText('34 current, 23 never').waitFor();
  expect((await tableRows(page)).find(([name]) => name.includes('Glutathione'))[1]).toBe(
    'higher in current',
  );

  const statistic = (tests, code) => tests.find(({ set }) => set.startsWith(code)).statistic;
  await page.getByText('Options').click();
  await pick(page, 'Gene names', 'literal');
  await runAnalysis(page);
  expect(statistic(await download(page, 'tests.tsv'), 'MAP00480')).toBeCloseTo(7.537166, 5);

  await pick(page, 'Scale', 'as-is');
  await runAnalysis(page);
  const tests = await download(page, 'tests.tsv');
  expect(tests).toHaveLength(519);
  expect(statistic(tests, 'MAP00480')).toBeCloseTo(8.59128, 5);
  expect(statistic(tests, 'MAP00361')).toBeCloseTo(-5.133443, 5);
});

it('takes the airway counts from raw files to pathways with no setting changed', async () => {
  const page = await open();
  await chooseFiles(
    page,
    ['airway_metadata.csv', 'airway_rawcounts.csv.gz'].map((name) =>
      publicData(`paired/airway/${name}`),
    ),
  );
  await page.locator('.scale-tile').getByText('raw counts').waitFor();
  await pick(page, 'Column', 'dex');
  await runAnalysis(page);
  await page.getByText('4 treated, 4 control').waitFor();
  const tests = await download(page, 'tests.tsv');
  expect(tests).toHaveLength(50);
  expect(tests.find(({ set }) => set === 'HALLMARK_ADIPOGENESIS').statistic).toBeGreaterThan(3);
});
