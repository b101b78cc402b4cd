import { Command } from 'commander';
import { readModel } from '../../analysis/model/file.ts';
import { unpackModel } from '../../analysis/model/kept.ts';
import { placeSamples, type Placed } from '../../analysis/model/place.ts';
import { MODEL_FILE, placedOutputs, rankSets } from '../../analysis/model/tables.ts';
import {
  describeModel,
  describePlace,
  describeSample,
  formatPercentile,
  isExtreme,
} from '../../analysis/model/wording.ts';
import { at } from '../../collections.ts';
import { counted, InputError } from '../../messages.ts';
import type { Project } from '../../project/project.ts';
import type { Work } from '../../work.ts';
import { openFiles } from '../files.ts';
import { addReadingFlags, settingsFrom, type Flags } from '../flags.ts';
import { addInputFlags, readInputs, type InputFlags } from '../inputs.ts';
import { addWork, cautionLines, type Outcome } from '../job.ts';
import { refuseFlags, STUDY_FLAGS } from '../model-flags.ts';

const SAMPLES_PRINTED = 5;
const SETS_PRINTED = 5;

function summarise({ model, samples, placings, notes }: Placed): string[] {
  return [
    `${counted(samples.length, 'sample')} scored against a model of ${describeModel(model)}`,
    ...cautionLines(notes),
    ...placings.slice(0, SAMPLES_PRINTED).flatMap((placing, j) => [
      `${at(samples, j)}: ${describeSample(placing)}`,
      ...rankSets(placing)
        .slice(0, SETS_PRINTED)
        .filter((set) => isExtreme(at(placing.percentiles, set)))
        .map(
          (set) =>
            `  ${at(model.sets, set).name}: ${describePlace(placing, set)}, percentile ${formatPercentile(at(placing.percentiles, set))}`,
        ),
    ]),
  ];
}

export const command = new Command('score')
  .description('score new samples, even one, against a reference model')
  .requiredOption('--model <file>', 'an .epmodel file from `eigenpath model` or the page');
addReadingFlags(addInputFlags(command, ['sets']));
const OWN_SETS = 'The model has its own gene sets; fit another for others.';
refuseFlags(command, {
  ...STUDY_FLAGS,
  '--sets': OWN_SETS,
  '--min-size': OWN_SETS,
  '--max-size': OWN_SETS,
  '--scale': 'New samples are transformed as the model’s cohort was, and checked against it.',
});

addWork(command, async (work) => {
  const flags = command.opts<Flags & InputFlags & { model: string }>();
  const [file] = await openFiles(flags.model);
  if (file?.name !== flags.model)
    throw new InputError(`${flags.model} is a folder. Name the file in it, such as ${MODEL_FILE}.`);
  const model = await readModel(work, file);
  const sources = await readInputs(work, flags);
  const placed = await placeSamples(work, model, sources, settingsFrom(flags));
  return { outputs: placedOutputs(placed), summary: summarise(placed) };
});

export async function rerun(work: Work, { kept }: Project): Promise<Outcome | null> {
  if (!kept.model) return null;
  const { model, sources, settings } = await unpackModel(work, kept.model);
  if (sources.length === 0) return null;
  const placed = await placeSamples(work, model, sources, settings);
  return { outputs: placedOutputs(placed), summary: summarise(placed) };
}
