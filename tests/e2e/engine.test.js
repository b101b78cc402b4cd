import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import {
  chooseFiles,
  CLEAN,
  download,
  input,
  pick,
  press,
  runAnalysis,
  useSite,
} from '../support/page.js';

const open = useSite();

/** The example, set up to run long enough to be interrupted. */
async function longRun(prepare) {
  const page = await open(prepare);
  await press(page, 'Run the example');
  await page.getByRole('grid').waitFor();
  await press(page, /^Remove the filter/);
  await press(page, 'Treat the samples as independent');
  await page.getByText('Options').click();
  await page.getByLabel('Permutations').fill('600000');
  await page.getByLabel('Permutations').press('Enter');
  return page;
}

async function startPermuting(page) {
  await press(page, 'Run analysis');
  await page.waitForFunction(
    () => document.querySelector('progress[aria-label=Permuting]')?.value > 0,
  );
}

it('shows progress, cancels with the earlier results intact, and runs again', async () => {
  const page = await longRun();
  await startPermuting(page);
  await press(page, 'Cancel');
  await page.getByRole('button', { name: 'Run analysis' }).waitFor();
  await page.getByText('9 symptomatic, 8 asymptomatic').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
  await runAnalysis(page);
  await page.getByText('600,000 random permutations').waitFor();
});

it('gives the same result when its workers are killed in mid-run', async () => {
  const page = await longRun((page) =>
    page.addInitScript(() => {
      window.started = [];
      window.Worker = class extends Worker {
        constructor(...args) {
          super(...args);
          window.started.push(this);
        }
      };
    }),
  );
  await startPermuting(page);
  const before = await page.evaluate(
    () => window.started.map((worker) => worker.terminate()).length,
  );
  await page.getByText('600,000 random permutations').waitFor();
  expect(await page.evaluate(() => window.started.length)).toBeGreaterThan(before);
  const disturbed = await download(page, 'tests.tsv');

  await startPermuting(page);
  await page.getByRole('button', { name: 'Run analysis' }).waitFor();
  expect(disturbed).toEqual(await download(page, 'tests.tsv'));
});

/** How many requests reach another origin when the page and each worker try to fetch from it. */
async function requestsThatEscape(prepare) {
  let received = 0;
  const other = createServer((_, response) => response.end(String(++received))).listen(
    0,
    '127.0.0.1',
  );
  await once(other, 'listening');
  onTestFinished(() => other.close());

  const page = await open(prepare);
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  const places = [page, ...page.workers()];
  expect(places.length).toBeGreaterThan(1);
  for (const place of places) {
    await place.evaluate(
      (url) => fetch(url, { mode: 'no-cors' }).then(String, String),
      `http://127.0.0.1:${other.address().port}/`,
    );
  }
  return { received, places: places.length };
}

it('blocks the page and its workers from contacting another origin', async () => {
  expect((await requestsThatEscape()).received).toBe(0);
});

it('would let them do so without the security policy', async () => {
  const { received, places } = await requestsThatEscape(async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send('Page.setBypassCSP', { enabled: true });
  });
  expect(received).toBe(places);
});

it('makes no request and stores nothing once it has loaded, whatever the user does', async () => {
  const page = await open();
  await page.waitForLoadState('networkidle');
  const later = [];
  page.on('request', (request) => request.url().startsWith('blob:') || later.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && later.push(message.text()));

  await press(page, 'Run the example');
  await page.getByRole('grid').waitFor();
  await chooseFiles(page, [
    input('ensembl-versions/expression.tsv'),
    input('samples-workbook/samples.xlsx'),
  ]);
  await page.getByRole('heading', { name: 'Samples 12', exact: true }).waitFor();
  await press(page, 'Browse…');
  await page.getByRole('checkbox', { name: /^Reactome/ }).check();
  await press(page, /^Use \d/);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);

  expect(later).toEqual([]);
  expect(await page.context().storageState({ indexedDB: true })).toEqual({
    cookies: [],
    origins: [],
  });
});
