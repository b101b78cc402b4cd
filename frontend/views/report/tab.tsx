import type { Tab } from '../tabs.ts';
import { Report } from './Report.tsx';

export const tab: Tab = {
  id: 'report',
  label: 'Import report',
  section: 'Data',
  order: 1,
  View: Report,
};
