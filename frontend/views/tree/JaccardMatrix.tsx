// How alike every two signatures are.
import { useCallback, useMemo } from 'react';
import type { Items } from '../../analysis/tree/grow.ts';
import { jaccardMatrix, MOST_COMPARED } from '../../analysis/tree/overlap.ts';
import { jaccardOutput } from '../../analysis/tree/tables.ts';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import type { Axis } from '../../figures/heatmap/model.ts';
import type { Rows } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Download } from '../common/Download.tsx';
import { useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { useGrown } from './useTree.ts';
import './tree.css';

interface Props {
  /** Pathways by samples, of which only the signs count. Memoise it, and the samples' labels. */
  values: Rows;
  samples: Axis;
}

export function JaccardMatrix({ values, samples }: Props) {
  const names = samples.labels;
  const items = useMemo((): Items => ({ names, values, axis: 'columns' }), [names, values]);
  const settings = useStore((state) => state.settings.tree);
  const { tree } = useGrown(names.length > MOST_COMPARED ? null : items, {
    ...settings,
    distance: 'jaccard',
  });
  const job = useJob(
    useCallback(
      async (work: Work) => ({
        names: items.names,
        similarities: await jaccardMatrix(work, items),
      }),
      [items],
    ),
  );
  const axis = { ...samples, tree };
  return (
    <Awaited job={job}>
      {({ names: compared, similarities }) =>
        compared === names && (
          <div className="clustered">
            <div className="spread">
              <p className="muted small">
                Of the pathways that are called in either of two samples and tested in both, the
                share that go the same way (signed Jaccard similarity).
              </p>
              <Download
                label="Download matrix"
                outputs={{ 'jaccard.tsv': jaccardOutput(similarities, names) }}
              />
            </div>
            <Heatmap
              name="Jaccard similarity"
              values={similarities}
              unit="Signed Jaccard similarity"
              scale={{ kind: 'sequential', low: 0, high: 1 }}
              missing="no calls to compare"
              showValues
              rows={axis}
              columns={axis}
            />
          </div>
        )
      }
    </Awaited>
  );
}
