import { create } from 'zustand';
import { Memory } from '../../analysis/memory.ts';
import type { GseaSettings } from '../../settings/gsea.ts';
import type { RankFile } from '../../study/read/rnk.ts';
import { configure } from '../state/analysis.ts';
import { getState } from '../state/store.ts';

interface GseaState {
  lists: RankFile[];
  /** The ranked list that is shown, or null for the study's question. */
  chosen: RankFile | null;
  clustering: boolean;
  /** Whether the tab has been opened, so belongs in the report. */
  used: boolean;
  /** The last results, which outlast a visit to another tab. */
  memory: Memory;
}

const empty = (): GseaState => ({
  lists: [],
  chosen: null,
  clustering: false,
  used: false,
  memory: new Memory(),
});

export const useGsea = create(empty);

/** With no question to answer, the first list is shown. */
export function shownList({ chosen, lists }: GseaState, asked: boolean): RankFile | null {
  return chosen ?? (asked ? null : (lists[0] ?? null));
}

export function resetGsea(): void {
  useGsea.setState(empty());
}

export function configureGsea(patch: Partial<GseaSettings>): void {
  configure({ gsea: { ...getState().settings.gsea, ...patch } });
}
