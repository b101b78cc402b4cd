import { useCallback, useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { at } from '../../collections.ts';
import { activityAgainst, activityByGroup } from '../../figures/activity-plots.ts';
import { bandOfSample, bandsBy, groupingColumns, oneBand, type Band } from '../../figures/bands.ts';
import { Figure } from '../../figures/Figure.tsx';
import { Legend } from '../../figures/Legend.tsx';
import { levelsOf } from '../../study/columns.ts';
import type { Work } from '../../work.ts';
import { Select } from '../common/controls.tsx';
import { useComputed } from '../state/useComputed.ts';

/** `bands` are the question's. */
export function ActivityPlot({
  result,
  set,
  bands: asked,
}: {
  result: Result;
  set: number;
  bands: Band[];
}) {
  const { samples, plan } = result.study;
  const correlated = plan?.question.kind === 'correlate' ? plan.column : undefined;
  const [picked, setPicked] = useState('');
  const groupings = useMemo(() => groupingColumns(samples), [samples]);
  const measures = useMemo(
    () =>
      samples.columns.filter(
        (column) => column.numbers && !column.ambiguous && levelsOf(column).length > 2,
      ),
    [samples],
  );

  // A question about groups can be shown against a measurement, and a correlation by groups.
  const others = plan && !correlated ? measures : groupings;
  const other = others.find(({ name }) => name === picked);
  const covariate = plan && !correlated ? other : correlated;
  const bands = useMemo(() => {
    const all = plan && !correlated ? asked : other ? bandsBy(other) : oneBand(samples);
    const known = (j: number) => !Number.isNaN(covariate?.numbers?.[j] ?? 0);
    return all
      .map((band) => ({ ...band, samples: band.samples.filter(known) }))
      .filter((band) => band.samples.length > 0);
  }, [plan, correlated, asked, other, samples, covariate]);

  const options = useComputed(
    useCallback(
      async ({ pool }: Work) => {
        const scores = at(result.activity.scores, set).slice();
        const values = covariate?.numbers;
        const clouds = await pool.call(
          'describeClouds',
          values ? Float64Array.from(values) : scores,
          scores,
          bandOfSample(bands, scores.length),
        );
        const data = { scores, samples: samples.names, bands, clouds };
        return values
          ? activityAgainst(data, { name: covariate.name, values })
          : activityByGroup(data);
      },
      [result, set, covariate, bands, samples],
    ),
  );

  const byGroup = plan && !correlated;
  return (
    <div className="activity-plot">
      {others.length > 0 && (
        <Select
          label={byGroup ? 'Plot against' : 'Group by'}
          value={other?.name ?? ''}
          options={[
            ['', byGroup ? plan.column.name : 'Nothing'],
            ...others.map(({ name }) => [name, name] as const),
          ]}
          onChange={setPicked}
        />
      )}
      {options && <Figure options={options} />}
      {covariate && bands.length > 1 && <Legend bands={bands} />}
      {options && (
        <p className="muted small">
          {covariate
            ? 'Squares: group means. Lines: principal axes.'
            : 'Each dot is a sample; bars are group means.'}
        </p>
      )}
    </div>
  );
}
