import { useCallback, useMemo, useState } from 'react';
import type { Study } from '../../analysis/analyser.ts';
import { assessQuality } from '../../analysis/quality.ts';
import { Figure } from '../../figures/Figure.tsx';
import { componentPlot, distributionPlot } from '../../figures/quality-plots.ts';
import { counted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Select } from '../common/controls.tsx';
import { selectSamples, useLinkedSamples } from '../state/selection.ts';
import { useComputed } from '../state/useComputed.ts';
import { Exclusions } from './Exclusions.tsx';
import { useColouring } from './useColouring.tsx';
import './quality.css';

export function Quality({ study }: { study: Study }) {
  const { samples, genes, scaling } = study;
  const quality = useComputed(useCallback((work: Work) => assessQuality(work, genes), [genes]));
  const [first, setFirst] = useState(0);
  const { bands, shades, items, chooser, legend } = useColouring(study);
  const { selected, onSelect } = useLinkedSamples(samples.names);
  const [marked = -1] = selected.size === 1 ? selected : [];

  const plots = useMemo(() => {
    if (!quality) return null;
    const onPick = (j: number) => onSelect([j]);
    const data = { quality, samples: samples.names, bands, shades, marked: selected, onPick };
    return { components: componentPlot(data, first), distributions: distributionPlot(data) };
  }, [quality, samples, bands, shades, selected, onSelect, first]);

  return (
    <>
      <section className="card">
        <div className="spread">
          <h2>Map of the samples (PCA)</h2>
          <div className="buttons">
            {chooser}
            {samples.names.length > 4 && (
              <Select
                label="Components"
                value={String(first)}
                options={[
                  ['0', '1 and 2'],
                  ['2', '3 and 4'],
                ]}
                onChange={(next) => setFirst(Number(next))}
              />
            )}
          </div>
        </div>
        <p className="muted">
          Similar samples lie close together. Look for one far from the rest, and for clusters that
          follow a batch.
          {quality && ` From the ${counted(quality.genes, 'most variable gene')}.`}
        </p>
        <div className="quality-map">
          <div>
            {plots ? (
              <Figure name="Map of the samples" options={plots.components} legend={items} />
            ) : (
              <p className="empty" role="status">
                Computing…
              </p>
            )}
            {legend}
          </div>
          <Exclusions
            samples={samples}
            marked={samples.names[marked] ?? ''}
            onMark={(name) => selectSamples([name])}
          />
        </div>
      </section>
      <section className="card">
        <h2>Distribution in each sample</h2>
        <p className="muted">
          Medians, quartiles and 5th to 95th percentiles of the values, {scaling.done}. They should
          be alike.
        </p>
        {plots && (
          <Figure name="Distribution in each sample" options={plots.distributions} legend={items} />
        )}
      </section>
    </>
  );
}
