import { useState } from 'react';
import type { PathwayGene } from '../../analysis/pathway.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import type { Band } from '../../figures/bands.ts';
import { Heatmap } from '../../figures/Heatmap.tsx';

const IN_VIEW = 22;

function Weight({ weight, largest }: { weight: number; largest: number }) {
  const width = (50 * Math.abs(weight)) / largest;
  return (
    <div className="weight">
      <div>
        <i style={{ width: `${width}%`, left: `${weight < 0 ? 50 - width : 50}%` }} />
      </div>
      {formatSigned(weight, 3)}
    </div>
  );
}

interface Props {
  /** From the highest weight down; undefined while they are computed. */
  genes: PathwayGene[] | undefined;
  bands: Band[];
  samples: string[];
}

/** Starts with the heaviest genes of either sign: the top of the whole list would hide one side. */
export function GeneHeatmap({ genes, bands, samples }: Props) {
  const [all, setAll] = useState(false);
  if (!genes) return <div className="pathway-genes" />;
  const heaviest = genes
    .toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, IN_VIEW);
  const shown = all ? genes : genes.filter((gene) => heaviest.includes(gene));
  const largest = Math.abs(at(heaviest, 0).weight);
  return (
    <div className="pathway-genes">
      <Heatmap
        name="Gene expression"
        rows={shown.map(({ name, values }) => ({ label: name, values }))}
        bands={bands}
        samples={samples}
        limit={2.5}
        unit="Standardised expression"
        rowHeight={Math.max(15, Math.min(28, Math.floor(330 / shown.length)))}
        labelWidth="76px"
        side={{
          title: 'Weight',
          width: '112px',
          render: (row) => <Weight weight={at(shown, row).weight} largest={largest} />,
        }}
      />
      {genes.length > IN_VIEW && (
        <p className="muted small">
          {all
            ? `All ${genes.length} genes; scroll for the rest.`
            : `The ${IN_VIEW} genes with the largest weights.`}{' '}
          <button className="link" onClick={() => setAll(!all)}>
            {all ? 'Show the largest' : `Show all ${genes.length}`}
          </button>
        </p>
      )}
    </div>
  );
}
