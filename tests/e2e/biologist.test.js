// A biologist compares her experiment with two public series, and returns a month later.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { COLLECTIONS, readShipped } from '../../frontend/catalogue.ts';
import { dendriticStudies } from '../support/dendritic.js';
import { startWork } from '../support/engine.js';
import { chooseFiles, download, pick, press, textFile, useSite } from '../support/page.js';

const open = useSite();
const files = dendriticStudies((await readShipped(startWork(1), COLLECTIONS[0])).sets);

const see = (within, text) => within.getByText(text).first().waitFor();
const region = (page, name) => page.getByRole('region', { name, exact: true });
const show = (page, name) => press(page.getByRole('navigation', { name: 'Views' }), name);
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const rowOf = (table, name) => table.find(({ set }) => set === `HALLMARK_${name}`);

async function loadHerTable(page) {
  await chooseFiles(page, [files.table]);
  await see(page, /restored from a date/);
  await see(page, 'The sample names suggest 3 pairs.');
  await press(page, 'Check them…');
  const editor = page.getByRole('dialog');
  const controlOf = (name) => editor.getByLabel(`Control of ${name}`).locator('option:checked');
  expect(await controlOf('D2_LPS').textContent()).toBe('D2_untreated');
  await pick(editor, 'Control of D2_LPS', { label: 'D1_untreated' });
  expect(await controlOf('D2_LPS').textContent()).toBe('D1_untreated');
  await pick(editor, 'Control of D2_LPS', { label: 'D2_untreated' });
  await press(editor, 'Use these');
}

async function pickAMethod(page) {
  await pick(page, 'Column', 'treatment');
  await pick(page, 'Samples are', { label: 'Paired by pair' });
  await see(page, /\b0\.25\b/);
  await press(page, 'Describe by signatures');
  await heading(page, '3 signatures');
}

async function readHerSignatures(page) {
  await see(page, '3 treated samples (“LPS”), each over its paired control');
  const calls = await download(page, 'sbef.tsv');
  expect(rowOf(calls, 'INFLAMMATORY_RESPONSE')).toMatchObject({ D1_LPS: 1, D2_LPS: 1, D3_LPS: 0 });
  expect(rowOf(calls, 'OXIDATIVE_PHOSPHORYLATION')).toMatchObject({ D1_LPS: -1, D2_LPS: -1 });
  await see(region(page, 'Empty signatures'), /D3_LPS.* but no pathway holds clearly more/);

  await press(region(page, 'One signature'), /^Oxidative phosphorylation$/i);
  const evidence = page.getByRole('dialog');
  await see(evidence, /Of its 200 measured genes, \d+ went up and 1\d\d down, beyond log₂ ratios/);
  await evidence
    .getByRole('row', { name: /^All \(the background\) \d+ [\d,]+ 4,3\d\d$/ })
    .waitFor();
  await see(evidence.getByRole('group', { name: 'Genes' }), 'down');
  await press(evidence, 'Close');
}

async function addTheArray(page) {
  await chooseFiles(page, [files.array]);
  await press(page, 'Add as another study');
  await see(page.getByRole('alert'), /If the rows are probes, add a probe annotation/);
  await chooseFiles(page, [files.chip], 'Add a probe annotation…');
  await see(page, /over the “medium” sample of the same “donor”, from column “stimulus”/);
  await see(page, 'A_LPS over A_medium');
  // A suggestion is not used until she confirms it.
  await see(page, 'Left out until its controls are chosen');
  await heading(page, '3 signatures');
  await press(page, 'Use these');
  await heading(page, '7 signatures');
}

async function addTheSequencing(page) {
  await chooseFiles(page, [files.sequencing], 'Add another study…');
  await see(page.getByRole('alert'), /has no values.*GSE9000002_raw_counts\.txt\.gz/);
  await chooseFiles(page, [files.counts], 'Add expression values…');
  await see(page, /over the “mock” sample of the same “donor”/);
  await press(page, 'Use these');
  await heading(page, '9 signatures');
}

async function cluster(page) {
  await see(page, /percentage of 1,000 resampled trees/);
  await see(page, /“study” [23]\d% of the time \(28% by chance\), “condition” 100% of the time/);
  const branches = (await download(page, 'tree.nwk')).split(')100:');
  const hers = branches.find((branch) => branch.includes('D1_LPS'));
  const lps = ['D1_LPS', 'D2_LPS', 'GSM90000011', 'GSM90000014'];
  expect(hers.match(/[A-Z]\w+/g).sort()).toEqual(lps);
}

async function search(page) {
  await pick(page, 'Studies for the library', 'GSE9000001');
  await press(page, 'Add to library');
  await see(region(page, 'Your library'), '4 signatures from 1 study');
  await show(page, 'Signatures');
  await press(page, 'Search the library');
  await heading(page, 'What looks like D1_LPS?');
  const best = region(page, 'The chosen match');
  await see(best, 'GSE9000001');
  await see(best, /[AB]_LPS over [AB]_medium/);
  await see(best, /They agree on \d+ pathways/);
  await see(best, /They disagree on/);
  await see(best, /shuffled genes stay within ±0\.\d\d/);
  await see(page, /had other gene sets or measured other genes/);

  await pick(page, 'Query', { index: 2 });
  await heading(page, 'What looks like D3_LPS?');
  await see(page, 'The query is an empty signature');
}

async function exportTheLibrary(page) {
  await see(page, 'Your library is lost when this tab closes, unless you export it.');
  await press(page, 'Export…');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Save library.eplib'),
  ]);
  return { ...textFile('library.eplib', ''), buffer: readFileSync(await saved.path()) };
}

it('takes her from a table with no sheet to a tree and a library that she can restore', async () => {
  const page = await open();
  await loadHerTable(page);
  await pickAMethod(page);
  await readHerSignatures(page);
  const alone = await download(page, 'pef.tsv');
  await addTheArray(page);
  await addTheSequencing(page);
  await cluster(page);

  // Nothing is pooled: on its own genes, her study is as it was, and what the array lacks is missing.
  await page.getByLabel('Only genes that all studies have').uncheck();
  await page
    .getByText(/another study’s table lacks them/)
    .first()
    .waitFor({ state: 'hidden' });
  const together = await download(page, 'pef.tsv');
  for (const { set, D1_LPS } of alone)
    expect(together.find((row) => row.set === set).D1_LPS).toBe(D1_LPS);
  expect(rowOf(together, 'NOTCH_SIGNALING').GSM90000011).toBe('NA');

  await search(page);
  const library = await exportTheLibrary(page);

  const later = await open();
  await chooseFiles(later, [library, files.sequencing, files.counts]);
  await see(later, 'GSE9000002_raw_counts.txt.gz');
  await show(later, 'Signatures');
  await press(later, 'Use these');
  await press(later, 'Add to library');
  await see(region(later, 'Your library'), '6 signatures from 2 studies');
}, 240_000);
