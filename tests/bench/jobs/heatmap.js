// Opens the Genes view of the built page on 20,000 genes by 1,000 samples, then pans and zooms it
// with the mouse. Times come from Chromium's own trace of the main thread.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Only its gene sets are used. */
export const workloads = ['study'];

const SCRIPT = new Set(['FunctionCall', 'RunMicrotasks', 'EventDispatch', 'FireAnimationFrame']);

function generate({ folder: study }) {
  const folder = join(study, '../heatmap');
  const files = ['expression.tsv', 'samples.tsv', 'sets.gmt'].map((name) => join(folder, name));
  if (!files.every(existsSync)) {
    mkdirSync(folder, { recursive: true });
    copyFileSync(join(study, 'sets.gmt'), files[2]);
    const script = fileURLToPath(new URL('../generate.py', import.meta.url));
    execFileSync(process.env.PEER_PYTHON, [script, folder, '20000', '1000']);
  }
  return files;
}

/** The main thread's events while `act` runs, with a mark at the start of each frame. */
async function trace(browser, page, act) {
  const categories = ['devtools.timeline', 'disabled-by-default-devtools.timeline'];
  await browser.startTracing(page, { categories });
  const marker = await page.evaluateHandle(() => {
    const state = { on: true };
    const mark = () => {
      console.timeStamp('frame');
      if (state.on) requestAnimationFrame(mark);
    };
    mark();
    return state;
  });
  await act();
  await marker.evaluate((state) => (state.on = false));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find(({ name }) => name === 'TimeStamp');
  return traceEvents
    .filter((event) => event.pid === pid && event.tid === tid)
    .sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0));
}

/** Milliseconds of script in each frame that had work, rising. `clock` is `dur` or `tdur` (CPU). */
function scriptByFrame(events, clock) {
  const frames = [0];
  let busyUntil = 0;
  for (const event of events) {
    if (event.name === 'TimeStamp') frames.push(0);
    if (!SCRIPT.has(event.name) || event.ts < busyUntil) continue;
    busyUntil = event.ts + (event.dur ?? 0);
    frames[frames.length - 1] += (event[clock] ?? 0) / 1000;
  }
  return frames.filter((time) => time > 1).sort((a, b) => a - b);
}

function longestTask(events, clock) {
  const tasks = events.filter(({ name }) => name === 'RunTask');
  return tasks.reduce((most, task) => Math.max(most, (task[clock] ?? 0) / 1000), 0);
}

async function roam(page, canvas) {
  await canvas.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await canvas.boundingBox();
  const middle = [x + width / 2, y + height / 2];
  const zoom = async (steps, delta) => {
    await page.mouse.move(...middle);
    await page.keyboard.down('Control');
    for (let step = 0; step < steps; step++) await page.mouse.wheel(0, delta);
    await page.keyboard.up('Control');
  };
  for (let stage = 0; stage < 5; stage++) {
    await zoom(14, -10);
    await page.mouse.down();
    await page.mouse.move(middle[0] - 300, middle[1] - 220, { steps: 15 });
    await page.mouse.move(middle[0] + 200, middle[1] + 220, { steps: 15 });
    await page.mouse.up();
  }
  await page.getByText(/^[\d,]+–[\d,]+ of 20,000 genes by [\d,]+–/).waitFor();
  await zoom(72, 10);
  await page.getByText('20,000 genes by 1,000 samples').waitFor();
}

async function visit(browser, url, files, deviceScaleFactor) {
  const viewport = { width: 1440, height: 1000 };
  const page = await browser.newPage({ viewport, deviceScaleFactor });
  page.setDefaultTimeout(300_000);
  await page.goto(url, { waitUntil: 'networkidle' });
  await page.setInputFiles('input[type=file]', files);
  await page.getByRole('combobox', { name: 'Column', exact: true }).selectOption('unequal');
  await page.getByRole('button', { name: 'Run analysis' }).click();
  await page.locator('canvas[aria-busy=false]').waitFor();

  const canvas = page.getByRole('application', { name: 'Cells of All genes' });
  let seconds;
  const opening = await trace(browser, page, async () => {
    const start = performance.now();
    await page.getByRole('button', { name: 'Genes', exact: true }).click();
    await canvas.and(page.locator('[aria-busy=false]')).waitFor();
    seconds = (performance.now() - start) / 1000;
  });
  const moving = await trace(browser, page, () => roam(page, canvas));
  await page.close();

  const ms = (time) => `${time.toFixed(1)} ms`;
  return Object.entries({ wall: 'dur', CPU: 'tdur' }).map(([title, clock]) => {
    const frames = scriptByFrame(moving, clock);
    const quantile = (share) => ms(frames[Math.floor(share * (frames.length - 1))]);
    return {
      'Heatmap, 20,000 × 1,000': `pixel ratio ${deviceScaleFactor}, ${title} time`,
      Frames: frames.length,
      'Script a frame, median': quantile(0.5),
      '99th percentile': quantile(0.99),
      Worst: quantile(1),
      'Longest task on opening': ms(longestTask(opening, clock)),
      Opening: clock === 'dur' ? `${seconds.toFixed(1)} s` : '',
    };
  });
}

export async function run({ workload, browser, site }) {
  const files = generate(workload);
  const rows = [];
  for (const ratio of [1, 2]) rows.push(...(await visit(browser, site.url, files, ratio)));
  return rows;
}
