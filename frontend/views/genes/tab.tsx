import { lazy } from 'react';
import { WithStudy } from '../common/WithResult.tsx';
import type { Tab } from '../tabs.ts';

const Genes = lazy(async () => ({ default: (await import('./Genes.tsx')).Genes }));

export const tab: Tab = {
  id: 'genes',
  label: 'Genes',
  title: 'The genes behind the pathways',
  section: 'Data',
  order: 3,
  View: () => <WithStudy>{(study) => <Genes study={study} />}</WithStudy>,
};
