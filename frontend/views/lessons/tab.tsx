import { lazy } from 'react';
import type { Tab } from '../tabs.ts';
import { START, useLesson } from './store.ts';

export const tab: Tab = {
  id: 'lessons',
  label: 'Lessons',
  section: 'Learn',
  order: 1,
  standalone: true,
  View: lazy(async () => ({ default: (await import('./Lessons.tsx')).Lessons })),
  holdsWork: () => Object.values(useLesson.getState().typed).some(Boolean),
  reset: () => useLesson.setState(START, true),
};
