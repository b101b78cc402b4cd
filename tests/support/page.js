// Drives the built page as a user does, by what is written on it.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, serveSite } from './browser.js';
import { parseTsv } from './command.js';

export function input(path) {
  return fileURLToPath(new URL(`../inputs/${path}`, import.meta.url));
}

export const CLEAN = ['expression.tsv', 'samples.tsv', 'sets.gmt'].map((name) =>
  input(`clean/${name}`),
);

export function textFile(name, text) {
  return { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
}

/** Serves the site for one test file, and returns a function that opens it. */
export function useSite() {
  let site, browser;
  beforeAll(async () => {
    [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  });
  afterAll(async () => {
    await browser?.close();
    site?.stop();
  });

  return async function open(prepare) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 1000 } });
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(site.url);
    await page.getByRole('main').waitFor();
    return page;
  };
}

export function press(page, name) {
  return page
    .getByRole('button', { name, exact: typeof name === 'string' })
    .first()
    .click();
}

export function pick(page, label, value) {
  return page.getByRole('combobox', { name: label, exact: true }).selectOption(value);
}

export async function chooseFiles(page, files, button = /^(Choose|Add) files…$/) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, button)]);
  await chooser.setFiles(files);
}

/** Drags files or folders from the disk onto the page. */
export async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 700, y: 400, data });
  }
}

export async function runAnalysis(page) {
  await press(page, 'Run analysis');
  await page.getByRole('grid').waitFor();
  await page.getByText('have changed since these results').waitFor({ state: 'hidden' });
}

/** The table's rows in view, each as its cells' text. */
export async function tableRows(page) {
  await page.getByRole('gridcell').first().waitFor();
  return page
    .locator('[role=rowgroup] [role=row]')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}

/** The bytes of the file that `act` makes the page save. */
export async function saved(page, act) {
  const [file] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFileSync(await file.path());
}

export async function download(page, name) {
  const menu = page
    .getByRole('combobox', { name: /^Download/ })
    .filter({ has: page.locator(`option[value="${name}"]`) });
  const text = (await saved(page, () => menu.selectOption(name))).toString();
  return name.endsWith('.tsv') ? parseTsv(text) : text;
}
