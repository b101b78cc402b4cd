// Adds, replaces and removes what the study is made from.
import { COLLECTIONS, readShipped, type Example } from '../../catalogue.ts';
import { at } from '../../collections.ts';
import { counted, InputError, noteOn, type Role } from '../../messages.ts';
import { DEFAULT_SETTINGS } from '../../settings.ts';
import { readSource, readSources } from '../../study/read/formats.ts';
import type { InputFile, Source, TextColumn } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { refresh, run, startOver } from './analysis.ts';
import { withoutAnswers } from './answers.ts';
import { getState, setState, type Loaded, type State } from './store.ts';
import { addStudy, removeStudy, restoreStudies, withShared, type SavedStudy } from './studies.ts';
import { perform } from './tasks.ts';

/** A workbook can give two sources, so the name alone does not tell them apart. */
export function keyOf({ file, parts }: Source): string {
  return JSON.stringify([file.name, parts?.chosen]);
}

function isExpression({ source }: Loaded): boolean {
  return source.role === 'expression';
}

/** Puts `added` in place of `replaced`, earlier versions of them, and what was only a default. */
function merge(added: Loaded[], replaced?: Source): Partial<State> {
  const { loaded, example, settings, tab } = getState();
  if (example && added.some(isExpression)) return startStudy(added);

  const roles = added.filter(({ origin }) => origin !== 'typed').map(({ source }) => source.role);
  const kept = loaded.filter(({ source, origin }) => {
    const successor = added.find((each) => keyOf(each.source) === keyOf(source))?.source;
    if (successor && origin === 'file' && source !== replaced) {
      const text = `${source.file.name} has replaced an earlier file of that name. To use both, drop their folders.`;
      successor.notes.push({ topic: 'files', text, important: true });
    }
    const superseded = origin === 'default' && added.some((each) => each.source.sets);
    return source !== replaced && !successor && !superseded;
  });
  return {
    loaded: [...kept, ...added],
    settings: withoutAnswers(settings, roles),
    ...(roles.includes('expression') && tab !== 'signatures' && { tab: 'report' }),
  };
}

/** Leaves the loaded study. Its gene sets stay unless new ones come, and so do sheets beside the example. */
function startStudy(added: Loaded[]): Partial<State> {
  const { loaded, example, settings, others: all, place } = getState();
  const others = all.filter((other) => !(example && other.example));
  const bringsSets = added.some(({ source }) => source.sets);
  const kept = loaded.filter(({ source, origin }) =>
    source.sets ? !bringsSets : example && origin === 'file',
  );
  return {
    loaded: [...kept, ...added],
    settings: others.length > 0 ? withShared(DEFAULT_SETTINGS, settings) : DEFAULT_SETTINGS,
    name: null,
    others,
    place: Math.min(place, others.length),
    example: null,
    result: null,
    tab: 'report',
  };
}

/** Unrelated studies often name their tables alike. */
function isNewVersion(source: Source, old: Source): boolean {
  const known = new Set(old.expression?.samples);
  const sameSamples = source.expression?.samples.some((sample) => known.has(sample)) ?? true;
  return keyOf(source) === keyOf(old) && sameSamples;
}

/** A second table of many samples may be another batch or another study, and only the user knows. */
function mayBeAnotherStudy(added: Loaded[]): boolean {
  const { loaded, example } = getState();
  const isTable = (each: Loaded) =>
    isExpression(each) && each.source.expression?.samples.length !== 1;
  // A series that has no values is waiting for these.
  const rivals = loaded.filter(
    (each) =>
      isExpression(each) &&
      !each.source.noValues &&
      !added.some(({ source }) => isNewVersion(source, each.source)),
  );
  return (
    !example && rivals.length > 0 && added.some(isExpression) && [...rivals, ...added].some(isTable)
  );
}

export function settlePending(how: 'replace' | 'merge' | 'study'): void {
  const { pending } = getState();
  if (how === 'study') {
    addStudy(pending);
    return;
  }
  setState({ pending: [], ...(how === 'replace' ? startStudy(pending) : merge(pending)) });
  void refresh();
}

