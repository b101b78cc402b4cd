import { useMemo } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { profilesOf } from '../../analysis/tree/activity.ts';
import { includes } from '../../analysis/tree/build.ts';
import { bandsFor } from '../../figures/bands.ts';
import { entriesOf } from '../results/entries.ts';
import { Pathway } from '../results/Pathway.tsx';
import { Summary } from '../results/Summary.tsx';
import { useLinkedPathways, useLinkedSamples } from '../state/selection.ts';
import { useStore } from '../state/store.ts';
import { ClusteredHeatmap } from '../tree/ClusteredHeatmap.tsx';
import { activityModel } from './model.ts';

export function ActivityHeatmap({ result }: { result: Result }) {
  const { study } = result;
  const selected = useStore((state) => state.selected);
  const inTree = useStore((state) => includes(state.settings.tree.activity, 'pathways'));
  const entries = useMemo(() => entriesOf(result), [result]);
  const model = useMemo(() => activityModel(result, entries), [result, entries]);
  const names = useMemo(() => profilesOf(result), [result]);
  const bands = useMemo(() => bandsFor(study.samples, study.plan), [study]);
  const pathways = useLinkedPathways(names.pathways);
  const samples = useLinkedSamples(names.samples);
  const chosen = entries.find(({ set }) => set === selected);
  return (
    <>
      <Summary result={result} />
      <section className="card">
        <ClusteredHeatmap
          {...model}
          kind="activity"
          pathways={names.pathways}
          rows={{ ...model.rows, ...pathways, startLegible: !inTree }}
          columns={{ ...model.columns, ...samples }}
        />
      </section>
      {chosen && <Pathway result={result} entry={chosen} bands={bands} />}
    </>
  );
}
