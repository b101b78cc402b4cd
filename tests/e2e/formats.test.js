// The readers that load late, in the built page and under its security policy.
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { chooseFiles, press, useSite } from '../support/page.js';
import { binary } from '../support/reading.js';

const open = useSite();
const fileOf = (name, bytes) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(bytes),
});

it('reads a workbook from inside a zip', async () => {
  const page = await open();
  await chooseFiles(page, [fileOf('a.zip', zipSync({ 'study.xlsx': binary('study.xlsx') }))]);
  await page.getByRole('cell', { name: '2803' }).waitFor();
  expect(await page.getByText('Sample sheet (xlsx)').count()).toBeGreaterThan(0);
});

it('asks how to sum the cells of an h5ad file, and sums them', async () => {
  const page = await open();
  await chooseFiles(page, [
    fileOf('cells.h5ad.gz', binary('layer.h5ad.gz')),
    fileOf('mine.grp', 'STAT1 IRF7 CDK1'),
  ]);
  await press(page, /^Sum by donor/);
  await page.getByRole('button', { name: /^Sum by donor/ }).waitFor({ state: 'hidden' });
  await page.getByRole('combobox', { name: 'Column', exact: true }).waitFor();
  expect(await page.getByRole('option', { name: /donor/ }).count()).toBeGreaterThan(0);
});
