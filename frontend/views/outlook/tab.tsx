import { lazy } from 'react';
import { WithResult } from '../common/WithResult.tsx';
import { getState } from '../state/store.ts';
import type { Tab } from '../tabs.ts';
import { FOUND } from './found.ts';

const Metapathways = lazy(async () => ({
  default: (await import('./Metapathways.tsx')).Metapathways,
}));

export const tab: Tab = {
  id: 'metapathways',
  label: 'Metapathways',
  section: 'Pathways',
  order: 6,
  View: () => <WithResult>{(result) => <Metapathways result={result} />}</WithResult>,
  // They follow from the study, so a project only says that `eigenpath run` should write them.
  keep: {
    give() {
      const { result } = getState();
      return result && FOUND.has(result) ? new Blob(['viewed']) : null;
    },
    take: () => Promise.resolve(),
  },
  async report() {
    const { result } = getState();
    const all = result && FOUND.get(result);
    return result && all?.length ? (await import('./section.ts')).sectionOn(result, all) : null;
  },
};
