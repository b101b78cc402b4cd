import { Command } from 'commander';
import { Analyser } from '../../analysis/analyser.ts';
import { OPTIONAL_FILES, outputsOf } from '../../analysis/tables.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob } from '../job.ts';
import { addQuestionFlags } from '../question-flags.ts';
import { addScoreFlags } from '../score-flags.ts';
import { summarise } from '../summary.ts';

export const command = new Command('activity').description(
  'score pathway activity, and test it if a question is given',
);
for (const add of [addReadingFlags, addScoreFlags, addQuestionFlags]) add(command);

addJob(command, async (work, sources, settings) => {
  const result = await new Analyser().run(work, sources, settings);
  return { outputs: outputsOf(result), summary: summarise(result), stale: OPTIONAL_FILES };
});
