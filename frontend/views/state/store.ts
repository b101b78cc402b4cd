import { create } from 'zustand';
import type { Analyser, Result, Study } from '../../analysis/analyser.ts';
import type { Example } from '../../catalogue.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings.ts';
import type { Samples } from '../../study/columns.ts';
import type { Source } from '../../study/source.ts';
import type { Progress } from '../../work.ts';

export interface Loaded {
  source: Source;
  /** An example's files and the default gene sets give way to the user's own. */
  origin: 'file' | 'typed' | 'collection' | 'default' | 'example';
}

/** A study that is not the current one. Its gene sets and shared settings may be out of date. */
export interface ParkedStudy extends Pick<State, 'loaded' | 'example' | 'settings'> {
  name: string;
  analyser: Analyser;
}

export interface State {
  /** The current study's name. Null names it after its files. */
  name: string | null;
  loaded: Loaded[];
  example: Example | null;
  settings: Settings;
  others: ParkedStudy[];
  /** How many of the others come before the current study. */
  place: number;
  /** Files that could not be read. */
  failures: Error[];
  /** Files that wait for the user to say whether they join the study or replace it. */
  pending: Loaded[];

  /** What follows from the files and settings, as far as it could be worked out. */
  allSamples: Samples | null;
  samples: Samples | null;
  study: Study | null;
  problem: Error | null;

  result: Result | null;
  /** Whether the files or settings have changed since `result`. */
  stale: boolean;
  task: (Progress & { kind: 'read' | 'prepare' | 'run' }) | null;
  /** The id of the view that is shown. */
  tab: string;
  selected: number;
}

export const EMPTY: State = {
  name: null,
  loaded: [],
  example: null,
  settings: DEFAULT_SETTINGS,
  others: [],
  place: 0,
  failures: [],
  pending: [],
  allSamples: null,
  samples: null,
  study: null,
  problem: null,
  result: null,
  stale: false,
  task: null,
  tab: 'report',
  selected: 0,
};

export const useStore = create<State>(() => EMPTY);
export const { getState, setState } = useStore;

export function holdsOwnWork(): boolean {
  const { loaded, others } = getState();
  return others.length > 0 || loaded.some(({ origin }) => origin === 'file' || origin === 'typed');
}
