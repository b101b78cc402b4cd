import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { gseaCommand } from '../support/gsea-command.js';
import {
  chooseFiles,
  CLEAN,
  download,
  drop,
  pick,
  press,
  tableRows,
  textFile,
  useSite,
} from '../support/page.js';
import { gaussians, times } from '../support/simulate.js';

const open = useSite();
const poll = (read) => expect.poll(read, { timeout: 60_000 });

async function type(page, name, value) {
  const field = page.getByRole('spinbutton', { name, exact: true });
  await field.fill(String(value));
  await field.press('Enter');
}

/** 300 genes, of which the 20 from `first` lead. */
function rankedList(first, seed) {
  const normal = gaussians(seed);
  const lead = (gene) => (first <= gene && gene < first + 20 ? 4 : 0);
  return times(300, (gene) => `G${gene}\t${lead(gene) + normal()}\n`).join('');
}

const GMT = times(8, (set) => {
  const genes = times(20, (i) => `G${20 * set + i}`);
  return `SET${set}\tna\t${genes.join('\t')}\n`;
}).join('');

it('gives the command’s numbers for a study, and follows its options', async () => {
  const page = await open();
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await press(page, 'GSEA');
  await page.getByText(/No set has 15 to \d+ usable genes/).waitFor();
  await type(page, 'Fewest genes', 5);
  await page.getByText('all 924 permutations of the sample labels').first().waitFor();

  const [expression, samples, sets] = CLEAN;
  const { rows } = await gseaCommand(
    ...['--expression', expression, '--samples', samples, '--sets', sets],
    ...['--compare', 'group:treated:control', '--min-size', '5'],
  );
  expect(await download(page, 'gsea.tsv')).toEqual(rows);
  expect((await tableRows(page)).map(([, change]) => change)).toEqual(
    rows.map((row) => row.change),
  );

  await page.getByRole('grid', { name: 'Pathways' }).press('ArrowDown');
  const edge = page.getByRole('group', { name: /^Leading edge, with/ }).getByRole('listitem');
  await poll(() => edge.locator('span:first-child').allTextContents()).toEqual(
    rows[1].leading_edge.split(','),
  );

  await pick(page, 'Form', '2003');
  await poll(async () => (await tableRows(page))[0][1]).toBe('changed either way');
});

it('tests a dropped ranked list with no study, and saves its plot', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = Object.entries({ 'knockout.rnk': rankedList(40, 1), 'own.gmt': GMT });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);

  const page = await open();
  await drop(
    page,
    files.map(([name]) => join(folder, name)),
  );
  await page.getByRole('heading', { name: 'knockout' }).waitFor();
  expect((await tableRows(page))[0].slice(0, 2)).toEqual(['SET2', 'top of the list']);
  await page.getByText('Permuting genes ignores their correlation').waitFor();
  await poll(() => page.getByRole('alert').count()).toBe(0);

  const [file] = await Promise.all([
    page.waitForEvent('download'),
    pick(page, 'Save figure: Running sum of SET2', 'svg'),
  ]);
  const svg = readFileSync(await file.path(), 'utf8');
  expect(svg).toMatch(/ES 0\.9\d, NES/);
  expect(svg).not.toContain('var(--');

  await page.getByRole('searchbox', { name: 'Find a gene set or gene' }).fill('g105');
  await poll(async () => (await tableRows(page)).map(([name]) => name)).toEqual(['SET5']);
});

it('keeps the good lists beside a bad one, and clusters them', async () => {
  const page = await open();
  const lists = [0, 40, 0, 40].map((first, i) =>
    textFile(`${'abcd'[i]}.rnk`, rankedList(first, first + 1)),
  );
  await chooseFiles(page, [...lists, textFile('bad.rnk', 'G1\nG2\n')]);
  await page.getByText('bad.rnk is not a ranked list').waitFor();
  await chooseFiles(page, [textFile('own.gmt', GMT)]);
  await press(page, 'Cluster several');
  await page.getByRole('heading', { name: '4 comparisons by their enrichment scores' }).waitFor();

  const menu = page.locator('select:has(option[value="tree.nwk"])');
  const [file] = await Promise.all([page.waitForEvent('download'), menu.selectOption('tree.nwk')]);
  expect(readFileSync(await file.path(), 'utf8')).toMatch(/\([ac]:0,[ac]:0\)/);
});

it('can be cancelled and run again', async () => {
  const page = await open();
  await press(page, 'Run the example');
  await page.getByRole('grid').waitFor();
  await press(page, 'GSEA');
  await poll(async () => (await tableRows(page)).join()).toMatch(/interferon/i);
  await pick(page, 'Permute', 'genes');
  await type(page, 'GSEA permutations', 100_000);
  await page.getByText('Permuting…').waitFor();
  await press(page, 'Cancel');
  await page.getByRole('button', { name: 'Run again' }).waitFor();
  await type(page, 'GSEA permutations', 100);
  await page.getByText('100 random permutations of the genes').first().waitFor();
});
