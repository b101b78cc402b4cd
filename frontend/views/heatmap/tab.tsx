import { WithResult } from '../common/WithResult.tsx';
import type { Tab } from '../tabs.ts';
import { ActivityHeatmap } from './ActivityHeatmap.tsx';

export const tab: Tab = {
  id: 'heatmap',
  label: 'Heatmap',
  section: 'Pathways',
  order: 2,
  View: () => <WithResult>{(result) => <ActivityHeatmap result={result} />}</WithResult>,
};