async function defaultSets(work: Work, sources: Source[]): Promise<Loaded[]> {
  const all = [...getState().loaded.map(({ source }) => source), ...sources];
  if (all.some(({ sets }) => sets) || !sources.some(({ role }) => role === 'expression')) return [];
  return readShipped(work, at(COLLECTIONS, 0)).then(
    (source) => [{ source, origin: 'default' }],
    () => [],
  );
}

export async function addFiles(
  files: InputFile[],
  { role, skipped = [] }: { role?: Role; skipped?: string[] },
): Promise<void> {
  const before = getState().loaded;
  await perform('read', async (work, commit) => {
    const own = before.filter(({ origin }) => origin !== 'example').map(({ source }) => source);
    const { sources, errors } = await readSources(work, files, { role, loaded: own });
    sources[0]?.notes.push(
      ...noteOn(
        'files',
        skipped,
        (n) => `${counted(n, 'file')} in the folder skipped for not being data.`,
      ),
    );
    const added = [
      ...sources.map((source): Loaded => ({ source, origin: 'file' })),
      ...(await defaultSets(work, sources)),
    ];
    if (mayBeAnotherStudy(added)) commit({ failures: errors, pending: added });
    else commit({ failures: errors, ...(added.length > 0 && merge(added)) });
  });
  if (getState().loaded !== before) await refresh();
}

/** Reads files as another study, whatever is loaded. */
export async function addStudyFiles(files: InputFile[]): Promise<void> {
  let added: Loaded[] = [];
  const read = await perform('read', async (work, commit) => {
    const role = files.length === 1 ? 'expression' : undefined;
    const { sources, errors } = await readSources(work, files, { role });
    added = sources.map((source) => ({ source, origin: 'file' }));
    if (errors.length === 0 && !added.some(isExpression))
      throw new InputError('None of these files holds expression values, which a study needs.');
    commit({ failures: errors });
  });
  if (read && added.some(isExpression)) addStudy(added);
}

export function addSource(source: Source, origin: Loaded['origin']): void {
  setState(merge([{ source, origin }]));
  void refresh();
}

/** A sheet made on screen. Its first column names the samples. */
export function addTypedSheet(name: string, columns: TextColumn[]): void {
  const [file, sheet] = [
    { name, blob: new Blob() },
    { by: 'name' as const, columns },
  ];
  addSource({ file, format: 'Typed on screen', role: 'samples', sheet, notes: [] }, 'typed');
}

export function removeSource(removed: Source): void {
  const loaded = getState().loaded.filter(({ source }) => source !== removed);
  const { settings, example, others } = getState();
  const signature = { ...settings.signature, ratios: null, ratioScale: 'auto' as const };
  setState({
    loaded,
    example: loaded.some(({ origin }) => origin === 'example') ? example : null,
    // The next table's samples may have the same names, and must not inherit exclusions or pairs.
    settings: loaded.some(isExpression) ? settings : { ...settings, filters: [], signature },
  });
  if (loaded.length > 0) void refresh();
  else if (others.length > 0) removeStudy();
  else startOver();
}

/** Reads a file again in another role, or from another sheet. */
export async function reread(old: Source, role: Role, part = old.parts?.chosen): Promise<void> {
  const read = await perform('read', async (work, commit) => {
    const source = await readSource(work, { ...old.file, part }, role);
    const added: Loaded[] = [{ source, origin: 'file' }, ...(await defaultSets(work, [source]))];
    commit({ failures: [], ...merge(added, old) });
  });
  if (read) await refresh();
}

export async function openExample(example: Example): Promise<void> {
  const studies: SavedStudy[] = [];
  const read = await perform('read', async (work, commit) => {
    const sets = await Promise.all(
      example.files.filter(({ role }) => role === 'sets').map((file) => readShipped(work, file)),
    );
    const shared = sets.map((source): Loaded => ({ source, origin: 'default' }));
    for (const { name, files, settings } of [example, ...(example.others ?? [])]) {
      const own = await Promise.all(
        files.filter(({ role }) => role !== 'sets').map((file) => readShipped(work, file)),
      );
      const loaded = [...own.map((source): Loaded => ({ source, origin: 'example' })), ...shared];
      studies.push({ name, loaded, settings: { ...DEFAULT_SETTINGS, ...settings } });
    }
    commit({ failures: [], ...(example.others && { tab: 'signatures' }) });
  });
  if (read && (await restoreStudies(studies, 0, example)) && !example.others) await run();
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
