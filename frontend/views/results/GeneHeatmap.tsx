import { useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import type { PathwayGene } from '../../analysis/pathway.ts';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import { useLinkedSamples } from '../state/selection.ts';
import { geneModel, heaviestOf, IN_VIEW, measureOf } from './gene-model.ts';

interface Props {
  result: Result;
  title: string;
  /** From the highest weight down. */
  genes: PathwayGene[];
}

function Drawn({ genes, title, result: { study, settings } }: Props) {
  const [all, setAll] = useState(false);
  const samples = useMemo(() => sampleAxis(study.samples, study.plan), [study]);
  const columns = { ...samples, ...useLinkedSamples(study.samples.names) };
  const measure = measureOf(settings.method).toLowerCase();
  return (
    <>
      <Heatmap
        {...geneModel(all ? genes : heaviestOf(genes), columns, settings.method)}
        caption={title}
      />
      {genes.length > IN_VIEW && (
        <p className="muted small">
          {!all && `These are the ${IN_VIEW} genes with the largest ${measure}s. `}
          <button className="link" onClick={() => setAll(!all)}>
            {all ? 'Show only the largest' : `Show all ${genes.length}`}
          </button>
        </p>
      )}
    </>
  );
}

/** The last pathway stays until the next is computed, so that the user's arrangement does too. */
export function GeneHeatmap({
  genes,
  result,
  title,
}: Omit<Props, 'genes'> & { genes: PathwayGene[] | undefined }) {
  const [ready, setReady] = useState<Props>();
  if (genes && genes !== ready?.genes) setReady({ genes, result, title });
  return (
    <div className="pathway-genes" aria-busy={!genes}>
      {ready && <Drawn {...ready} />}
    </div>
  );
}
