import { lazy } from 'react';
import type { Tab } from '../tabs.ts';
import { resetCompare, useCompare } from './store.ts';

export const tab: Tab = {
  id: 'compare',
  label: 'Compare methods',
  section: 'Pathways',
  order: 8,
  View: lazy(async () => ({ default: (await import('./CompareTab.tsx')).CompareTab })),
  report: async (work) =>
    useCompare.getState().started ? (await import('./report.ts')).reportComparison(work) : null,
  reset: resetCompare,
};
