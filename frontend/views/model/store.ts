// The open model, and the files of the samples that are scored against it.
import { create } from 'zustand';
import type { Model } from '../../analysis/model/model.ts';
import type { Note } from '../../messages.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings.ts';
import type { Source } from '../../study/source.ts';

export const TAB_ID = 'model';

export interface ModelState {
  model: Model | null;
  /** The file that it was opened from, or null if it was fitted here. */
  file: string | null;
  unsaved: boolean;
  /** What fitting it set aside. */
  notes: Note[];
  sources: Source[];
  /** How to read the samples' files, which has nothing to do with the study's settings. */
  settings: Settings;
  /** The sample whose report is shown, or none for the first. */
  shown: string;
  /** The samples as they were last scored, which merging may have renamed. */
  names: readonly string[];
}

export const NO_SAMPLES = { sources: [], settings: DEFAULT_SETTINGS, shown: '', names: [] };
export const NO_MODEL: ModelState = {
  model: null,
  file: null,
  unsaved: false,
  notes: [],
  ...NO_SAMPLES,
};

export const useModel = create<ModelState>(() => NO_MODEL);
