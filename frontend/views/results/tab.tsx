import { WithResult } from '../common/WithResult.tsx';
import type { Tab } from '../tabs.ts';
import { Results } from './Results.tsx';

export const tab: Tab = {
  id: 'results',
  label: 'Results',
  section: 'Pathways',
  order: 1,
  View: () => <WithResult>{(result) => <Results result={result} />}</WithResult>,
  report: async (work) => (await import('./report.ts')).reportResults(work),
};
