// Reading, PLAGE and max-T, beside NumPy, polars and the usual R packages.
import { against, formatSeconds } from '../rows.js';
import { runPython, runR, writeTask } from '../stage.js';

/** Scores agree to rounding. The p-values come from other random draws: 4.5 standard errors. */
const TOLERANCE = { plage: 1e-8, equal: 0.032, unequal: 0.032 };
const JOBS = {
  plage: 'PLAGE',
  equal: 'Max-T, equal groups',
  unequal: 'Max-T, unequal groups',
  read: 'Read the matrix',
};
const STEPS = {
  read: 'Read',
  plage: 'PLAGE',
  unequal: 'Welch',
  'unequal guarded': 'Welch, guarded',
  covariate: 'Correlation',
  'covariate guarded': 'Correlation, guarded',
};

function compare(workload, ours) {
  const [numpy, r] = [runPython('plage.py', workload), runR('plage.R', workload)];
  const { GSVA, multtest, 'data.table': fread } = r.versions;
  return Object.entries(JOBS).flatMap(([job, title]) =>
    [
      [numpy[job]?.version ?? numpy.version, numpy[job]],
      [{ plage: GSVA, read: fread }[job] ?? multtest, r[job]],
    ]
      .filter(([, theirs]) => theirs)
      .map(([peer, theirs]) => against(title, workload, ours[job], peer, theirs, TOLERANCE[job])),
  );
}

export async function run({ workload, alone, inBrowser }) {
  const { seconds, task } = await inBrowser({ questions: workload.questions, repeats: 5, alone });
  writeTask(workload, task);
  const steps = Object.entries(STEPS).map(([job, title]) => [title, formatSeconds(seconds[job])]);
  return [
    ...(alone ? [] : compare(workload, seconds)),
    { Workload: workload.name, ...Object.fromEntries(steps) },
  ];
}
