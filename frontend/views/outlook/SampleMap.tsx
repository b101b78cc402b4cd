import { useMemo, useState, type ReactNode } from 'react';
import type { Metagene } from '../../../wasm/core.ts';
import type { Study } from '../../analysis/analyser.ts';
import { Figure } from '../../figures/Figure.tsx';
import { componentPlot } from '../../figures/quality-plots.ts';
import { Select } from '../common/controls.tsx';
import { percent } from '../results/columns.tsx';
import { useColouring } from './useColouring.tsx';

export interface Shown extends Metagene {
  name: string;
}

interface Props {
  study: Study;
  across: Shown;
  up: Shown;
  /** The controls that choose the two. */
  children: ReactNode;
}

export function SampleMap({ study, across, up, children }: Props) {
  const { names } = study.samples;
  const { bands, shades, items, chooser, legend } = useColouring(study);
  const [marked, setMarked] = useState<number | null>(null);
  const options = useMemo(() => {
    const quality = {
      components: [across.scores, up.scores],
      shares: Float64Array.of(across.share, up.share),
      percentiles: [],
      genes: 0,
    };
    const plot = componentPlot(
      { quality, samples: names, bands, shades, marked, onPick: setMarked },
      0,
    );
    const label = ({ name, share }: Shown) => `${name} (${percent(share)} of variance)`;
    return { ...plot, x: { ...plot.x, label: label(across) }, y: { ...plot.y, label: label(up) } };
  }, [across, up, names, bands, shades, marked]);
  return (
    <section className="card">
      <div className="spread outlook-head">
        <h2>Map of the samples</h2>
        <div className="buttons">
          {chooser}
          {children}
          <Select
            label="Mark"
            value={String(marked ?? -1)}
            options={[['-1', 'No sample'], ...names.map((name, j) => [String(j), name] as const)]}
            onChange={(j) => setMarked(Number(j))}
          />
        </div>
      </div>
      <Figure name="Map of the samples by metapathways" options={options} legend={items} />
      {legend}
    </section>
  );
}
