import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { readLibrary, writeLibrary } from '../../frontend/analysis/library/file.ts';
import { libraryOf } from '../../frontend/analysis/library/library.ts';
import { launchChromium, serveSite } from '../support/browser.js';
import { nestedSets, treated } from '../support/libraries.js';
import { chooseFiles, download, drop, pick, press, textFile } from '../support/page.js';

const FIRST = fileURLToPath(new URL('../fixtures/library-1.eplib', import.meta.url));
const sets = nestedSets(120);

let site, browser;
beforeAll(async () => {
  [site, browser] = await Promise.all([serveSite(), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  site?.stop();
});

/** Gives a function that opens tabs of one browser profile. */
async function profile(prepare) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 1000 } });
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await prepare?.(context);
  return async (place = '#library') => {
    const page = await context.newPage();
    await page.goto(site.url + place);
    await page.getByRole('main').waitFor();
    return page;
  };
}

async function fileOf(study, treatments) {
  const signatures = treatments.map((each, i) =>
    treated(sets, each, study.charCodeAt(0) * 10 + i, { study, sample: `${study}${i}` }),
  );
  const blob = await writeLibrary({}, await libraryOf({}, { sets, signatures }));
  return textFile(`${study}.eplib`, await blob.arrayBuffer());
}

const own = (page) => page.getByRole('region', { name: 'Your library' });
const says = (page, text) => own(page).getByText(text).waitFor();
const keep = (page) => page.getByRole('checkbox', { name: 'Keep it in this browser' });
const add = (page, ...files) => chooseFiles(page, files, 'Import…');
const databases = (page) => page.evaluate(() => indexedDB.databases());

async function exported(page, coded = false) {
  await press(page, 'Export…');
  await page.getByRole('checkbox', { name: /^Number the samples/ }).setChecked(coded);
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Save library.eplib'),
  ]);
  return readLibrary({}, { name: 'saved', blob: new Blob([readFileSync(await file.path())]) });
}

it('opens a library dropped on the first screen, and stores nothing', async () => {
  const page = await (await profile())('');
  await drop(page, [FIRST]);
  await says(page, '3 signatures from 2 studies');
  await page.getByRole('heading', { name: '257 signatures' }).waitFor();
  expect(await databases(page)).toEqual([]);
});

it('merges, edits, removes and exports, and warns while there is something to lose', async () => {
  const page = await (await profile())();
  await add(page, await fileOf('A', [1, 2]), await fileOf('B', [1, -1]));
  await says(page, 'Not saved.');
  await add(page, textFile('broken.eplib', 'gene\tvalue\nA\t1\nB\t2\n'));
  await says(page, 'broken.eplib is not a signature library');

  await page.getByRole('checkbox', { name: 'A: A1' }).check();
  await press(page, 'Edit…');
  await page.getByLabel('Description', { exact: true }).fill('<b>LPS</b>, 4 h');
  await page.keyboard.press('Enter');
  await page.getByText('<b>LPS</b>, 4 h').waitFor();

  await page.getByRole('searchbox').fill('B0');
  await press(page, 'Tick your 1');
  await press(page, 'Remove 1');
  await says(page, '3 signatures from 2 studies');
  await press(page, 'Undo');
  await says(page, '4 signatures from 2 studies');

  const words = ({ entries }) => entries.map(({ sample, description }) => sample + description);
  expect(words(await exported(page, true))).toEqual(['S1', 'S2', 'S3', 'S4']);
  await says(page, 'Not saved.');
  expect(words(await exported(page))).toEqual(['A0', 'A1<b>LPS</b>, 4 h', 'B0', 'B1']);
  await says(page, 'Saved as a file');
});

it('searches with an entry, and shows what agrees and what is opposite', async () => {
  const page = await (await profile())();
  await add(page, await fileOf('A', [1, 1, 2]), await fileOf('B', [1, -1]));
  await press(page, 'Search with A: A0');
  await page.getByRole('checkbox', { name: 'Other studies only' }).check();
  await page.getByText('2 signatures compared').waitFor();
  const chosen = page.getByRole('region', { name: 'The chosen match' });
  expect(await chosen.textContent()).toMatch(/^B: B0.*They agree on \d+ pathways/);
  await page.getByText('254 signatures not compared').waitFor();
  await press(page, 'Opposite');
  expect(await chosen.textContent()).toMatch(/^B: B1.*They disagree on \d+ pathways/);
  expect(await download(page, 'matches.tsv')).toMatchObject([
    { query: 'A0', match: 'B0', rank: 1 },
  ]);
});

