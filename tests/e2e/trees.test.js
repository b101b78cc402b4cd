// Clustering in the Heatmap tab, as a user does it.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { activity } from '../support/command.js';
import {
  chooseFiles,
  CLEAN,
  pick,
  press,
  runAnalysis,
  textFile,
  useSite,
} from '../support/page.js';

const open = useSite();

async function clusterClean() {
  const page = await open();
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  await press(page, 'Heatmap');
  await page.getByLabel('Cluster samples').check();
  await page.getByText('percentage of 1,000 resampled trees').waitFor();
  return page;
}

async function downloadTree(page) {
  const saved = page.waitForEvent('download');
  await pick(page, 'Download trees', 'tree.nwk');
  return readFileSync(await (await saved).path(), 'utf8');
}

it('gives the same tree and support as the command line', async () => {
  const page = await clusterClean();
  await pick(page, 'Linkage', 'ward');
  await pick(page, 'Support', 'au');
  await page.getByText('approximately unbiased').waitFor();
  const [expression, samples, sets] = CLEAN;
  const { newick, stdout } = await activity(
    ...['--expression', expression, '--samples', samples, '--sets', sets],
    ...['--compare', 'group:treated:control', '--linkage', 'ward', '--support', 'au'],
  );
  expect(stdout).toMatch(/Clustered 12 samples; \d+ of 10 clusters/);
  expect(await downloadTree(page)).toBe(newick);
});

it('shows what a branch shares, by keyboard, and leads from there to a pathway’s genes', async () => {
  const page = await clusterClean();
  await page.getByRole('figure', { name: 'Pathway activity' }).locator('canvas').press('Shift+C');
  const shared = page.getByRole('region', { name: /What these \d+ samples share/ });
  await shared.getByText(/They are one branch, with \d+% support/).waitFor();
  const first = shared.getByRole('row').nth(1);
  expect(await first.textContent()).toMatch(/(above|below) average(\d+) of \2/);
  const title = await first.getByRole('button').textContent();
  await first.getByRole('button').click();
  await page.getByRole('heading', { name: title }).waitFor();
  await shared.getByRole('button', { name: 'Close' }).click();
  await shared.waitFor({ state: 'detached' });
});

it('asks before long support, and keeps the tree when that is cancelled', async () => {
  const lines = readFileSync(CLEAN[0], 'utf8').trim().split('\n').slice(1);
  const gene = (i) => lines[i % lines.length].split('\t')[0];
  const sets = Array.from({ length: 200 }, (_, k) => {
    const genes = [0, 1, 2, 3, 4].map((step) => gene(k + step * (1 + Math.floor(k / 50))));
    return `SET${k}\tna\t${genes.join('\t')}\n`;
  });
  const page = await open();
  await chooseFiles(page, CLEAN.slice(0, 2));
  await pick(page, 'Column', 'group');
  await chooseFiles(page, [textFile('many.gmt', sets.join(''))]);
  await page.getByText('many.gmt').first().waitFor();
  await runAnalysis(page);
  await press(page, 'Heatmap');
  await page.getByLabel('Cluster pathways').check();
  await pick(page, 'Support', 'au');
  await page.getByLabel('Replicates').fill('100000');
  await page.getByLabel('Replicates').press('Enter');
  await press(page, /Find the pathway tree’s support \(about/);
  await page.getByRole('progressbar', { name: /Resampling the pathway tree/ }).waitFor();
  await press(page, 'Cancel');
  await page.getByText('The pathway tree’s support was cancelled.').waitFor();
  const offered = await page.getByLabel('Download trees').textContent();
  expect(offered).toContain('pathway-tree.nwk');
});
