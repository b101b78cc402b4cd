import { useCallback, useMemo, useState } from 'react';
import type { Study } from '../../analysis/analyser.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import type { ColourScale } from '../../figures/heatmap/model.ts';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import { counted, quoted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Check, Select } from '../common/controls.tsx';
import { useLinkedSamples, useSelection } from '../state/selection.ts';
import { useJob } from '../state/useJob.ts';
import { readGenes, usualRange, type GeneMatrix, type Showing } from './matrix.ts';

const SHOWING = [
  ['standardised', 'Each gene against its own mean (z-score)'],
  ['measured', 'Expression as analysed'],
] as const;

/** The genes of the pathways that are selected in any view. */
function useMembers({ pathways }: Study) {
  const selection = useSelection((state) => state.pathways);
  return useMemo(() => {
    const sets = pathways.sets.filter(({ name }) => selection.has(name));
    const names = new Set<string>();
    for (const { members } of sets)
      for (const gene of members) names.add(at(pathways.genes.names, gene));
    const of =
      sets.length === 1 ? quoted(at(sets, 0).title) : `the ${sets.length} selected pathways`;
    return { names, of };
  }, [pathways, selection]);
}

function Drawn({ matrix }: { matrix: GeneMatrix }) {
  const { study, showing, values, means } = matrix;
  const { names } = study.genes;
  const [only, setOnly] = useState(false);
  const members = useMembers(study);
  const narrowed = only && members.names.size > 0;
  const order = useMemo(
    () =>
      narrowed ? matrix.order.filter((gene) => members.names.has(at(names, gene))) : matrix.order,
    [narrowed, matrix, members, names],
  );
  const samples = useMemo(() => sampleAxis(study.samples, study.plan), [study]);
  const linked = useLinkedSamples(study.samples.names);
  const scale = useMemo(
    (): ColourScale =>
      matrix.showing === 'measured'
        ? { kind: 'sequential', ...usualRange(matrix) }
        : { kind: 'diverging', limit: 2.5 },
    [matrix],
  );
  const mean = (gene: number) => at(means, gene);
  return (
    <>
      {members.names.size > 0 && (
        <Check checked={only} onChange={setOnly}>
          Only the {counted(members.names.size, 'gene')} of {members.of}
        </Check>
      )}
      <Heatmap
        name="All genes"
        values={values}
        unit={showing === 'measured' ? 'Expression' : 'Standardised expression'}
        scale={scale}
        height={560}
        rows={{
          noun: 'gene',
          labels: names,
          order,
          orderName: study.plan ? `Change with ${study.plan.column.name}` : 'Most expressed first',
          side: { title: 'Mean', text: (gene) => formatSigned(mean(gene)), value: mean },
        }}
        columns={{ ...samples, ...linked }}
      />
      <p className="muted small">
        The data look like {study.scaling.found} and are {study.scaling.done}.
        {study.plan &&
          ` Genes start in order of their change with ${study.plan.column.name}. That order makes a pattern at the top and bottom even in noise, so the picture is no test.`}
      </p>
    </>
  );
}

export function Genes({ study }: { study: Study }) {
  const [showing, setShowing] = useState<Showing>('standardised');
  const job = useJob(
    useCallback((work: Work) => readGenes(work, study, showing), [study, showing]),
  );
  return (
    <section className="card">
      <div className="spread">
        <h2>Every gene in every sample</h2>
        <Select label="Show" value={showing} options={SHOWING} onChange={setShowing} />
      </div>
      <Awaited job={job}>{(matrix) => <Drawn matrix={matrix} />}</Awaited>
    </section>
  );
}
