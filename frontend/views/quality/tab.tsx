import { WithStudy } from '../common/WithResult.tsx';
import type { Tab } from '../tabs.ts';
import { Quality } from './Quality.tsx';

export const tab: Tab = {
  id: 'quality',
  label: 'Quality',
  title: 'Do the samples look sound?',
  section: 'Data',
  order: 2,
  View: () => <WithStudy>{(study) => <Quality study={study} />}</WithStudy>,
};
