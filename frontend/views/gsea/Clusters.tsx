import { useCallback, useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import {
  clusteredScore,
  profileMethods,
  profileOutputsOf,
  type EnrichmentProfiles,
} from '../../analysis/gsea/profiles.ts';
import { describeClustering } from '../../analysis/tree/methods.ts';
import { counted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Download } from '../common/Download.tsx';
import { useLinkedPathways } from '../state/selection.ts';
import { useStore } from '../state/store.ts';
import { studiesIn } from '../state/studies.ts';
import { useJob } from '../state/useJob.ts';
import { ClusteredHeatmap } from '../tree/ClusteredHeatmap.tsx';
import { Notes } from './Notes.tsx';
import { profileHeatmap } from './profile-heatmap.ts';
import { runAll } from './runs.ts';
import { useGsea } from './store.ts';

function Profiles({ profiles }: { profiles: EnrichmentProfiles }) {
  const { gsea, tree, seed } = useStore((state) => state.settings);
  const score = clusteredScore(gsea);
  const model = useMemo(() => profileHeatmap(profiles, score), [profiles, score]);
  const names = useMemo(() => profiles.sets.map(({ name }) => name), [profiles]);
  const linked = useLinkedPathways(names);
  const methods = describeClustering(tree, seed, undefined, model.columns.noun);
  return (
    <>
      <header className="summary">
        <div className="spread">
          <h1>{counted(profiles.columns.length, 'comparison')} by their enrichment scores</h1>
          <Download outputs={profileOutputsOf(profiles, gsea, { methods, notes: [] })} />
        </div>
        <p className="muted small">
          {profileMethods(profiles, gsea)} A score sums up a whole group, so differences between
          donors do not show; Fisher signatures keep them.
        </p>
        <Notes notes={profiles.notes} />
      </header>
      <section className="card">
        <ClusteredHeatmap
          kind="signatures"
          pathways={names}
          {...model}
          rows={{ ...model.rows, ...linked }}
        />
      </section>
    </>
  );
}

export function Clusters() {
  const studies = useStore(useShallow(studiesIn));
  const lists = useGsea((state) => state.lists);
  const job = useJob(useCallback((work: Work) => runAll(work, studies, lists), [studies, lists]));
  return (
    <Awaited job={job}>
      {(profiles) =>
        profiles ? (
          <Profiles profiles={profiles} />
        ) : (
          <div className="card empty">
            <h1>Which comparisons are alike?</h1>
            <p>
              Clustering needs at least two comparisons. Add ranked lists or another study with a
              question, compare further groups, or split the study by a column such as time.
            </p>
          </div>
        )
      }
    </Awaited>
  );
}
