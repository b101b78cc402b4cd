// Whether exports carry the samples' names or codes for them.
import { create } from 'zustand';
import { codeNames, renamer } from '../../analysis/codes.ts';
import { unchanged, type Rename } from '../../analysis/outputs.ts';
import type { Samples } from '../../study/columns.ts';
import type { Source } from '../../study/source.ts';
import { getState } from '../state/store.ts';
import { studyInputs } from '../state/studies.ts';
import { allTabs } from '../tabs.ts';
import { usePinned } from './pinned.ts';

export const useCoded = create<boolean>(() => false);

function sheetOf({ columns }: Samples): Pick<Source, 'sheet'> {
  const texts = columns.map(({ name, labels }) => ({
    name,
    cells: labels.map((label) => label ?? ''),
  }));
  return { sheet: { by: 'name', columns: texts } };
}

export function currentCodes(): Map<string, string> {
  const { settings, allSamples, result } = getState();
  const sources = allTabs().flatMap((tab) => tab.sources?.() ?? []);
  const names = allTabs().flatMap((tab) => tab.names?.() ?? []);
  // A result stays in view after its files have gone.
  const ofResult = result
    ? [{ sources: [sheetOf(result.study.samples)], settings: result.settings }]
    : [];
  const codes = codeNames(
    [...studyInputs(), { sources, settings }, ...ofResult],
    [...(allSamples?.names ?? []), ...(result?.study.samples.names ?? []), ...names],
  );
  const earlier = usePinned.getState().flatMap((figure) => figure.names);
  for (const name of earlier) if (!codes.has(name)) codes.set(name, `X${codes.size + 1}`);
  return codes;
}

export function currentRename(): Rename {
  return useCoded.getState() ? renamer(currentCodes()) : unchanged;
}
