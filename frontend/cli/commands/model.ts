import { Command } from 'commander';
import { fitModel } from '../../analysis/model/fit.ts';
import { fittedOutputs, MODEL_FILE } from '../../analysis/model/tables.ts';
import { describeModel } from '../../analysis/model/wording.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob, cautionLines } from '../job.ts';
import { refuseFlags, STUDY_FLAGS } from '../model-flags.ts';

export const command = new Command('model').description(
  'fit a reference model on a cohort, to score new samples against',
);
addReadingFlags(command);
refuseFlags(command, STUDY_FLAGS);

addJob(command, async (work, sources, settings) => {
  const fitted = await fitModel(work, sources, settings);
  return {
    outputs: fittedOutputs(fitted),
    summary: [
      `A model of ${describeModel(fitted.model)}`,
      ...cautionLines(fitted.notes),
      `${MODEL_FILE} holds no sample’s name or values; the other files do.`,
    ],
  };
});
