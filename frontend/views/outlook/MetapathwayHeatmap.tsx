import { useMemo } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { titleOf } from '../../analysis/outlook/metapathways.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import { sampleTracks } from '../../figures/heatmap/samples.ts';
import { useLinkedPathways, useLinkedSamples } from '../state/selection.ts';
import type { Shown } from './found.ts';

const IN_VIEW = 24;

/** The pathways with the largest loadings, over the samples in the metapathway's order. */
export function MetapathwayHeatmap({
  result,
  metapathway,
}: {
  result: Result;
  metapathway: Shown;
}) {
  const { samples, plan } = result.study;
  const { name } = metapathway;
  const { values, names, titles, loadings, tracks } = useMemo(() => {
    const { correlations, scores } = metapathway;
    const chosen = indicesOf(correlations)
      .sort((a, b) => Math.abs(at(correlations, b)) - Math.abs(at(correlations, a)))
      .slice(0, IN_VIEW)
      .sort((a, b) => at(correlations, b) - at(correlations, a));
    const sets = pick(result.study.pathways.sets, chosen);
    return {
      values: pick(result.activity.relative, chosen),
      names: sets.map((set) => set.name),
      titles: chosen.map((set) => titleOf(result, set)),
      loadings: pick(correlations, chosen),
      tracks: [{ name, numbers: [...scores] }, ...sampleTracks(samples, plan)],
    };
  }, [result, metapathway, name, samples, plan]);
  const rows = useLinkedPathways(names);
  const columns = useLinkedSamples(samples.names);
  const loading = (row: number) => at(loadings, row);
  return (
    <section className="card">
      <h2>{name}, sample by sample</h2>
      <Heatmap
        name={`${name}’s pathways`}
        values={values}
        unit="Relative activity"
        scale={{ kind: 'diverging', limit: 2.5 / Math.sqrt(samples.names.length) }}
        rows={{
          ...rows,
          noun: 'pathway',
          labels: titles,
          orderName: 'By loading',
          side: { title: 'Correlation', value: loading, text: (row) => formatSigned(loading(row)) },
        }}
        columns={{ ...columns, noun: 'sample', labels: samples.names, tracks, sortBy: name }}
      />
    </section>
  );
}
