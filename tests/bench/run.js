// npm run bench [-- WORKLOAD... --job NAME --alone]: prints the tables of docs/performance.md.
// It fails if a peer's answer differs from ours, never for being slow.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { launchChromium, serveSite } from '../support/browser.js';
import { printTables } from './rows.js';
import { measureInBrowser, pathwaySets, serveHarness } from './stage.js';
import { USUAL, WORKLOADS } from './workloads.js';

/** Each exports `run`, and `workloads` if it suits only some. */
const JOBS = readdirSync(new URL('jobs', import.meta.url)).flatMap(
  (file) => /^([\w-]+)\.js$/.exec(file)?.[1] ?? [],
);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { job: { type: 'string', multiple: true, default: JOBS }, alone: { type: 'boolean' } },
});
const [browser, harness, site] = await Promise.all([launchChromium(), serveHarness(), serveSite()]);
const rows = [];
try {
  const sets = await pathwaySets(browser, harness.url);
  for (const job of values.job) {
    const { run, workloads = USUAL } = await import(`./jobs/${job}.js`);
    for (const name of positionals.length > 0 ? positionals : workloads) {
      console.error(`Timing ${job}, ${name}…`);
      const workload = WORKLOADS[name](sets);
      const inBrowser = (options) => measureInBrowser(browser, harness.url, job, workload, options);
      rows.push(...(await run({ workload, alone: values.alone, inBrowser, browser, site })));
    }
  }
} finally {
  console.log(
    `\n${cpus().length} cores, ${cpus()[0].model}; Chromium ${browser.version()}; Node.js ${process.versions.node}`,
  );
  printTables(rows);
  site.stop();
  await Promise.all([browser.close(), harness.stop()]);
}
