import axe from 'axe-core';
import { expect, it } from 'vitest';
import { heatmapIn, watchCanvases } from '../support/heatmap-page.js';
import { names } from '../support/heatmaps.js';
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
const poll = (read) => expect.poll(read, { timeout: 20_000 });

const SAMPLES = names('S', 8);
const MARKUP = '<img onerror=x>';

/** Gene i in sample j, both from 1. The genes' means fall, so they are listed about in order. */
const valueOf = (i, j) => (12 - i / 200 + j / 8).toFixed(3);

/** 1,000 genes by 8 samples, as they are in the file. G3 is missing in S5. */
async function openGenes() {
  const page = await open(watchCanvases);
  const rows = names('G', 1000).map((gene, i) => [
    gene,
    ...SAMPLES.map((_, j) => (i === 2 && j === 4 ? 'NA' : valueOf(i + 1, j + 1))),
  ]);
  const sheet = SAMPLES.map((name, j) => [name, j % 2 ? MARKUP : 'plain', 70 - 3 * j]);
  const tsv = (table) => table.map((row) => `${row.join('\t')}\n`).join('');
  await chooseFiles(page, [
    textFile('expression.tsv', tsv([['gene', ...SAMPLES], ...rows])),
    textFile('samples.tsv', tsv([['sample', 'arm', 'age'], ...sheet])),
    textFile('sets.gmt', tsv([['FIRST', 'na', ...names('G', 20)]])),
  ]);
  await press(page, 'Genes');
  await pick(page, 'Show', 'measured');
  const map = heatmapIn(page, 'All genes');
  await map.figure.getByText('Expression', { exact: true }).waitFor();
  await map.drawn();
  return { page, map };
}

/** The first and last gene in view. */
async function genesInView(map) {
  const [, first = '1', last = '1000'] = /^([\d,]+)–([\d,]+) of/.exec(await map.status()) ?? [];
  return [first, last].map((text) => Number(text.replace(',', '')));
}

async function middleOf(map) {
  const { cells } = await map.drawn();
  return map.onPage({ x: cells.x + cells.width / 2, y: cells.y + cells.height / 2 });
}

it('finds genes and samples, and gives a cell’s exact value on hover', async () => {
  const { page, map } = await openGenes();
  expect(await map.status()).toBe(
    '1,000 genes by 8 samples. Each pixel shows the average of about 2 genes.',
  );
  const search = map.figure.getByRole('searchbox');
  await search.fill('g400, G900');
  await map.figure.getByText('1 of 2', { exact: true }).waitFor();
  await map.canvas.hover({ position: await map.cell('G400', 'S5') });
  await poll(map.tip).toEqual(['G400', 'S5', '10.625', '10.56', 'plain', '58']);

  await search.press('Enter');
  await map.word('G900');
  await search.fill('s7');
  await map.figure.getByText('1 of 1', { exact: true }).waitFor();
  await search.fill('nothing');
  await page.getByText('No match').waitFor();
});

it('shows a missing value in its own colour, standardised or not', async () => {
  const { page, map } = await openGenes();
  await map.figure.getByRole('searchbox').fill('G3');
  for (const showing of ['measured', 'standardised']) {
    await pick(page, 'Show', showing);
    await map.figure.getByText(showing === 'measured' ? /^Expression$/ : /^Standardised/).waitFor();
    await poll(async () => map.colourAt(await map.cell('G3', 'S5'))).toEqual([0xa3, 0xa5, 0xa5]);
    await map.figure.getByRole('group', { name: 'Legend' }).getByText('missing').waitFor();
  }
});

it('zooms by button and with Ctrl and the wheel, and pans by dragging and in the overview', async () => {
  const { page, map } = await openGenes();
  await press(page, 'Zoom in');
  await poll(() => genesInView(map)).toEqual([251, 750]);

  const { x, y } = await middleOf(map);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 112, { steps: 4 });
  await page.mouse.up();
  await poll(() => genesInView(map)).toEqual([351, 850]);
  expect(await map.status()).not.toContain('selected');

  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await poll(async () =>
    (await genesInView(map)).reduce((first, last) => last - first),
  ).toBeLessThan(400);

  const { overview } = await map.drawn();
  await map.canvas.click({ position: { x: overview.x + 5, y: overview.y + overview.height - 2 } });
  await poll(async () => (await genesInView(map))[1]).toBe(1000);
  await press(page, 'Fit all');
  await poll(() => genesInView(map)).toEqual([1, 1000]);
});

it('leaves the wheel to the page, unless it has the focus and somewhere to go', async () => {
  const { page, map } = await openGenes();
  await press(page, 'Zoom in');
  await map.canvas.evaluate((canvas) => {
    addEventListener('wheel', (event) => (canvas.dataset.kept += Number(event.defaultPrevented)));
    canvas.dataset.kept = '';
  });
  const wheel = async (delta, kept, view) => {
    const { x, y } = await middleOf(map);
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, delta);
    await poll(() => map.canvas.getAttribute('data-kept')).toBe(kept);
    await poll(() => genesInView(map)).toEqual(view);
  };
  await wheel(-20, '0', [251, 750]);
  await map.canvas.focus();
  await wheel(-2000, '01', [1, 500]);
  await wheel(-20, '010', [1, 500]);
});

