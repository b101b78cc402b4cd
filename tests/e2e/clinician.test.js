// From RNA-seq counts and a clinical workbook to a write-up, at the size of a real cohort.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { readCollection } from '../../frontend/study/shipped.ts';
import { startWork } from '../support/engine.js';
import {
  chooseFiles,
  download,
  drop,
  pick,
  press,
  runAnalysis,
  saved,
  tableRows,
  useSite,
} from '../support/page.js';
import { gaussians, times } from '../support/simulate.js';

const open = useSite();
const work = startWork(1);

const biopsy = (j) => `BX-${101 + j}`;
const responds = (j) => j % 2 === 0;
const batchOf = (j) => (responds(j) === j % 10 < 8 ? 'spring' : 'autumn');

/** Simulated: 84 biopsies, of which the first two have no row among the sheet's 90. */
async function writeCohort(folder) {
  const table = new URL('../../frontend/public/data/human.genes.gzip', import.meta.url);
  const [symbols, , numbers] = gunzipSync(readFileSync(table))
    .toString()
    .split('\n')
    .map((line) => line.split('\t'));
  const genes = symbols
    .map((symbol, i) => [symbol, numbers[i].split('|')[0]])
    .filter(([, number]) => number);
  const sets = await readCollection(work, 'hallmark.sets.gzip');
  const raised = new Set(sets.find(({ name }) => name.endsWith('INTERFERON_ALPHA_RESPONSE')).genes);
  const listed = new Set(sets.flatMap((set) => set.genes));

  const normal = gaussians(7);
  const depths = times(84, () => Math.exp(0.3 * normal()));
  const rows = times(60_000, (i) => {
    const [symbol, number] = genes[i] ?? [null, String(900_000 + i)];
    const mean = listed.has(symbol) || i % 5 === 0 ? Math.exp(6 + normal()) : 0.3;
    const shift = (j) => (raised.has(symbol) && responds(j) ? 0.4 : 0);
    const counts = depths.map((depth, j) =>
      Math.round(mean * depth * Math.exp(0.4 * normal() + shift(j))),
    );
    return [`ENSG${number.padStart(11, '0')}.${1 + (i % 9)}`, ...counts].join('\t');
  });
  const paths = ['counts.tsv', 'clinical.xlsx'].map((name) => join(folder, name));
  writeFileSync(paths[0], [['gene_id', ...times(84, biopsy)].join('\t'), ...rows, ''].join('\n'));

  const patients = times(90, (row) => 91 - row).map((j) => [
    biopsy(j),
    `MRN${5000 + (j < 6 ? j + 4 : j)}`,
    j === 11 ? null : responds(j) ? 'responder' : 'non-responder',
    batchOf(j),
    1 + ((j >> 1) % 4),
    j % 20 === 3 ? '<5' : Number((20 + 4 * normal() + 6 * responds(j)).toFixed(1)),
  ]);
  await writeWorkbook([
    ['Biopsy', 'Patient', 'Response', 'Batch', 'Stage', 'CRP'],
    ...patients,
  ]).toFile(paths[1]);
  return paths;
}

it('takes a clinician from counts and a workbook to a write-up', { timeout: 400_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = await writeCohort(folder);
  const page = await open();
  const see = (text) => page.getByText(text).first().waitFor();

  await press(page, 'Your files stay on this computer');
  await see('How to check');
  await press(page, 'Close');
  expect(await page.getByRole('button', { name: /upload|sign in/i }).count()).toBe(0);

  await drop(page, files);
  for (const text of [
    'raw counts',
    'TMM-normalised',
    /rows dropped for having too few counts/,
    /Ensembl/,
  ])
    await see(text);
  await see('82 samples matched');
  await page.getByText('2 samples with no row in clinical.xlsx').click();
  await see('BX-102');
  await page.getByText(/^8 rows of clinical.xlsx/).click();
  await see('BX-192');

  // Stages are not taken for a measurement, and patients who repeat are asked about.
  await pick(page, 'Column', 'Stage');
  expect(await page.getByRole('combobox', { name: 'Test', exact: true }).inputValue()).toBe('');
  await pick(page, 'Column', 'Response');
  await page.getByRole('alert').getByText('“Patient”').first().waitFor();
  await page
    .getByRole('alert')
    .getByRole('button', { name: /Patient/ })
    .click();
  expect(
    await page.getByRole('combobox', { name: 'Reference' }).locator(':checked').innerText(),
  ).toBe('non-responder (40)');
  await see('3 samples with no value will not be tested');
  await see(/“Batch”.* confounded with “Response”/);

  await press(page, 'Quality');
  await pick(page, 'Colour by', 'Batch');
  await pick(page, 'Sample', 'BX-150');
  await press(page, 'Exclude this sample');
  await page.getByRole('heading', { name: 'Samples 83 of 84' }).waitFor();
  await press(page, 'Undo the exclusion of BX-150');
  await press(page, 'Adjust for Batch');

  await runAnalysis(page);
  await see('10,000 random permutations');
  const [first] = await tableRows(page);
  expect(first.join('|')).toMatch(
    /^Interferon alpha response.*higher in responder.* to .*0\.0001.*\d+\/97/,
  );
  await page
    .getByRole('region', { name: 'Selected pathway' })
    .getByRole('img', { name: 'Activity by group' })
    .waitFor();
  const tests = await download(page, 'tests.tsv');
  expect(tests).toHaveLength(50);
  expect(Math.min(...tests.map(({ p }) => p))).toBeGreaterThan(0);
  expect(
    (await saved(page, () => pick(page, 'Save figure: Volcano plot', 'pdf'))).toString('latin1'),
  ).toMatch(/^%PDF/);
  expect(await page.getByLabel('Download').locator('optgroup').getAttribute('label')).toBe(
    'With your sample names',
  );

  await press(page, 'Save and report');
  await see('may identify patients');
  expect(await page.getByLabel('Methods paragraph').innerText()).toMatch(
    /TMM.*PLAGE.*adjusting for Batch.*seed 1/s,
  );
  await page.getByRole('checkbox', { name: 'Replace names by codes' }).check();
  const report = (await saved(page, () => press(page, 'Save the report'))).toString();
  expect(report).toMatch(/Eigenpath \d+\.\d+\.\d+, seed 1.*<svg.*BMC Bioinformatics 6:225/s);
  expect(report.match(/.{0,60}\b(BX-|MRN)\d.{0,20}/g)).toBeNull();
  const buffer = await saved(page, () => press(page, 'Save the project'));

  const later = await open();
  await chooseFiles(later, [{ name: 'cohort.eigenpath', mimeType: 'application/zip', buffer }]);
  await later.getByRole('grid').waitFor();
  expect(await download(later, 'tests.tsv')).toEqual(tests);

  await pick(later, 'Column', 'CRP');
  await pick(later, 'Samples are', 'Independent');
  await press(later, 'Treat the samples as independent');
  await later.getByText('such as “<5”, not read as a number').first().waitFor();
  await runAnalysis(later);
  await later.getByRole('img', { name: 'Activity against CRP' }).waitFor();
  await later.getByText('with no number left out').waitFor();
  await later.getByText('It is relative to these samples').waitFor();
});
