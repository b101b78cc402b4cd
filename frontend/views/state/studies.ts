// Several studies, each with its own files and settings. The store's top level is the current one.
import { Analyser } from '../../analysis/analyser.ts';
import type { StudyInput } from '../../analysis/signature/make.ts';
import { nameStudy } from '../../analysis/signature/study-name.ts';
import type { Example } from '../../catalogue.ts';
import { at } from '../../collections.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings.ts';
import { rulesOf } from '../../settings/signature.ts';
import { analyser, resume } from './analysis.ts';
import { getState, setState, type Loaded, type ParkedStudy, type State } from './store.ts';

/** A study as plain state. Every study's `loaded` holds the same entries for the gene sets. */
export interface SavedStudy {
  name: string;
  loaded: Loaded[];
  settings: Settings;
}

/** All that `listStudies` reads, for a view that follows it. */
export type Studies = Pick<State, 'name' | 'loaded' | 'settings' | 'example' | 'others' | 'place'>;

export function studiesIn({ name, loaded, settings, example, others, place }: State): Studies {
  return { name, loaded, settings, example, others, place };
}

const isSets = ({ source }: Loaded) => source.role === 'sets';

/** `own` with those settings of `current` that all studies share. */
export function withShared(own: Settings, current: Settings): Settings {
  const { minSize, maxSize, tree, seed, signature } = current;
  const rules = rulesOf(signature);
  return { ...own, minSize, maxSize, tree, seed, signature: { ...own.signature, ...rules } };
}

function allStudies({ name, loaded, settings, example, others, place }: Studies): ParkedStudy[] {
  const sources = loaded.map(({ source }) => source);
  const taken = others.map((other) => other.name);
  const current = { name: name ?? nameStudy(sources, taken), loaded, settings, example };
  return others
    .map((other) => ({
      ...other,
      loaded: [...other.loaded.filter((each) => !isSets(each)), ...loaded.filter(isSets)],
      settings: withShared(other.settings, settings),
    }))
    .toSpliced(place, 0, { ...current, analyser });
}

/** Every study in order. The current one is at `place`. */
export function listStudies(state: Studies = getState()): SavedStudy[] {
  return allStudies(state).map(({ name, loaded, settings }) => ({ name, loaded, settings }));
}

/** Every study, ready to be analysed. Each one's analyser remembers its steps. */
export function studyInputs(state: Studies = getState()): StudyInput[] {
  return allStudies(state).map(({ name, loaded, settings, analyser }) => ({
    name,
    sources: loaded.map(({ source }) => source),
    settings,
    analyser,
  }));
}

function show(studies: ParkedStudy[], place: number): Promise<boolean> {
  const { analyser, ...current } = at(studies, place);
  setState({ ...current, others: studies.toSpliced(place, 1), place });
  return resume(analyser);
}

/** Replaces all studies. Resolves to whether the one at `place` could be prepared. */
export function restoreStudies(
  studies: readonly SavedStudy[],
  place = 0,
  example: Example | null = null,
): Promise<boolean> {
  const parked = studies.map((study) => ({ ...study, example, analyser: new Analyser() }));
  return show(parked, place);
}

export function switchStudy(place: number): void {
  void show(allStudies(getState()), place);
}

/** Starts another study from these files. Gene sets among them are added for all studies. */
export function addStudy(added: Loaded[]): void {
  const state = getState();
  const studies = allStudies(state);
  const brought = added.filter(isSets).map(({ source }) => source.file.name);
  const sets = state.loaded.filter(
    (each) => isSets(each) && !brought.includes(each.source.file.name),
  );
  const name = nameStudy(
    added.map(({ source }) => source),
    studies.map((study) => study.name),
  );
  const settings = withShared(DEFAULT_SETTINGS, state.settings);
  const study = { name, loaded: [...added, ...sets], settings, example: null };
  if (state.tab !== 'signatures') setState({ tab: 'report' });
  void show([...studies, { ...study, analyser: new Analyser() }], studies.length);
}

/** Removes the current study, which is not the only one. */
export function removeStudy(): void {
  const state = getState();
  void show(allStudies(state).toSpliced(state.place, 1), Math.max(0, state.place - 1));
}
