import { scoreStudy } from '../../../frontend/analysis/activity.ts';
import { Analyser } from '../../../frontend/analysis/analyser.ts';
import { DEFAULT_SETTINGS } from '../../../frontend/settings.ts';
import { pack } from '../../../frontend/study/rows.ts';
import { asPeersTakeIt } from '../../support/ranked.js';

export async function measure({ work, time, sources, share }, { jobs, repeats, alone }) {
  const settings = { ...DEFAULT_SETTINGS, ids: 'literal' };
  const study = await new Analyser().prepare(work, sources, settings);
  const seconds = {};
  for (const [job, options] of Object.entries(jobs)) {
    const timed = await time(repeats, () => scoreStudy(work, study, { ...settings, ...options }));
    seconds[job] = timed.seconds;
    if (!alone && ['ssgsea', 'gsva'].includes(job))
      share(`${job}.f64`, pack(timed.result.scores).values);
  }

  const task = { repeats, samples: study.samples.names.length };
  if (alone) return { seconds, task };
  const { values, sets } = await asPeersTakeIt(work, study);
  share('all-genes.f64', values);
  return { seconds, task: { ...task, sets } };
}
