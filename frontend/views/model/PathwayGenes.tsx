import { useMemo } from 'react';
import type { Model } from '../../analysis/model/model.ts';
import type { ReportRow } from '../../analysis/model/report.ts';
import { formatPercentile, isExtreme } from '../../analysis/model/wording.ts';
import { at, indicesOf } from '../../collections.ts';
import { barPlot } from '../../figures/bar-plot.ts';
import { Figure } from '../../figures/Figure.tsx';
import { counted, noteOn, type Note } from '../../messages.ts';
import { NoteList } from '../common/NoteList.tsx';
import { percent } from '../results/columns.tsx';
import { Reading } from './columns.tsx';

const IN_VIEW = 15;

function cautionsFor({ percentile, direction, unstable }: ReportRow): Note[] {
  const texts = [
    direction === 0 &&
      isExtreme(percentile) &&
      'Mixed: the genes are in an unusual balance, some up and some down, so the pathway as a whole is neither high nor low.',
    unstable &&
      'Unstable: in the cohort a second pattern was almost as strong as the one that is scored.',
  ];
  return texts.flatMap((text) => (text ? [{ topic: 'sets', text, important: true }] : []));
}

interface Props {
  model: Model;
  row: ReportRow;
  /** The sample's, standardised, for each gene of the model. */
  values: Float64Array;
}

export function PathwayGenes({ model, row, values }: Props) {
  const { title, description, members, measured, coverage, explained, percentile } = row;
  const { options, absent } = useMemo(() => {
    const genes = indicesOf(row.members).map((i) => ({
      label: at(model.genes, at(row.members, i)).name,
      value: at(values, at(row.members, i)),
      weight: at(row.weights, i),
    }));
    const bars = genes
      .filter(({ value }) => !Number.isNaN(value))
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
      .slice(0, IN_VIEW)
      .sort((a, b) => b.weight - a.weight)
      .map((gene) => ({ ...gene, label: gene.weight < 0 ? `${gene.label} (−)` : gene.label }));
    return {
      options: barPlot(bars, 'Standard deviations from the cohort’s mean', 110),
      absent: genes.filter(({ value }) => Number.isNaN(value)).map(({ label }) => label),
    };
  }, [model, row, values]);
  return (
    <section className="card pathway" aria-label="Selected pathway">
      <header>
        <h2>
          {title} <Reading row={row} />
        </h2>
        {!/^(na|https?:.*)?$/i.test(description) && <p className="muted">{description}</p>}
        <p>
          {!Number.isNaN(percentile) && `Percentile ${formatPercentile(percentile)}. `}
          {measured} of its {counted(members.length, 'gene')} measured, with {percent(coverage)} of
          the weight. In the cohort their shared pattern explained {percent(explained)} of their
          variation.
        </p>
      </header>
      <NoteList
        notes={[
          ...cautionsFor(row),
          ...noteOn('genes', absent, (n) => `${counted(n, 'gene')} not measured in this sample.`),
        ]}
      />
      {measured > 0 && (
        <div className="model-genes">
          <Figure
            name={`Genes of ${title}`}
            options={options}
            title={title}
            notes={['A gene marked (−) lowers the score when it is high.']}
          />
          <p className="muted small">
            This sample’s level of the {Math.min(IN_VIEW, measured)} genes with the largest weights.
            A gene marked (−) lowers the score when it is high.
          </p>
        </div>
      )}
    </section>
  );
}
