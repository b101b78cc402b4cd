// Whether exports carry the samples' names or codes for them.
import { create } from 'zustand';
import { codeNames, renamer } from '../../analysis/codes.ts';
import { unchanged, type Rename } from '../../analysis/outputs.ts';
import { getState } from '../state/store.ts';

export const useCoded = create<boolean>(() => false);

export function currentCodes(): Map<string, string> {
  const { loaded, settings, allSamples } = getState();
  return codeNames([{ sources: loaded.map(({ source }) => source), settings }], allSamples?.names);
}

export function currentRename(): Rename {
  return useCoded.getState() ? renamer(currentCodes()) : unchanged;
}
