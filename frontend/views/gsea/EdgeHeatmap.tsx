import { useCallback, useMemo } from 'react';
import type { Plan } from '../../analysis/design.ts';
import { genesAt, leadingValues, type Enrichment, type Gsea } from '../../analysis/gsea/gsea.ts';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { useLinkedSamples } from '../state/selection.ts';
import { useJob } from '../state/useJob.ts';

/** The leading edge's genes in every sample, which shows whether a few samples make the score. */
export function EdgeHeatmap({
  result,
  finding,
  plan,
}: {
  result: Gsea;
  finding: Enrichment;
  plan: Plan;
}) {
  const compute = useCallback(
    async (work: Work) => ({
      values: await leadingValues(work, result, finding),
      labels: genesAt(result, finding.leading),
      plan,
    }),
    [result, finding, plan],
  );
  const job = useJob(compute);
  const shown = job.value?.plan ?? plan;
  const columns = useMemo(() => sampleAxis(shown.samples, shown), [shown]);
  const linked = useLinkedSamples(shown.samples.names);
  return (
    <Awaited job={job}>
      {({ values, labels }) => (
        <Heatmap
          name="Leading edge"
          values={values}
          unit="Standardised expression"
          scale={{ kind: 'diverging', limit: 2.5 }}
          height={330}
          rows={{ noun: 'gene', labels, orderName: 'Most extreme first', startLegible: true }}
          columns={{ ...columns, ...linked }}
        />
      )}
    </Awaited>
  );
}
