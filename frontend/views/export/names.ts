// Whether exports carry the samples' names or codes for them.
import { create } from 'zustand';
import { codeNames, renamer } from '../../analysis/codes.ts';
import { unchanged, type Rename } from '../../analysis/outputs.ts';
import { getState } from '../state/store.ts';
import { studyInputs } from '../state/studies.ts';
import { allTabs } from '../tabs.ts';

export const useCoded = create<boolean>(() => false);

export function currentCodes(): Map<string, string> {
  const { settings, allSamples } = getState();
  const sources = allTabs().flatMap((tab) => tab.sources?.() ?? []);
  const names = allTabs().flatMap((tab) => tab.names?.() ?? []);
  return codeNames(
    [...studyInputs(), { sources, settings }],
    [...(allSamples?.names ?? []), ...names],
  );
}

export function currentRename(): Rename {
  return useCoded.getState() ? renamer(currentCodes()) : unchanged;
}
