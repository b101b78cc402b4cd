// Opens a model, and the files of samples to score against it.
import { readModel } from '../../analysis/model/file.ts';
import { examples, InputError, type Role } from '../../messages.ts';
import { readSources } from '../../study/read/formats.ts';
import type { InputFile, Source } from '../../study/source.ts';
import { startOver } from '../state/analysis.ts';
import { getState, setState } from '../state/store.ts';
import { listStudies } from '../state/studies.ts';
import { perform } from '../state/tasks.ts';
import { NO_SAMPLES, TAB_ID, useModel } from './store.ts';

export const MODEL_NAMES = /\.epmodel$/i;

const holdsValues = ({ role }: Source) => role === 'expression';

/** Takes the study's files as the samples to score. */
export function scoreStudy(): void {
  const { loaded, settings } = getState();
  const sources = loaded.map(({ source }) => source).filter(({ role }) => role !== 'sets');
  useModel.setState({ sources, settings });
}

/** One sample is no study, so one that was dropped before its model moves over. */
async function adoptLoneSample(): Promise<void> {
  const { loaded, allSamples } = getState();
  const own = loaded.filter(({ origin }) => origin !== 'default').map(({ source }) => source);
  const [sheet, second] = own.filter(({ role }) => role === 'samples');
  if (allSamples?.names.length === 1) scoreStudy();
  else if (sheet?.sheet?.columns.length === 2 && !second && !own.some(holdsValues))
    await openSamples(own.map(({ file }) => file));
  else return;
  if (!useModel.getState().sources.some(holdsValues) || own.some(({ sets }) => sets)) return;
  if (listStudies().length === 1) startOver();
  setState({ tab: TAB_ID });
}

async function openModel(file: InputFile): Promise<boolean> {
  if (useModel.getState().unsaved && !confirm('Replace the model that you have not saved?'))
    return false;
  const opened = await perform('read', async (work, commit) => {
    const model = await readModel(work, file);
    commit({ failures: [] });
    useModel.setState({ model, file: file.name, unsaved: false, notes: [] });
    setState({ tab: TAB_ID });
  });
  if (opened) await adoptLoneSample();
  return opened;
}

/** New values replace the earlier samples. An annotation stays, since the platform does. */
export async function openSamples(files: InputFile[], role?: Role): Promise<void> {
  await perform('read', async (work, commit) => {
    const { sources: before, settings } = useModel.getState();
    let batch = await readSources(work, files, { role });
    // A gene and its value can pass for a sheet's two columns, but here they can only be a sample.
    if (!role && !batch.sources.some(holdsValues)) {
      const annotations = batch.sources.filter(({ annotation }) => annotation);
      const rest = files.filter(({ name }) => !annotations.some(({ file }) => file.name === name));
      const { sources, errors } = await readSources(work, rest, { role: 'expression' });
      batch = { sources: [...sources, ...annotations], errors };
    }
    commit({ failures: batch.errors });
    const replaces = batch.sources.some(holdsValues);
    useModel.setState({
      sources: [...before.filter((old) => !replaces || old.annotation), ...batch.sources],
      settings: replaces ? NO_SAMPLES.settings : settings,
    });
  });
}

/** A model, samples, or both. */
export async function openForModel(files: InputFile[]): Promise<void> {
  const models = files.filter(({ name }) => MODEL_NAMES.test(name));
  const samples = files.filter((file) => !models.includes(file));
  const [model, second] = models;
  if (second) {
    const names = examples(models.map(({ name }) => name));
    setState({ failures: [new InputError(`${names} are all models. Open one at a time.`)] });
    return;
  }
  if (model && !(await openModel(model))) return;
  if (samples.length > 0) await openSamples(samples);
}

export async function chooseModel([file]: InputFile[]): Promise<void> {
  if (file) await openModel(file);
}
