// Times whole jobs as users run them: through the built page, and through the command.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { COMMAND } from '../support/command.js';

/** Runs in the page. It answers the form as soon as it appears, so no time is the driver's. */
async function analyse([column, test]) {
  const frame = () => new Promise(requestAnimationFrame);
  const find = async (get) => {
    while (!get()) await frame();
    return get();
  };
  const button = (text) =>
    find(() =>
      [...document.querySelectorAll('button')].find(
        (each) => each.textContent === text && !each.disabled,
      ),
    );
  const select = async (label, value) => {
    const element = await find(() => document.querySelector(`select[aria-label=${label}]`));
    element.value = value;
    element.dispatchEvent(new Event('change', { bubbles: true }));
  };

  let longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: 'longtask' });

  await new Promise((resolve) =>
    addEventListener('change', resolve, { capture: true, once: true }),
  );
  const start = performance.now();
  await select('Column', column);
  if (test) await select('Test', test);
  (await button('Run analysis')).click();
  await find(() => document.querySelector('[role=gridcell]'));
  const ranked = performance.now() - start;
  await find(() => document.querySelector('.activity-plot svg'));

  (await button('Run analysis')).click();
  await find(() => document.querySelector('progress[aria-label=Permuting]'));
  const cancel = await button('Cancel');
  const pressed = performance.now();
  cancel.click();
  await button('Run analysis');
  return {
    ranked: ranked / 1000,
    cancel: (performance.now() - pressed) / 1000,
    longestTask: longestTask / 1000,
  };
}

async function timeVisit(browser, url, { files, page: answers }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url, { waitUntil: 'networkidle' });
  const [times] = await Promise.all([
    page.evaluate(analyse, answers),
    page.setInputFiles('input[type=file]', files),
  ]);
  await page.close();
  return times;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Three first visits, each in a new browser profile: the medians, and the longest task of all. */
export async function timePage(browser, url, workload) {
  const visits = [];
  while (visits.length < 3) visits.push(await timeVisit(browser, url, workload));
  const all = (name) => visits.map((visit) => visit[name]);
  return {
    ranked: median(all('ranked')),
    cancel: median(all('cancel')),
    longestTask: Math.max(...all('longestTask')),
  };
}

export function timeCommand({
  folder,
  files,
  questions: {
    unequal: { column, a, b },
  },
}) {
  const inputs = files.flatMap((file, i) => [
    ['--expression', '--samples', '--sets', '--annotation'][i],
    file,
  ]);
  const args = [
    COMMAND,
    'activity',
    ...inputs,
    '--compare',
    `${column}:${a}:${b}`,
    '--workers',
    '2',
    '--out',
    join(folder, 'out'),
  ];
  const times = Array.from({ length: 3 }, () => {
    const start = performance.now();
    execFileSync(process.execPath, args);
    return (performance.now() - start) / 1000;
  });
  return median(times);
}
