// Reads and drives a heatmap in the built page, by what is drawn on its canvas.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

/** For `open`: keeps where each canvas last drew its words, and its cells. */
export function watchCanvases(page) {
  return page.addInitScript(() => {
    const proto = CanvasRenderingContext2D.prototype;
    const before = (name, note) => {
      const original = proto[name];
      proto[name] = function (...args) {
        note(this, ...args);
        return original.apply(this, args);
      };
    };
    before('reset', ({ canvas }) => Object.assign(canvas, { words: [], images: [] }));
    before('drawImage', ({ canvas }, _, x, y, width, height) =>
      canvas.images?.push({ x, y, width, height }),
    );
    before('fillText', (context, text) => {
      const { e: x, f: y } = context.getTransform();
      context.canvas.words?.push({ text, x, y });
    });
  });
}

export function heatmapIn(page, name) {
  const figure = page.getByRole('figure', { name, exact: true });
  const canvas = figure.locator('canvas');
  const drawn = async () => {
    await figure.locator('canvas[aria-busy=false]').waitFor();
    return canvas.evaluate(({ words, images }) => ({
      words,
      cells: images[0],
      overview: images[1],
    }));
  };
  const word = async (text) => {
    await expect
      .poll(async () => (await drawn()).words.map((each) => each.text), { timeout: 20_000 })
      .toContain(text);
    return (await drawn()).words.find((each) => each.text === text);
  };
  return {
    figure,
    canvas,
    drawn,
    word,
    /** The words that match, from left to right and top to bottom. */
    async words(pattern) {
      const found = (await drawn()).words.filter(({ text }) => pattern.test(text));
      return found.sort((a, b) => a.x - b.x || a.y - b.y).map(({ text }) => text);
    },
    cell: async (row, column) => ({ x: (await word(column)).x, y: (await word(row)).y }),
    colourAt: ({ x, y }) =>
      canvas.evaluate(
        (element, at) => [
          ...element
            .getContext('2d')
            .getImageData(...at, 1, 1)
            .data.slice(0, 3),
        ],
        [x, y],
      ),
    /** A point of the canvas, as the mouse and fingers need it. */
    async onPage({ x, y }) {
      await canvas.scrollIntoViewIfNeeded();
      const box = await canvas.boundingBox();
      return { x: box.x + x, y: box.y + y };
    },
    tip: () => figure.getByRole('tooltip').locator('b, p, dd').allTextContents(),
    status: () => figure.locator('.heatmap-status').textContent(),
    /** The controls for "Rows", "Columns" or "Colours". */
    async options(group) {
      const button = figure.getByRole('button', { name: 'Sort and colour' });
      if ((await button.getAttribute('aria-expanded')) === 'false') await button.click();
      return figure.getByRole('group', { name: new RegExp(`^${group}`) });
    },
    async save(format) {
      const menu = figure.getByRole('combobox', { name: /^Save figure/ });
      const [file] = await Promise.all([page.waitForEvent('download'), menu.selectOption(format)]);
      return readFileSync(await file.path());
    },
  };
}
