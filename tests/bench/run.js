// npm run bench [-- WORKLOAD... --alone]: prints the tables of docs/performance.md.
// It fails if a peer's answer differs from ours, never for being slow.
import { cpus } from 'node:os';
import { launchChromium, serveSite } from '../support/browser.js';
import { timeCommand, timePage } from './journey.js';
import { pathwaySets, serveHarness, timeNumpy, timeOurs, timeR } from './kernels.js';
import { USUAL, WORKLOADS } from './workloads.js';

/** Scores agree to rounding. The p-values come from other random draws: 4.5 standard errors. */
const TOLERANCE = { plage: 1e-8, equal: 0.032, unequal: 0.032 };
const JOBS = {
  plage: 'PLAGE',
  equal: 'Max-T, equal groups',
  unequal: 'Max-T, unequal groups',
  read: 'Read the matrix',
};

const time = (seconds) =>
  seconds === undefined ? '' : `${seconds.toPrecision(seconds < 1 ? 2 : 3)} s`;

function compare(name, ours, numpy, r) {
  const { GSVA, multtest, 'data.table': fread } = r.versions;
  return Object.entries(JOBS).flatMap(([job, title]) =>
    [
      [numpy[job]?.version ?? numpy.version, numpy[job]],
      [{ plage: GSVA, read: fread }[job] ?? multtest, r[job]],
    ]
      .filter(([, theirs]) => theirs)
      .map(([peer, { seconds, difference }]) => {
        if (job in TOLERANCE && !(difference <= TOLERANCE[job]))
          throw new Error(`${peer} differs by ${difference} in ${title}, ${name}.`);
        const ratio = seconds / ours[job];
        return [
          title,
          name,
          time(ours[job]),
          peer,
          time(seconds),
          `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`,
        ];
      }),
  );
}

function printTable(head, rows) {
  if (rows.length === 0) return;
  console.log(
    `\n${[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`,
  );
}

const args = process.argv.slice(2);
const named = args.filter((arg) => arg !== '--alone');
const [browser, harness, site] = await Promise.all([launchChromium(), serveHarness(), serveSite()]);
try {
  const sets = await pathwaySets(browser, harness.url);
  const [against, kernels, journeys] = [[], [], []];
  for (const name of named.length > 0 ? named : USUAL) {
    console.error(`Timing ${name}…`);
    const workload = WORKLOADS[name](sets);
    const alone = args.includes('--alone');
    const { seconds } = await timeOurs(browser, harness.url, workload, alone);
    if (!alone) against.push(...compare(name, seconds, timeNumpy(workload), timeR(workload)));
    kernels.push([
      name,
      ...['read', 'plage', 'unequal', 'unequal guarded', 'covariate', 'covariate guarded'].map(
        (job) => time(seconds[job]),
      ),
    ]);
    const { ranked, longestTask, cancel } = await timePage(browser, site.url, workload);
    journeys.push([
      name,
      time(ranked),
      longestTask ? time(longestTask) : 'under 0.05 s',
      time(cancel),
      time(timeCommand(workload)),
    ]);
  }
  console.log(
    `\n${cpus().length} cores, ${cpus()[0].model}; Chromium ${browser.version()}; Node.js ${process.versions.node}`,
  );
  printTable(['Job', 'Workload', 'Ours', 'Peer', 'Theirs', 'Ratio'], against);
  printTable(
    ['Workload', 'Read', 'PLAGE', 'Welch', 'with guard', 'Correlation', 'with guard'],
    kernels,
  );
  printTable(
    ['Workload', 'Files to ranked pathways', 'Longest task', 'Cancel', 'Command line'],
    journeys,
  );
} finally {
  site.stop();
  await Promise.all([browser.close(), harness.stop()]);
}
