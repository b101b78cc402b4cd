import { lazy } from 'react';
import { WithResult } from '../common/WithResult.tsx';
import type { Tab } from '../tabs.ts';

const ActivityHeatmap = lazy(async () => ({
  default: (await import('./ActivityHeatmap.tsx')).ActivityHeatmap,
}));

export const tab: Tab = {
  id: 'heatmap',
  label: 'Heatmap',
  section: 'Pathways',
  order: 2,
  View: () => <WithResult>{(result) => <ActivityHeatmap result={result} />}</WithResult>,
  report: async (work) => (await import('./report.ts')).report(work),
};
