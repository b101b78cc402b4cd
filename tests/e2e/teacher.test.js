// A class: one link, four lessons, a report to hand in, and a network that fails.
import { expect, it } from 'vitest';
import { download, pick, press, saved, useSite } from '../support/page.js';

const open = useSite();

async function follow(link) {
  const page = await open();
  await page.goto('about:blank');
  await page.goto(link);
  return page;
}

const findings = (page) => page.getByRole('region', { name: 'Try it' }).getByRole('status').first();

async function lesson(page, title) {
  await page.getByRole('link', { name: title }).click();
  await page.getByRole('heading', { level: 1, name: title }).waitFor();
  await findings(page).waitFor();
}

it('opens an example with fixed settings from one link, to the same numbers everywhere', async () => {
  const teacher = await open();
  await press(teacher, 'Run the example');
  await teacher.getByRole('grid').waitFor();
  await teacher.getByText('Options', { exact: true }).click();
  await teacher.getByLabel('Seed').fill('42');
  await teacher.getByLabel('Seed').press('Enter');
  await press(teacher, 'Run analysis');
  await teacher.getByText('Seed 42.').waitFor();
  const tests = await download(teacher, 'tests.tsv');
  await press(teacher, 'Save and report');
  const link = await teacher.getByRole('textbox', { name: 'Link' }).inputValue();

  const tablet = await open((page) =>
    page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })),
  );
  await tablet.goto(link);
  await tablet.getByText('Seed 42.').waitFor();
  expect(await download(tablet, 'tests.tsv')).toEqual(tests);
  await press(tablet, 'Import report');
  await tablet.getByText('GSE30550').waitFor();
});

it('takes a class through the lessons, offline once the page has loaded', async () => {
  const page = await follow(new URL('#lessons/metagene', (await open()).url()).href);
  await findings(page).waitFor();
  await page.waitForLoadState('networkidle');
  await page.context().setOffline(true);

  for (const name of [
    'What was measured',
    'Weight × activity',
    'What is left',
    'activity of each sample',
  ])
    await page.getByRole('heading', { name }).waitFor();
  await page.getByRole('definition').first().waitFor();
  await pick(page, 'Pathway', 'Apoptosis');
  await findings(page).getByText('Apoptosis: one pattern explains 31%').waitFor();

  await lesson(page, 'Why p-values need max-T');
  await press(page, 'Shuffle once');
  await findings(page).getByText('Of 1 shuffle,').waitFor();
  await press(page, 'Fill to 1,000');
  await findings(page).getByText('Of 1,000 shuffles').waitFor();
  const real = await findings(page).innerText();
  // The histograms hold the very shuffles behind the p-values.
  const [own, any, raw, adjusted] =
    /, (\d+) reached.* and (\d+) in some.*raw p ([\d.]+), adjusted p (\d\.\d+|1)/
      .exec(real)
      .slice(1)
      .map(Number);
  expect([own, any].map((count) => Number(((count + 1) / 1001).toPrecision(2)))).toEqual([
    raw,
    adjusted,
  ]);
  await press(page, 'Pretend shuffled labels are real');
  await findings(page).getByText('Nothing shown now is a real finding').waitFor();
  await page
    .getByText(/^SHUFFLED LABELS/)
    .first()
    .waitFor();
  await press(page, 'Restore the real labels');
  await expect.poll(() => findings(page).innerText(), { timeout: 30_000 }).toBe(real);

  await lesson(page, 'From ratios to a barcode');
  const usual = await findings(page).innerText();
  await page.getByRole('slider', { name: 'Cut-off' }).fill('4');
  await findings(page).getByText('At 4.0 standard deviations').waitFor();
  const changed = (text) => Number(/has (\d+) genes? up/.exec(text)[1]);
  expect(changed(await findings(page).innerText())).toBeLessThan(changed(usual));
  await page.getByRole('img', { name: /^The ratios of/ }).click();
  await findings(page).getByText('At 4.0').waitFor({ state: 'hidden' });

  await lesson(page, 'What bootstrap support means');
  await press(page, 'Draw the pathways again');
  await findings(page)
    .getByText(/of 2 replicates so far, and is in \d+% of all 1,000/)
    .waitFor();

  await page.goBack();
  await page.goBack();
  await expect.poll(() => findings(page).innerText(), { timeout: 30_000 }).toBe(real);
  await page.getByRole('textbox', { name: /second histogram/ }).fill('It is the best of <many>.');
  const report = (await saved(page, () => press(page, 'Save a report to hand in'))).toString();
  expect(report).toMatch(/<svg.*Answer: It is the best of &lt;many&gt;.*shuffles&quot;:1000/s);
  expect(report).not.toContain('seldom small');
  expect((await saved(page, () => press(page, 'Save the answers, to print'))).toString()).toContain(
    'seldom small',
  );

  expect(await page.context().storageState({ indexedDB: true })).toEqual({
    cookies: [],
    origins: [],
  });
});
