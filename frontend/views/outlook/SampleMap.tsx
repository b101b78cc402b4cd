import { useMemo, type ReactNode } from 'react';
import type { Study } from '../../analysis/analyser.ts';
import { Figure } from '../../figures/Figure.tsx';
import { Select } from '../common/controls.tsx';
import { useColouring } from '../quality/useColouring.tsx';
import { useLinkedSamples } from '../state/selection.ts';
import type { Shown } from './found.ts';
import { mapPlot } from './plots.ts';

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
  const { selected, onSelect } = useLinkedSamples(names);
  const [marked = -1] = selected.size === 1 ? selected : [];
  const options = useMemo(() => {
    const onPick = (j: number) => onSelect([j]);
    return mapPlot(across, up, { samples: names, bands, shades, marked: selected, onPick });
  }, [across, up, names, bands, shades, selected, onSelect]);
  return (
    <section className="card">
      <div className="spread outlook-head">
        <h2>Map of the samples</h2>
        <div className="buttons">
          {chooser}
          {children}
          <Select
            label="Mark"
            value={String(marked)}
            options={[['-1', 'No sample'], ...names.map((name, j) => [String(j), name] as const)]}
            onChange={(j) => onSelect(j === '-1' ? [] : [Number(j)])}
          />
        </div>
      </div>
      <Figure name="Map of the samples by metapathways" options={options} legend={items} />
      {legend}
    </section>
  );
}
