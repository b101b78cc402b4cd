// Adds, replaces and removes what the study is made from.
import { COLLECTIONS, readShipped, type Example } from '../../catalogue.ts';
import { at } from '../../collections.ts';
import type { Role } from '../../messages.ts';
import { DEFAULT_SETTINGS } from '../../settings.ts';
import { readSource, readSources } from '../../study/read/formats.ts';
import type { InputFile, Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { refresh, run, startOver } from './analysis.ts';
import { getState, setState, type Loaded, type State } from './store.ts';
import { perform } from './tasks.ts';

/** Answers that were about one file's contents, and must not be carried to another's. */
function answersAbout(roles: Role[]): Partial<State['settings']> {
  const { scale, clsLabels, labelCase, sampleType, subjects } = DEFAULT_SETTINGS;
  const independent = getState().settings.subjects.kind === 'independent';
  const aboutSamples = { clsLabels, labelCase, sampleType, ...(independent && { subjects }) };
  if (roles.includes('expression')) return { ...aboutSamples, scale };
  return roles.includes('samples') ? aboutSamples : {};
}

/** Puts `added` in place of anything of the same name, and of what was there only as a default. */
function merge(added: Loaded[]): Partial<State> {
  const { loaded, example, settings } = getState();
  const roles = added.filter(({ origin }) => origin !== 'typed').map(({ source }) => source.role);
  const leavesExample = example !== null && roles.includes('expression');
  const kept = loaded.filter(
    ({ source, origin }) =>
      !added.some((each) => each.source.file.name === source.file.name) &&
      !(origin === 'default' && added.some((each) => each.source.sets)) &&
      !(leavesExample && (origin === 'example' || (origin === 'typed' && source.sheet))),
  );
  return {
    loaded: [...kept, ...added],
    settings: leavesExample ? DEFAULT_SETTINGS : { ...settings, ...answersAbout(roles) },
    ...(leavesExample && { example: null, result: null }),
    ...(roles.includes('expression') && { tab: 'report' }),
  };
}

async function defaultSets(work: Work, sources: Source[]): Promise<Loaded[]> {
  const all = [...getState().loaded.map(({ source }) => source), ...sources];
  if (all.some(({ sets }) => sets) || !sources.some(({ expression }) => expression)) return [];
  return readShipped(work, at(COLLECTIONS, 0)).then(
    (source) => [{ source, origin: 'default' }],
    () => [],
  );
}

export async function addFiles(files: InputFile[], role?: Role): Promise<void> {
  const before = getState().loaded;
  await perform('read', async (work, commit) => {
    const own = before.filter(({ origin }) => origin !== 'example').map(({ source }) => source);
    const { sources, errors } = await readSources(work, files, { role, loaded: own });
    const added = [
      ...sources.map((source): Loaded => ({ source, origin: 'file' })),
      ...(await defaultSets(work, sources)),
    ];
    commit({ failures: errors, ...(added.length > 0 && merge(added)) });
  });
  if (getState().loaded !== before) await refresh();
}

export function addSource(source: Source, origin: Loaded['origin']): void {
  setState(merge([{ source, origin }]));
  void refresh();
}

export function removeSource(name: string): void {
  const loaded = getState().loaded.filter(({ source }) => source.file.name !== name);
  setState({ loaded });
  if (loaded.length === 0) startOver();
  else void refresh();
}

/** Reads a file again in another role, or from another sheet. */
export async function reread(file: InputFile, role: Role): Promise<void> {
  const read = await perform('read', async (work, commit) => {
    const source = await readSource(work, file, role);
    commit({ failures: [], ...merge([{ source, origin: 'file' }]) });
  });
  if (read) await refresh();
}

export async function openExample(example: Example): Promise<void> {
  const read = await perform('read', async (work, commit) => {
    const sources = await Promise.all(example.files.map((file) => readShipped(work, file)));
    const loaded = sources.map((source): Loaded => ({
      source,
      origin: source.sets ? 'default' : 'example',
    }));
    commit({
      loaded,
      example,
      failures: [],
      settings: { ...DEFAULT_SETTINGS, ...example.settings },
    });
  });
  if (read && (await refresh())) await run();
}

/** Replaces the built-in sets in use. */
export function chooseCollections(sources: Source[]): void {
  const own = getState().loaded.filter(
    ({ origin }) => origin !== 'collection' && origin !== 'default',
  );
  setState({
    loaded: [...own, ...sources.map((source): Loaded => ({ source, origin: 'collection' }))],
  });
  void refresh();
}
