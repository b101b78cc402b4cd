import { useCallback } from 'react';
import type { Design } from '../../../wasm/core.ts';
import type { Result } from '../../analysis/analyser.ts';
import { correlateWithin } from '../../analysis/effects.ts';
import { formatEffect, formatInterval, STATISTICS } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import type { Band } from '../../figures/bands.ts';
import type { Work } from '../../work.ts';
import { useComputed } from '../state/useComputed.ts';
import { Estimates } from './Estimates.tsx';

interface Props {
  result: Result;
  set: number;
  /** The question's, for its subjects and covariates. */
  design: Design;
  values: number[];
  bands: Band[];
}

/** The set's correlation with a measurement, within each band. */
export function GroupCorrelations({ result, set, design, values, bands }: Props) {
  const statistic = design.statistic === 'spearman' ? 'spearman' : 'pearson';
  const groups = useComputed(
    useCallback(
      (work: Work) =>
        correlateWithin(
          work,
          [at(result.activity.scores, set)],
          { ...design, statistic, labels: Float64Array.from(values) },
          bands,
        ),
      [result, set, design, statistic, values, bands],
    ),
  );
  if (!groups) return null;
  return (
    <Estimates
      label="Correlation within each group"
      head={[
        'Within',
        'n',
        `${design.covariates ? 'Partial ' : ''}${STATISTICS[statistic].symbol}`,
        '95% interval',
      ]}
      rows={groups.map(({ label, size, effects }, i) => ({
        label,
        colour: at(bands, i).colour,
        cells: [
          size || 'not tested',
          formatEffect(effects?.effect[0] ?? NaN),
          formatInterval(effects?.low[0] ?? NaN, effects?.high[0] ?? NaN),
        ],
      }))}
    />
  );
}
