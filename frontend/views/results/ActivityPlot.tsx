import { useCallback, useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { nameScore } from '../../analysis/score/wording.ts';
import { at, countOf } from '../../collections.ts';
import { activityAgainst, activityByGroup } from '../../figures/activity-plots.ts';
import { bandOfSample, bandsBy, groupingColumns, oneBand, type Band } from '../../figures/bands.ts';
import { Figure } from '../../figures/Figure.tsx';
import { counted } from '../../messages.ts';
import { levelsOf } from '../../study/columns.ts';
import type { Work } from '../../work.ts';
import { Select } from '../common/controls.tsx';
import { useLinkedSamples } from '../state/selection.ts';
import { useComputed } from '../state/useComputed.ts';
import { SetContrasts } from './Contrasts.tsx';
import { GroupCorrelations } from './GroupCorrelations.tsx';
import { SurvivalPlot } from './SurvivalPlot.tsx';

interface Props {
  result: Result;
  set: number;
  /** The question's. */
  bands: Band[];
}

function ScorePlot({ result, set, bands: asked }: Props) {
  const { samples, plan } = result.study;
  const correlated = plan?.question.kind === 'correlate' ? plan.column : undefined;
  const [picked, setPicked] = useState(plan?.correlateBy?.name ?? '');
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

  const { selected } = useLinkedSamples(samples.names);
  const options = useComputed(
    useCallback(
      async ({ pool }: Work) => {
        const own = at(result.activity.scores, set).slice();
        const design = result.study.plan?.design;
        const scores = design?.covariates ? await pool.call('removeCovariates', own, design) : own;
        const values = covariate?.numbers;
        const clouds = await pool.call(
          'describeClouds',
          values ? Float64Array.from(values) : scores,
          scores,
          bandOfSample(bands, scores.length),
        );
        const data = {
          score: `${nameScore(result.settings)}${design?.covariates ? ', adjusted' : ''}`,
          scores,
          samples: samples.names,
          bands,
          clouds,
          selected,
        };
        return values
          ? activityAgainst(data, { name: covariate.name, values })
          : activityByGroup(data);
      },
      [result, set, covariate, bands, samples, selected],
    ),
  );

  const unplotted = countOf(covariate?.numbers ?? [], Number.isNaN);
  const key = covariate
    ? 'Squares: group means. Lines: principal axes.'
    : 'Each dot is a sample; bars are group means.';
  const byGroup = plan && !correlated;
  return (
    <>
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
      {options && (
        <Figure
          name={covariate ? `Activity against ${covariate.name}` : 'Activity by group'}
          options={options}
          legend={covariate && bands.length > 1 ? bands : undefined}
          title={at(result.study.pathways.sets, set).title}
          notes={[key]}
        />
      )}
      {plan && covariate?.numbers && (
        <GroupCorrelations
          result={result}
          set={set}
          design={plan.design}
          values={covariate.numbers}
          bands={bands}
        />
      )}
      {options && (
        <p className="muted small">
          {key}
          {unplotted > 0 && ` ${counted(unplotted, 'sample')} with no number left out.`}
        </p>
      )}
    </>
  );
}

export function ActivityPlot({ result, set, bands }: Props) {
  const { answer } = result;
  return (
    <div className="activity-plot">
      {answer?.plan.survival ? (
        <SurvivalPlot result={result} plan={answer.plan} set={set} />
      ) : (
        <ScorePlot key={answer?.plan.correlateBy?.name} result={result} set={set} bands={bands} />
      )}
      {answer && <SetContrasts answer={answer} set={set} />}
    </div>
  );
}
