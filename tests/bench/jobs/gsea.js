// GSEA with 1,000 label permutations, beside GSEApy.
import { against, formatSeconds } from '../rows.js';
import { runPython, writeTask } from '../stage.js';

/** GSEApy adds 1e-8 to every value. NES comes from other draws, so its median difference counts. */
const TOLERANCE = { es: 1e-5, nes: 0.03 };

export async function run({ workload, alone: asked, inBrowser }) {
  // GSEApy takes minutes, so it is timed at one size.
  const alone = asked || workload.name !== 'study';
  const question = workload.questions.equal ?? workload.questions.unequal;
  const { seconds, task } = await inBrowser({ question, repeats: 3, alone });
  const steps = Object.entries(seconds).map(([job, time]) => [job, formatSeconds(time)]);
  const own = { Workload: workload.name, ...Object.fromEntries(steps) };
  if (alone) return [own];

  writeTask(workload, task);
  const theirs = runPython('gsea.py', workload);
  if (!(theirs.nes <= TOLERANCE.nes)) throw new Error(`GSEApy’s NES differs by ${theirs.nes}.`);
  const job = 'GSEA, 1,000 label permutations';
  return [against(job, workload, seconds.GSEA, theirs.version, theirs, TOLERANCE.es), own];
}
