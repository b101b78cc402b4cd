import { useCallback, useMemo, useState } from 'react';
import type { Study } from '../../analysis/analyser.ts';
import { assessQuality } from '../../analysis/quality.ts';
import { bandsBy, groupingColumns, oneBand } from '../../figures/bands.ts';
import { Figure } from '../../figures/Figure.tsx';
import { Legend } from '../../figures/Legend.tsx';
import { componentPlot, distributionPlot } from '../../figures/quality-plots.ts';
import { counted } from '../../messages.ts';
import { levelsOf } from '../../study/columns.ts';
import { NAME_COLUMN } from '../../study/join.ts';
import type { Work } from '../../work.ts';
import { Select } from '../common/controls.tsx';
import { useComputed } from '../state/useComputed.ts';
import { Exclusions } from './Exclusions.tsx';
import './quality.css';

export function Quality({ study: { samples, genes, plan, scaling } }: { study: Study }) {
  const quality = useComputed(useCallback((work: Work) => assessQuality(work, genes), [genes]));
  const [picked, setPicked] = useState<string>();
  const [first, setFirst] = useState(0);
  const [marked, setMarked] = useState('');

  const columns = useMemo(
    () =>
      samples.columns.filter(
        (column) => column.name !== NAME_COLUMN && levelsOf(column).length > 1,
      ),
    [samples],
  );
  const column =
    columns.find(({ name }) => name === (picked ?? plan?.column.name)) ??
    groupingColumns(samples)[0];
  const levels = useMemo(() => (column ? levelsOf(column) : []), [column]);
  const shades = levels.length > 6 && !column?.ambiguous ? (column?.numbers ?? null) : null;
  const bands = useMemo(() => {
    const leading =
      plan?.column.name === column?.name ? plan?.groups.map(({ label }) => label) : [];
    return column && !shades ? bandsBy(column, leading) : oneBand(samples);
  }, [column, shades, samples, plan]);

  const plots = useMemo(() => {
    if (!quality) return null;
    const { names } = samples;
    const data = {
      quality,
      samples: names,
      bands,
      shades,
      marked: names.indexOf(marked),
      onPick: (j: number) => setMarked(names[j] ?? ''),
    };
    return { components: componentPlot(data, first), distributions: distributionPlot(data) };
  }, [quality, samples, bands, shades, marked, first]);

  const numbered = levels.filter(({ samples: [j = 0] }) => !Number.isNaN(shades?.[j]));
  return (
    <>
      <section className="card">
        <div className="spread">
          <h2>Map of the samples (PCA)</h2>
          <div className="buttons">
            {column && (
              <Select
                label="Colour by"
                value={column.name}
                options={columns.map(({ name }) => [name, name])}
                onChange={setPicked}
              />
            )}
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
              <Figure
                name="Map of the samples"
                options={plots.components}
                legend={column && !shades ? bands : []}
              />
            ) : (
              <p className="empty" role="status">
                Computing…
              </p>
            )}
            {shades ? (
              <p className="legend">
                {column?.name}: {numbered[0]?.label} <i className="shades" />{' '}
                {numbered.at(-1)?.label}
              </p>
            ) : (
              column && <Legend bands={bands} />
            )}
          </div>
          <Exclusions samples={samples} marked={marked} onMark={setMarked} />
        </div>
      </section>
      <section className="card">
        <h2>Distribution in each sample</h2>
        <p className="muted">
          Medians, quartiles and 5th to 95th percentiles of the values, {scaling.done}. They should
          be alike.
        </p>
        {plots && (
          <Figure
            name="Distribution in each sample"
            options={plots.distributions}
            legend={column && !shades ? bands : []}
          />
        )}
      </section>
    </>
  );
}
