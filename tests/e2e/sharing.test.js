import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { eigenpath, parseTsv } from '../support/command.js';
import {
  chooseFiles,
  CLEAN,
  download,
  input,
  pick,
  press,
  runAnalysis,
  saved,
  textFile,
  useSite,
} from '../support/page.js';

const open = useSite();

const [EXPRESSION, SAMPLES, SETS] = CLEAN.map((path) => readFileSync(path, 'utf8'));
const PLAIN = EXPRESSION.split('\n')[0].split('\t').slice(1);
const ODD = ['=1+1', '<img src=x onerror=alert(1)>', 'a:(b)'];

/** The clean study, with its first samples and its strongest set renamed. */
async function analyse(names = ODD, set = 'NF-κB <b>response</b>') {
  const rename = (text) =>
    names.reduce((done, name, j) => done.replace(new RegExp(`\\b${PLAIN[j]}\\b`), name), text);
  const page = await open();
  page.on('dialog', (dialog) => void dialog.accept());
  await chooseFiles(page, [
    textFile('expression.tsv', rename(EXPRESSION)),
    textFile('samples.tsv', rename(SAMPLES)),
    textFile('sets.gmt', SETS.replace('INTERFERON_RESPONSE', set)),
  ]);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  return page;
}

const figure = (page, name, format) =>
  saved(page, () => pick(page, `Save figure: ${name}`, format));

async function report(page) {
  await press(page, 'Save and report');
  return (await saved(page, () => press(page, 'Save the report'))).toString();
}

/** The texts of a document's matching elements, as the browser parses it. */
function textsIn(page, markup, type, selector) {
  return page.evaluate(
    ([text, as, which]) =>
      [...new DOMParser().parseFromString(text, as).querySelectorAll(which)].map(
        (each) => each.textContent,
      ),
    [markup, type, selector],
  );
}

/** What a PDF's fonts say that their glyphs mean. */
function lettersIn(pdf) {
  const streams = [...pdf.toString('latin1').matchAll(/stream\n(.*?)\nendstream/gs)];
  const maps = streams.map(([, bytes]) =>
    inflateSync(Buffer.from(bytes, 'latin1')).toString('latin1'),
  );
  const codes = maps
    .filter((text) => text.includes('beginbfchar'))
    .flatMap((text) => [...text.matchAll(/<\w{4}><(\w{4})>/g)]);
  return String.fromCodePoint(...codes.map(([, hex]) => parseInt(hex, 16)));
}

