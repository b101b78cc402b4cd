import { create } from 'zustand';
import type { Result, Study } from '../../analysis/analyser.ts';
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

export interface State {
  loaded: Loaded[];
  example: Example | null;
  settings: Settings;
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
  loaded: [],
  example: null,
  settings: DEFAULT_SETTINGS,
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
  return getState().loaded.some(({ origin }) => origin === 'file' || origin === 'typed');
}
