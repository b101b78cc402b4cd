import { Command } from 'commander';
import { Analyser } from '../../analysis/analyser.ts';
import { OPTIONAL_FILES, outputsOf } from '../../analysis/tables.ts';
import { profilesOf } from '../../analysis/tree/activity.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob } from '../job.ts';
import { addQuestionFlags } from '../question-flags.ts';
import { addScoreFlags } from '../score-flags.ts';
import { summarise } from '../summary.ts';
import { addTreeFlags, clusterByFlags, TREE_FILES } from '../tree-flags.ts';

export const command = new Command('activity').description(
  'score pathway activity, and test it if a question is given',
);
for (const add of [addReadingFlags, addScoreFlags, addQuestionFlags, addTreeFlags]) add(command);

addJob(command, async (work, sources, settings) => {
  const result = await new Analyser().run(work, sources, settings);
  const { outputs, notes, summary } = await clusterByFlags(work, command, profilesOf(result));
  return {
    outputs: { ...outputsOf({ ...result, notes: [...result.notes, ...notes] }), ...outputs },
    summary: [...summarise(result), ...summary],
    stale: [...OPTIONAL_FILES, ...TREE_FILES],
  };
});