it('saves a plot as SVG, PDF and PNG, on white even in the dark theme', async () => {
  const page = await analyse();
  await press(page, 'Use the dark theme');
  const svg = (await figure(page, 'Volcano plot', 'svg')).toString();
  expect(svg).not.toMatch(/var\(|currentColor|<style/);
  expect(svg).toMatch(/^<svg[^>]* fill="rgb\(17, 17, 17\)"/);
  expect((await textsIn(page, svg, 'image/svg+xml', 'text')).join()).toContain('NF-κB <b>');

  const pdf = await figure(page, 'Volcano plot', 'pdf');
  expect(pdf.toString('latin1')).toContain('/FontFile2');
  expect(lettersIn(pdf)).toContain('κ');

  const png = await figure(page, 'Volcano plot', 'png');
  expect(png.readUInt32BE(16)).toBe(Math.floor((Number(/ width="(\d+)"/.exec(svg)[1]) * 600) / 96));
  expect(Math.round(png.readUInt32BE(png.indexOf('pHYs') + 4) * 0.0254)).toBe(600);
});

it('refuses a PDF whose font lacks a letter, and names it', async () => {
  const page = await analyse(['血液']);
  await pick(page, 'Save figure: Gene expression', 'pdf');
  await page.getByRole('alert').getByText('lacks “血” and “液”. Save the figure as SVG').waitFor();
});

it('keeps odd names as text in tables, workbooks, figures and the report', async () => {
  const page = await analyse();
  expect(Object.keys((await download(page, 'scores.tsv'))[0])).toEqual(
    expect.arrayContaining(["'=1+1", ODD[1], ODD[2]]),
  );

  const parts = unzipSync(await saved(page, () => pick(page, 'Download', 'scores.xlsx')));
  expect(strFromU8(parts['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
  const strings = await textsIn(page, strFromU8(parts['xl/sharedStrings.xml']), 'text/xml', 't');
  expect(strings).toEqual(expect.arrayContaining(ODD));

  const svg = (await figure(page, 'Gene expression', 'svg')).toString();
  const html = await report(page);
  for (const [markup, type] of [
    [svg, 'image/svg+xml'],
    [html, 'text/html'],
  ]) {
    const texts = await textsIn(page, markup, type, 'text');
    expect(texts).toEqual(expect.arrayContaining(['=1+1', 'a:(b)']));
    expect(texts.some((text) => text.startsWith('<img src'))).toBe(true);
    expect(await textsIn(page, markup, type, 'img, script, td b, parsererror')).toEqual([]);
  }
});

it('gives the same numbers in a workbook as in TSV', async () => {
  const page = await analyse([]);
  const scores = await download(page, 'scores.tsv');
  const parts = unzipSync(await saved(page, () => pick(page, 'Download', 'tables.xlsx')));
  const sheet = strFromU8(parts['xl/worksheets/sheet2.xml']);
  expect((await textsIn(page, sheet, 'text/xml', 'c:not([t=s]) v')).map(Number)).toEqual(
    scores.flatMap((row) => Object.values(row).slice(1)),
  );
});

it('leaves no name in any export once codes are chosen, and gives the key', async () => {
  const names = PLAIN.map((_, j) => `Ward seven, patient with a long name ${j + 1}`);
  const page = await analyse(names);
  await pick(page, 'Download', 'Replace names by codes');
  const parts = unzipSync(await saved(page, () => pick(page, 'Download', 'tables.xlsx')));
  const exports = [
    JSON.stringify(await download(page, 'scores.tsv')),
    await download(page, 'notes.txt'),
    strFromU8(parts['xl/sharedStrings.xml']),
    (await figure(page, 'Gene expression', 'svg')).toString(),
    (await figure(page, 'Activity by group', 'svg')).toString(),
    await report(page),
  ];
  for (const text of exports) expect(text).not.toMatch(/Ward|\bP[1-6]\b/);
  expect(exports[0]).toContain('S012');
  const key = parseTsv((await saved(page, () => press(page, 'Save the key'))).toString());
  expect(key.slice(0, 12).map(({ name }) => name)).toEqual(names);
});

it('codes the names in a result or a chosen figure whose files have gone', async () => {
  const page = await analyse(PLAIN.map((_, j) => `Ward seven ${j + 1}`));
  await pick(page, 'Save figure: Gene expression', 'Add to the report');
  await pick(page, 'Download', 'Replace names by codes');
  for (const file of ['samples.tsv', 'expression.tsv']) await press(page, `Remove ${file}`);
  await press(page, 'Results');
  expect(JSON.stringify(await download(page, 'scores.tsv'))).not.toContain('Ward');

  await chooseFiles(page, CLEAN.slice(0, 2));
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  const html = await report(page);
  expect(html).toContain('Chosen figures');
  expect(html).not.toContain('Ward');
});

it('reopens a project to identical numbers, in the page and on the command line', async () => {
  const page = await analyse();
  await page.getByText('Options', { exact: true }).click();
  await page.getByLabel('Smallest set').fill('9');
  await page.getByLabel('Smallest set').press('Enter');
  await runAnalysis(page);
  const tests = await download(page, 'tests.tsv');
  await press(page, 'Save and report');
  const buffer = await saved(page, () => press(page, 'Save the project'));

  const later = await open();
  await chooseFiles(later, [{ name: 'project.eigenpath', mimeType: 'application/zip', buffer }]);
  await later.getByRole('grid').waitFor();
  expect(await download(later, 'tests.tsv')).toEqual(tests);
  expect(await later.getByText('These numbers differ').count()).toBe(0);

  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  writeFileSync(join(folder, 'p.eigenpath'), buffer);
  const { status, stderr } = await eigenpath('run', join(folder, 'p.eigenpath'), '--out', folder);
  expect(status, stderr).toBe(0);
  expect(parseTsv(readFileSync(join(folder, 'tests.tsv'), 'utf8'))).toEqual(tests);
});

it('keeps the open work when a project is damaged', async () => {
  const page = await analyse();
  await chooseFiles(page, [textFile('broken.eigenpath', 'PK nothing')]);
  await page.getByRole('alert').getByText('broken.eigenpath is a damaged project').waitFor();
  expect(await download(page, 'tests.tsv')).toHaveLength(6);
});

it('keeps a project in the browser only when asked, and erases it with one button', async () => {
  const page = await analyse();
  const databases = () => page.evaluate(() => indexedDB.databases());
  const tests = await download(page, 'tests.tsv');
  await press(page, 'Save and report');
  expect(await databases()).toEqual([]);
  await press(page, 'Keep a copy here');
  await page.getByText('A copy was kept').waitFor();

  await page.reload();
  await press(page, 'Continue it');
  await page.getByRole('grid').waitFor();
  expect(await download(page, 'tests.tsv')).toEqual(tests);
  await press(page, 'Save and report');
  await press(page, 'Erase everything kept here');
  await page.getByText('holds nothing').waitFor();
  expect(await databases()).toEqual([]);
});

it('goes back to the last view with the work intact, and asks before a reload', async () => {
  const page = await analyse();
  await press(page, 'Manual');
  await page.getByRole('link', { name: 'File formats' }).click();
  await page.getByRole('heading', { name: 'File formats' }).waitFor();
  await page.goBack();
  await page.goBack();
  await page.getByRole('grid').waitFor();

  const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.reload()]);
  expect(dialog.type()).toBe('beforeunload');
});

it('opens a project of format 1 with its typed groups, signatures and library', async () => {
  const page = await open();
  await chooseFiles(page, [input('../fixtures/project-1.eigenpath')]);
  await page.getByText('Paired t (6 pairs)').waitFor();
  await press(page, 'Signatures');
  await page.getByRole('heading', { name: '6 signatures' }).waitFor();
  await press(page, 'Library');
  await page.getByRole('heading', { name: '260 signatures' }).waitFor();
});
