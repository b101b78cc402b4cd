import { lazy } from 'react';
import type { Tab } from '../tabs.ts';

export const tab: Tab = {
  id: 'signatures',
  label: 'Signatures',
  title: 'What changed in each sample?',
  section: 'Signatures',
  order: 1,
  View: lazy(async () => ({ default: (await import('./SignatureView.tsx')).SignatureView })),
  report: async (work) => (await import('./report.ts')).reportSignatures(work),
};
