import { lazy } from 'react';
import type { Tab } from '../tabs.ts';

export const tab: Tab = {
  id: 'manual',
  label: 'Manual',
  section: 'Learn',
  order: 2,
  standalone: true,
  View: lazy(async () => ({ default: (await import('./Manual.tsx')).Manual })),
};
