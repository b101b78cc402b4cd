import { useCallback, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import type { Plan } from '../../analysis/design.ts';
import { at } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { groupColour } from '../../figures/palette.ts';
import { survivalPlot } from '../../figures/survival-plot.ts';
import type { Work } from '../../work.ts';
import { Select } from '../common/controls.tsx';
import { useComputed } from '../state/useComputed.ts';
import { Estimates } from './Estimates.tsx';

const SPLITS = {
  halves: { Low: 3, High: 8 },
  thirds: { Low: 3, Middle: 1, High: 8 },
};

const sum = (counts: Int32Array) => counts.reduce((a, b) => a + b, 0);

export function SurvivalPlot({ result, plan, set }: { result: Result; plan: Plan; set: number }) {
  const [split, setSplit] = useState<keyof typeof SPLITS>('halves');
  const drawn = useComputed(
    useCallback(
      async ({ pool }: Work) => {
        const parts = Object.entries(SPLITS[split]);
        const scores = at(result.activity.scores, set).slice();
        const found = await pool.call('splitSurvival', scores, plan.design, parts.length);
        const curves = parts
          .map(([label, colour], i) => ({ ...at(found, i), label, colour: groupColour(colour) }))
          .filter(({ times }) => times.length > 0)
          .reverse();
        return { curves, options: survivalPlot(curves, plan.column.name) };
      },
      [result, plan, set, split],
    ),
  );
  return (
    <>
      <Select
        label="Split scores into"
        value={split}
        options={[
          ['halves', 'Halves'],
          ['thirds', 'Thirds'],
        ]}
        onChange={setSplit}
      />
      {drawn && (
        <>
          <Figure
            name="Kaplan–Meier curves"
            options={drawn.options}
            legend={drawn.curves}
            title={at(result.study.pathways.sets, set).title}
            notes={[`Scores in ${split}. Bands: 95%. +: censored.`]}
          />
          <Estimates
            label="Survival by score"
            head={['Score', 'n', 'Events', 'Median time']}
            rows={drawn.curves.map(({ label, colour, atRisk, events, median }) => ({
              label,
              colour,
              cells: [
                at(atRisk, 0),
                sum(events),
                Number.isNaN(median) ? 'not reached' : Number(median.toPrecision(4)),
              ],
            }))}
          />
          <p className="muted small">
            Kaplan–Meier curves with 95% bands; + marks censoring. The test uses the score itself,
            not this split{plan.design.covariates && ', and only the test is adjusted'}.
          </p>
        </>
      )}
    </>
  );
}
