import { lazy } from 'react';
import { packLists, unpackLists } from '../../analysis/gsea/kept.ts';
import { RANK_FILE } from '../../study/read/rnk.ts';
import { engine } from '../state/engine.ts';
import type { Tab } from '../tabs.ts';
import { addLists } from './lists.ts';
import { resetGsea, useGsea } from './store.ts';

export const tab: Tab = {
  id: 'gsea',
  label: 'GSEA',
  section: 'Pathways',
  order: 5,
  View: lazy(async () => ({ default: (await import('./GseaTab.tsx')).GseaTab })),
  standalone: true,
  opens: { names: RANK_FILE, open: (files, others) => addLists(files).then(() => others) },
  keep: {
    give: () => packLists(useGsea.getState().lists),
    take: async (kept) =>
      useGsea.setState({ lists: await unpackLists(engine, kept), chosen: null }),
  },
  report: async (work) =>
    useGsea.getState().used ? (await import('./report.ts')).reportGsea(work) : null,
  holdsWork: () => useGsea.getState().lists.length > 0,
  reset: resetGsea,
};
