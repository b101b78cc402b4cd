import { lazy } from 'react';
import { WithResult } from '../common/WithResult.tsx';
import type { Tab } from '../tabs.ts';

const Metapathways = lazy(async () => ({
  default: (await import('./Metapathways.tsx')).Metapathways,
}));

export const tab: Tab = {
  id: 'metapathways',
  label: 'Metapathways',
  section: 'Pathways',
  order: 6,
  View: () => <WithResult>{(result) => <Metapathways result={result} />}</WithResult>,
};
