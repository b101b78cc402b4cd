import { lazy } from 'react';
import type { Tab } from '../tabs.ts';
import { giveLibrary, importLibraries, showLibrary, takeLibrary, useSeeking } from './actions.ts';
import { atRisk, followBrowsersCopy, forgetUnkept, useOwn } from './own.ts';
import { fetchShelves, forgetCombined } from './shelves.ts';

addEventListener('load', () => {
  followBrowsersCopy();
  void fetchShelves();
});

export const tab: Tab = {
  id: 'library',
  label: 'Library',
  title: 'Which experiments look like yours?',
  section: 'Signatures',
  order: 9,
  View: lazy(async () => ({ default: (await import('./LibraryView.tsx')).LibraryView })),
  standalone: true,
  opens: {
    names: /\.eplib$/i,
    async open(files, others) {
      showLibrary();
      await importLibraries(files);
      return others;
    },
  },
  keep: { give: giveLibrary, take: takeLibrary },
  report: async (work) => (await import('./report.ts')).librarySection(work),
  names: () => useOwn.getState().library.entries.map(({ sample }) => sample),
  holdsWork: () => atRisk(),
  reset() {
    useSeeking.setState(useSeeking.getInitialState());
    forgetCombined();
    forgetUnkept();
  },
};