it('answers a tap and a pinch, and leaves a swipe to the page until it is zoomed', async () => {
  const { page, map } = await openGenes();
  await page.setViewportSize({ width: 1440, height: 760 });
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
  const touch = async (fingersAt, steps = 8) => {
    const middle = await middleOf(map);
    for (let step = 0; step <= steps; step++) {
      const touchPoints = fingersAt(step).map((dy, id) => ({ x: middle.x, y: middle.y + dy, id }));
      await session.send('Input.dispatchTouchEvent', {
        type: step ? 'touchMove' : 'touchStart',
        touchPoints,
      });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  const scrolled = () => page.evaluate(() => scrollY);

  await touch((step) => [-20 - 10 * step, 20 + 10 * step]);
  const [first, last] = await genesInView(map);
  expect(last - first).toBeGreaterThan(190);
  expect(last - first).toBeLessThan(210);

  await touch(() => [0], 0);
  await poll(async () => (await map.tip())[0]).toMatch(/^G(49|50)\d$/);
  const before = await scrolled();
  await touch((step) => [-20 * step]);
  await poll(async () => (await genesInView(map))[0]).toBeGreaterThan(first + 40);
  expect(await scrolled()).toBe(before);

  await map.canvas.press('0');
  await poll(() => genesInView(map)).toEqual([1, 1000]);
  await touch((step) => [(before > 0 ? 20 : -20) * step]);
  await poll(scrolled).not.toBe(before);
});

it('reads, zooms and selects by keyboard', async () => {
  const { page, map } = await openGenes();
  await map.figure.getByRole('combobox', { name: /^Save figure/ }).press('Tab');
  await poll(map.tip).toEqual(['G1', 'S1', '12.12', '12.56', 'plain', '70']);
  for (const key of ['+', '+', 'Control+End', 'ArrowUp', 'End', 'ArrowLeft'])
    await page.keyboard.press(key);
  await map.figure
    .getByText('G999, S7, Expression 7.88, Mean 7.57, arm plain, age 52')
    .waitFor({ state: 'attached' });
  await poll(() => genesInView(map)).toEqual([751, 1000]);

  for (const key of ['c', 'ArrowLeft', 'c', 'r']) await page.keyboard.press(key);
  await poll(map.status).toMatch(/1 gene selected.*2 samples selected/);
  await page.keyboard.press('Escape');
  await poll(map.tip).toEqual([]);
  await press(page, 'Clear the selected samples');
  await poll(map.status).not.toContain('samples selected');
});

it('sorts and splits by the sheet’s columns, and selects a group by its title', async () => {
  const { page, map } = await openGenes();
  const samples = async () => (await map.words(/^S\d$/)).join(' ');
  const columns = await map.options('Columns');
  await columns.getByRole('combobox', { name: 'Sort by' }).selectOption({ label: 'age' });
  await poll(samples).toBe('S8 S7 S6 S5 S4 S3 S2 S1');
  await columns.getByRole('combobox', { name: 'Split by' }).selectOption('arm');
  await poll(samples).toBe('S8 S6 S4 S2 S7 S5 S3 S1');
  await columns.getByLabel('In reverse').check();
  await poll(samples).toBe('S2 S4 S6 S8 S1 S3 S5 S7');

  await map.canvas.click({ position: await map.word(MARKUP) });
  await poll(map.status).toContain('4 samples selected');
  await map.figure.getByRole('group', { name: 'Legend' }).getByText(MARKUP).waitFor();
  expect(await page.locator('main img').count()).toBe(0);

  await columns.getByRole('checkbox', { name: 'age' }).uncheck();
  await poll(() => map.words(/^(age|arm)$/)).toEqual(['arm']);
});

it('changes palette and range, refuses a range that is upside down, and saves what it shows', async () => {
  const { map } = await openGenes();
  await map.figure.getByRole('searchbox').fill('G400');
  const colours = await map.options('Colours');
  await colours.getByRole('combobox', { name: 'Palette' }).selectOption('viridis');
  const highest = colours.getByLabel('Highest');
  for (const typed of ['10', '1']) {
    await highest.fill(typed);
    await highest.press('Enter');
  }
  expect(await highest.inputValue()).toBe('10');
  await poll(async () => map.colourAt(await map.cell('G400', 'S5'))).toEqual([0xfd, 0xe7, 0x25]);

  expect(String(await map.save('svg'))).toContain('<image');
  expect(String(await map.save('pdf'))).toContain('/Subtype /Image');
  await map.figure.getByLabel('Save only the part in view').check();
  const part = String(await map.save('svg'));
  for (const text of ['>G401<', '#fde725', '&lt;img onerror=x&gt;']) expect(part).toContain(text);
  expect(part).not.toContain('<image');
  expect(String(await map.save('pdf'))).not.toContain('/Subtype /Image');
});

async function compareClean() {
  const page = await open(watchCanvases);
  await chooseFiles(page, CLEAN);
  await pick(page, 'Column', 'group');
  await runAnalysis(page);
  return page;
}

/** Whether the first row is red or blue in each column. */
async function redness(map, columns) {
  const { cells } = await map.drawn();
  const colours = await Promise.all(
    Array.from({ length: columns }, (_, j) =>
      map.colourAt({ x: cells.x + ((j + 0.5) * cells.width) / columns, y: cells.y + 6 }),
    ),
  );
  return colours.map(([red, , blue]) => Math.sign(red - blue));
}

it('draws an induced gene and its pathway red under treated and blue under control, in either theme', async () => {
  const page = await compareClean();
  const map = heatmapIn(page, 'Gene expression');
  const expected = [...Array(6).fill(1), ...Array(6).fill(-1)];
  expect(await map.words(/^(treated|control)$/)).toEqual(['treated', 'control']);
  expect(await redness(map, 12)).toEqual(expected);
  expect(await map.words(/^0\.\d{3}$/)).toHaveLength(10);

  expect(await page.locator('svg[aria-label="Activity by group"] circle').count()).toBe(12);

  const light = await map.canvas.evaluate((canvas) => canvas.toDataURL());
  await page.emulateMedia({ colorScheme: 'dark' });
  await poll(() => map.canvas.evaluate((canvas) => canvas.toDataURL())).not.toBe(light);
  expect(await redness(map, 12)).toEqual(expected);
  expect(String(await map.save('svg'))).toMatch(/<rect [^>]*fill="#ffffff".*fill="#18222d"/s);

  await press(page, 'Heatmap');
  expect(await redness(heatmapIn(page, 'Pathway activity'), 12)).toEqual(expected);
});

it('cuts a tree, and selects a branch by pointer and by keyboard', async () => {
  const page = await compareClean();
  await press(page, 'Heatmap');
  await page.getByLabel('Cluster samples').check();
  const map = heatmapIn(page, 'Pathway activity');
  await map.figure.getByText('Support, %').waitFor();

  const { words, cells } = await map.drawn();
  const [highest] = words
    .filter(({ text, y }) => /^\d+$/.test(text) && y < cells.y)
    .sort((a, b) => a.y - b.y);
  await map.canvas.click({ position: highest });
  await poll(async () => (await map.tip())[1]).toBe(`${highest.text}%`);
  const size = /^Cluster of (\d+ samples)$/.exec((await map.tip())[0])[1];
  await poll(map.status).toContain(`${size} selected`);
  for (let step = 0; step < 12; step++) await page.keyboard.press('Shift+C');
  await poll(map.status).toContain('12 samples selected');

  const cut = (await map.options('Columns')).getByLabel('Cut into clusters');
  await cut.fill('3');
  await cut.press('Enter');
  const titles = async () => {
    const drawn = await map.drawn();
    // They are the line of numbers between the tree and the cells.
    const numbers = drawn.words.filter(({ text, y }) => /^\d+$/.test(text) && y < drawn.cells.y);
    const line = Math.max(...numbers.map(({ y }) => y));
    return numbers.filter(({ y }) => y === line).map(({ text }) => text);
  };
  await poll(titles).toEqual(['1', '2', '3']);
  expect(String(await map.save('svg'))).toContain('stroke-dasharray');
});

it('has no serious accessibility fault with its controls open', async () => {
  const { page, map } = await openGenes();
  await map.options('Colours');
  await map.canvas.press('c');
  await page.evaluate(axe.source);
  const { violations } = await map.figure.evaluate((figure) => window.axe.run(figure));
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
});

it('links the volcano plot, the table and the heatmaps', async () => {
  const page = await compareClean();
  const volcano = page.getByRole('region', { name: 'All pathways' });
  expect((await volcano.getByRole('listitem').allTextContents()).slice(0, 3)).toEqual([
    'higher in treated (1)',
    'lower in treated (1)',
    'not significant (4)',
  ]);
  await volcano.locator('text', { hasText: 'INTERFERON RESPONSE' }).waitFor();
  await volcano.locator('path[fill="#3a83c6"]').click();
  await page.getByRole('heading', { name: /^CELL DIVISION/ }).waitFor();
  await page.getByRole('row', { selected: true }).getByText('CELL DIVISION').waitFor();

  const genes = heatmapIn(page, 'Gene expression');
  await genes.word('CDK1');
  await genes.canvas.click({ position: await genes.word('treated') });
  await press(page, 'Genes');
  const all = heatmapIn(page, 'All genes');
  await page.getByLabel('Only the 10 genes of “CELL DIVISION”').check();
  await poll(all.status).toMatch(/^10 genes by 12 samples.*6 samples selected/);
  await all.word('CDK1');
});
