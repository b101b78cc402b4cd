import { lazy } from 'react';
import { InputError } from '../../messages.ts';
import type { Tab } from '../tabs.ts';
import { useCoded } from '../export/names.ts';
import { usePinned } from '../export/pinned.ts';
import { openProject } from './projects.ts';

export const tab: Tab = {
  id: 'share',
  label: 'Save and report',
  title: 'Take your work with you',
  section: 'Share',
  order: 1,
  standalone: true,
  View: lazy(async () => ({ default: (await import('./Share.tsx')).Share })),
  opens: {
    names: /\.eigenpath$/i,
    async open([project, ...more], others) {
      if (!project || more.length > 0) throw new InputError('Open one project at a time.');
      await openProject(project);
      return others;
    },
  },
  reset() {
    usePinned.setState([], true);
    useCoded.setState(false, true);
  },
};
