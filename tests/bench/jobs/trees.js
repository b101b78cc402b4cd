// Support trees of the samples, beside NumPy with fastcluster and beside pvclust.
import { against, formatSeconds } from '../rows.js';
import { runPython, runR, writeTask } from '../stage.js';

/** The peers' support comes from other random draws: 4.5 standard errors of a difference. */
const TOLERANCE = 0.1;
const JOBS = { scores: 'Support tree, scores', sbef: 'Support tree, sBEF' };
/** pvclust takes many minutes on more. */
const MOST_FOR_PVCLUST = 100;

function compare(workload, { seconds, task }) {
  const numpy = runPython('trees.py', workload);
  const rows = Object.entries(JOBS).map(([job, title]) =>
    against(title, workload, seconds[job], numpy.version, numpy[job], TOLERANCE),
  );
  if (task.samples > MOST_FOR_PVCLUST) return rows;
  const r = runR('trees.R', workload);
  return [...rows, against(JOBS.scores, workload, seconds.scores, r.version, r, TOLERANCE)];
}

export async function run({ workload, alone, inBrowser }) {
  const measured = await inBrowser({ repeats: 3 });
  const { seconds, task } = measured;
  writeTask(workload, task);
  return [
    ...(alone ? [] : compare(workload, measured)),
    {
      Workload: workload.name,
      'Support, scores': formatSeconds(seconds.scores),
      'Support, sBEF': formatSeconds(seconds.sbef),
      'Pathway tree': formatSeconds(seconds.pathways),
    },
  ];
}
