import type { Tab } from '../tabs.ts';
import { Report } from './Report.tsx';

export const tab: Tab = {
  id: 'report',
  label: 'Import report',
  title: 'What Eigenpath made of your files',
  section: 'Data',
  order: 1,
  View: Report,
};
