// An activity result as a heatmap: the findings' order, and the samples by group.
import type { Result } from '../../analysis/analyser.ts';
import { nameScore } from '../../analysis/score/wording.ts';
import { ALPHA, formatP } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import type { HeatmapModel, Side } from '../../figures/heatmap/model.ts';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import type { Rows } from '../../study/rows.ts';
import { percent } from '../results/columns.tsx';
import type { Entry } from '../results/entries.ts';

/** The colours end at this many standard deviations. */
const SPREAD = 2.5;

function sidesOf({ answer, activity }: Result, bySet: readonly Entry[]): Side[] {
  if (!answer) {
    if (activity.method !== 'plage') return [];
    const value = (set: number) => at(activity.varianceExplained, set);
    return [{ title: 'Explained', value, text: (set) => percent(value(set)) }];
  }
  const p = (set: number) => at(bySet, set).finding?.pFwer ?? NaN;
  const tone = (set: number) => {
    const direction = at(bySet, set).finding?.direction;
    if (!(p(set) < ALPHA)) return 'muted';
    return direction === 'up' || direction === 'down' ? direction : 'ink';
  };
  return [
    { title: 'Adjusted p', value: p, text: (set) => formatP(p(set)) },
    { title: 'Change', tone, text: (set) => at(bySet, set).change },
  ];
}

export function activityModel(
  result: Result,
  entries: readonly Entry[],
): HeatmapModel & { values: Rows } {
  const { study, activity, answer, settings } = result;
  const bySet = entries.toSorted((a, b) => a.set - b.set);
  return {
    name: 'Pathway activity',
    values: activity.relative,
    unit:
      activity.method === 'plage'
        ? 'Activity (its sign is arbitrary for a mixed pathway)'
        : `${nameScore(settings)}, centred and scaled for each pathway`,
    // A row has unit length, so its standard deviation is about one over the root of its size.
    scale: { kind: 'diverging', limit: SPREAD / Math.sqrt(study.samples.names.length) },
    rows: {
      noun: 'pathway',
      labels: bySet.map(({ title }) => title),
      order: entries.map(({ set }) => set),
      orderName: answer ? 'Strongest first' : undefined,
      side: sidesOf(result, bySet),
    },
    columns: sampleAxis(study.samples, study.plan),
  };
}
