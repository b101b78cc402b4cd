import axe from 'axe-core';
import { expect, it } from 'vitest';
import { press, useSite } from '../support/page.js';

const open = useSite();

/** Serious findings in either theme, and whether the view is wider than a tablet. */
async function faultsOf(page, view) {
  await page.waitForFunction(async () => {
    const busy = () => document.querySelector('progress, [aria-busy=true]');
    await new Promise((resolve) => setTimeout(resolve, 400));
    return !busy();
  });
  await page.locator('progress').first().waitFor({ state: 'hidden' });
  const faults = [];
  for (const [theme, width] of [
    ['dark', 768],
    ['light', 1440],
  ]) {
    await page.setViewportSize({ width, height: 1000 });
    await page.emulateMedia({ colorScheme: theme });
    await page.locator(`html[data-theme=${theme}]`).waitFor();
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ['violations'] }),
    );
    for (const { id, impact, nodes } of violations) {
      if (['serious', 'critical'].includes(impact))
        faults.push(`${view}, ${theme}: ${id} at ${nodes[0].html.slice(0, 120)}`);
    }
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
      faults.push(`${view} overflows ${width}`);
  }
  return faults;
}

async function openWithAxe() {
  const page = await open();
  await page.evaluate(axe.source);
  return page;
}

it('has no serious finding in any view of a study', { timeout: 400_000 }, async () => {
  const page = await openWithAxe();
  const faults = await faultsOf(page, 'Welcome');
  await press(page, 'Open Before and after a vaccine');
  await page.getByRole('grid').waitFor();
  const views = await page
    .getByRole('navigation', { name: 'Views' })
    .getByRole('button')
    .allInnerTexts();
  expect(views.length).toBeGreaterThan(10);
  for (const view of views) {
    await page
      .getByRole('navigation', { name: 'Views' })
      .getByRole('button', { name: view, exact: true })
      .click();
    faults.push(...(await faultsOf(page, view)));
  }
  for (const dialog of ['Browse…', 'Filter…', 'Type groups…', 'Your files stay on this computer']) {
    await press(page, dialog);
    faults.push(...(await faultsOf(page, dialog)));
    await page.keyboard.press('Escape');
  }
  expect(faults).toEqual([]);
});

it('has no serious finding in the lessons or the manual', { timeout: 400_000 }, async () => {
  const page = await openWithAxe();
  const faults = [];
  for (const place of [
    'lessons/metagene',
    'lessons/max-t',
    'lessons/barcode',
    'lessons/bootstrap',
    'manual',
    'manual/command-line',
  ]) {
    await page.goto(new URL(`#${place}`, page.url()).href);
    await page.getByRole('heading', { level: 2 }).first().waitFor();
    faults.push(...(await faultsOf(page, place)));
  }
  expect(faults).toEqual([]);
});

it('runs the example and chooses a pathway by keyboard alone', async () => {
  const page = await open();
  const tabTo = async (target) => {
    for (
      let presses = 0;
      !(await target.evaluate((element) => element.contains(document.activeElement)));
      presses++
    ) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press('Tab');
    }
  };
  await tabTo(page.getByRole('button', { name: 'Run the example' }));
  await page.keyboard.press('Enter');
  await tabTo(page.getByRole('grid'));
  await page.keyboard.press('ArrowDown');
  await page.getByRole('heading', { name: /^Inflammatory response/ }).waitFor();
});
