import { Command } from 'commander';
import { Analyser } from '../../analysis/analyser.ts';
import { profilesOf } from '../../analysis/tree/activity.ts';
import { activityOutcome } from '../activity-outcome.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob } from '../job.ts';
import { addQuestionFlags } from '../question-flags.ts';
import { addScoreFlags } from '../score-flags.ts';
import { addTreeFlags, clusterByFlags } from '../tree-flags.ts';

export const command = new Command('activity').description(
  'score pathway activity, and test it if a question is given',
);
for (const add of [addReadingFlags, addScoreFlags, addQuestionFlags, addTreeFlags]) add(command);

addJob(command, async (work, sources, settings) => {
  const result = await new Analyser().run(work, sources, settings);
  return activityOutcome(work, result, await clusterByFlags(work, command, profilesOf(result)));
});
