import { useMemo, useState } from 'react';
import type { Study } from '../../analysis/analyser.ts';
import type { PathwayGene } from '../../analysis/pathway.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import { useLinkedSamples } from '../state/selection.ts';
import { useStore } from '../state/store.ts';

const IN_VIEW = 22;
const WEIGHT = { title: 'Weight', plural: 'weights' };

interface Props {
  /** From the highest weight down; undefined while they are computed. */
  genes: PathwayGene[] | undefined;
  /** What a gene's `weight` is. */
  measure?: { title: string; plural: string } | undefined;
}

/** Starts with the heaviest genes of either sign: the top of the whole list would hide one side. */
function Drawn({ genes, study, measure = WEIGHT }: Props & { genes: PathwayGene[]; study: Study }) {
  const [all, setAll] = useState(false);
  const samples = useMemo(() => sampleAxis(study.samples, study.plan), [study]);
  const linked = useLinkedSamples(study.samples.names);
  const heaviest = genes
    .toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, IN_VIEW);
  const shown = all ? genes : genes.filter((gene) => heaviest.includes(gene));
  const weight = (row: number) => at(shown, row).weight;
  return (
    <>
      <Heatmap
        name="Gene expression"
        values={shown.map(({ values }) => values)}
        unit="Standardised expression"
        scale={{ kind: 'diverging', limit: 2.5 }}
        height={15 * IN_VIEW}
        rows={{
          noun: 'gene',
          labels: shown.map(({ name }) => name),
          orderName: `Highest ${measure.title.toLowerCase()} first`,
          startLegible: true,
          side: {
            title: measure.title,
            text: (row) => formatSigned(weight(row), 3),
            value: weight,
            bars: true,
          },
        }}
        columns={{ ...samples, ...linked }}
      />
      {genes.length > IN_VIEW && (
        <p className="muted small">
          {!all && `These are the ${IN_VIEW} genes with the largest ${measure.plural}. `}
          <button className="link" onClick={() => setAll(!all)}>
            {all ? 'Show only the largest' : `Show all ${genes.length}`}
          </button>
        </p>
      )}
    </>
  );
}

/** The last pathway stays until the next is ready, so that the user's arrangement does too. */
export function GeneHeatmap({ genes, measure }: Props) {
  const study = useStore((state) => state.result?.study);
  const [ready, setReady] = useState<{ genes: PathwayGene[]; study: Study }>();
  if (genes && study && genes !== ready?.genes) setReady({ genes, study });
  return (
    <div className="pathway-genes" aria-busy={!genes}>
      {ready && <Drawn {...ready} measure={measure} />}
    </div>
  );
}
