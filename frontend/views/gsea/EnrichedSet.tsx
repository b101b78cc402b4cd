import { useMemo } from 'react';
import { genesAt, type Enrichment, type Gsea } from '../../analysis/gsea/gsea.ts';
import { memberOutputsOf } from '../../analysis/gsea/tables.ts';
import { formatAdjusted } from '../../analysis/gsea/wording.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at, indicesOf } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { counted, whole } from '../../messages.ts';
import { blobOf } from '../common/Download.tsx';
import { LongList } from '../common/LongList.tsx';
import { ExportMenu, type Export } from '../export/ExportMenu.tsx';
import { Change } from './columns.tsx';
import { EdgeHeatmap } from './EdgeHeatmap.tsx';
import { runningSumPlot } from './running-sum.ts';

interface Props {
  result: Gsea;
  finding: Enrichment;
}

function LeadingEdge({ result, finding }: Props) {
  const { leading, members } = finding;
  const names = genesAt(result, leading);
  const metricAt = (position: number) => at(result.metric, at(result.list.genes, position));
  const files = Object.entries(memberOutputsOf(result, finding)).map(
    ([file, output]): [string, Export] => [
      file,
      { label: file, file: `${finding.name}.${file}`, make: (rename) => blobOf(output, rename) },
    ],
  );
  return (
    <div className="gsea-edge">
      <div className="spread">
        <h3>Leading edge</h3>
        <ExportMenu
          label="Save the genes"
          placeholder="Save genes"
          exports={Object.fromEntries(files)}
        />
      </div>
      <p className="muted small">
        {whole(names.length)} of the set’s {counted(members.length, 'ranked gene')} lie between the
        end of the list and the peak, and account for the score.
      </p>
      <div className="gsea-gene gsea-genes-head small" aria-hidden>
        <b>Gene</b>
        <b>Rank</b>
        <b>Metric</b>
      </div>
      <LongList
        key={finding.name}
        label="Leading edge, with each gene’s rank and metric"
        items={indicesOf(names)}
        rows={12}
        render={(i) => (
          <div className="gsea-gene">
            <span>{at(names, i)}</span>
            <span>{whole(at(leading, i) + 1)}</span>
            <span>{formatSigned(metricAt(at(leading, i)))}</span>
          </div>
        )}
      />
    </div>
  );
}

export function EnrichedSet({ result, finding }: Props) {
  const options = useMemo(() => runningSumPlot(result, finding), [result, finding]);
  const adjusted = (value: number) => formatAdjusted(value, result);
  return (
    <section className="card pathway" aria-label="Chosen gene set">
      <header>
        <h2>
          {finding.title} <Change finding={finding} />
        </h2>
        <p className="muted small">
          {whole(finding.members.length)} of its {counted(finding.listed, 'gene')} are ranked.
          {result.settings.form === '2005' &&
            ` Its family-wise p (FWER) is ${adjusted(finding.pFwer)} within this direction, as GSEA reports it, and ${adjusted(finding.pFwerBoth)} counting both.`}
        </p>
      </header>
      <div className="gsea-figures">
        <div>
          <Figure name={`Running sum of ${finding.title}`} options={options} />
          <p className="muted small">
            Going down the ranked genes, the sum rises at each of the set’s genes (the ticks) and
            falls at the others. Its peak is the enrichment score (ES); the leading edge is shaded.
          </p>
        </div>
        <LeadingEdge result={result} finding={finding} />
      </div>
      {result.basis && finding.leading.length > 0 && (
        <EdgeHeatmap result={result} finding={finding} plan={result.basis.plan} />
      )}
    </section>
  );
}