it('finds the ill in the starter library from the signatures of the example', async () => {
  const page = await (await profile())('#example/three-studies');
  await press(page, 'Search the library');
  await pick(page, 'Query', { label: 'GSM757908 · Influenza illness' });
  await page.getByRole('heading', { name: 'What looks like GSM757908?' }).waitFor();
  const top = async () =>
    (await download(page, 'matches.tsv'))
      .slice(0, 5)
      .map(({ query, condition, agree }) => [
        query,
        /, symptomatic/.test(condition),
        /INTERFERON/.test(agree),
      ]);
  await expect.poll(top, { timeout: 60_000 }).toEqual(Array(5).fill(['GSM757908', true, true]));
});

it('keeps the library only when asked, loses nothing between two tabs, and erases it', async () => {
  const open = await profile();
  const first = await open();
  await add(first, await fileOf('A', [1, 2]));
  await keep(first).click();
  await says(first, 'Kept in this browser');

  const second = await open();
  await says(second, '2 signatures from 1 study');
  // As if its message had not arrived yet.
  await second.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await add(second, await fileOf('B', [3]));
  await says(second, '3 signatures from 2 studies');
  await add(first, await fileOf('C', [4]));
  for (const page of [first, second, await open()]) await says(page, '4 signatures from 3 studies');

  await keep(first).click();
  await says(second, 'has been erased');
  await says(second, 'Not saved.');
  expect(await databases(first)).toEqual([]);
  await says(await open(), 'Empty');
});

it('does not store one tab’s library because another tab’s is kept', async () => {
  const open = await profile();
  const [first, second] = [await open(), await open()];
  await add(second, await fileOf('B', [3]));
  await says(second, 'Added 1 signature');
  await add(first, await fileOf('A', [1, 2]));
  await keep(first).click();
  await says(first, 'Kept in this browser');
  await add(second, await fileOf('C', [4]));
  await says(second, '2 signatures from 2 studies');
  await says(await open(), '2 signatures from 1 study');
});

it('says that storage is full, and still has the library to export', async () => {
  const page = await (await profile())();
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 20_000 });
  await add(page, await fileOf('A', [1]), await fileOf('B', [2]));
  await keep(page).click();
  await says(page, 'storage is full');
  await says(page, 'Not saved.');
  expect((await exported(page)).entries).toHaveLength(2);
});

it('leaves a kept library that it cannot read alone, and works on without it', async () => {
  const open = await profile();
  const first = await open();
  await keep(first).click();
  await expect.poll(() => keep(first).isChecked(), { timeout: 60_000 }).toBe(true);
  const replace = (text) =>
    new Promise((resolve) => {
      indexedDB.open('eigenpath-library').onsuccess = ({ target: { result: database } }) => {
        const transaction = database.transaction('library', 'readwrite');
        transaction.objectStore('library').put({ revision: 'x', file: new Blob([text]) }, 'own');
        transaction.oncomplete = () => resolve(database.close());
      };
    });
  await first.evaluate(replace, 'EPLIB\r\n\n\x02\0\0\0');

  const page = await open();
  await says(page, 'format 2');
  await add(page, await fileOf('A', [1, 2]));
  await says(page, '2 signatures from 1 study');
  await keep(page).click();
  await says(page, 'format 2');
  expect(await keep(page).isChecked()).toBe(false);
});

it('fetches a host’s libraries as it starts, and names one that is missing', async () => {
  const libraries = [
    { title: 'Core facility', file: 'local/core.eplib' },
    { title: 'Lost', file: 'local/lost.eplib' },
  ];
  const { buffer } = await fileOf('H', [1, 2, 3]);
  const asked = [];
  const open = await profile(async (context) => {
    await context.route('**/eigenpath.json', (route) => route.fulfill({ json: { libraries } }));
    await context.route('**/local/core.eplib', (route) => {
      asked.push(route.request().url());
      return route.fulfill({ body: buffer });
    });
  });
  const page = await open('');
  await expect.poll(() => asked, { timeout: 60_000 }).toHaveLength(1);
  await drop(page, [FIRST]);
  await page.getByRole('heading', { name: '260 signatures' }).waitFor();
  await page.getByText('local/lost.eplib, which this site’s eigenpath.json lists').waitFor();
  await page.getByRole('checkbox', { name: /^Starter library/ }).uncheck();
  await page.getByRole('heading', { name: '6 signatures' }).waitFor();
  expect(asked).toHaveLength(1);
});
