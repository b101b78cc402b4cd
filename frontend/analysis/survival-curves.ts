// Kaplan–Meier curves as a table.
import { at } from '../collections.ts';
import { spread, type Work } from '../work.ts';
import type { Result } from './analyser.ts';
import { table, type Outputs } from './outputs.ts';
import { ALPHA } from './wording.ts';

export const CURVES_FILE = 'kaplan-meier.tsv';
const HALVES = ['low', 'high'];
const FEWEST_SETS = 10;

/** For the significant sets and at least the ten strongest, split at the median score. */
export async function curveOutputs(
  work: Work,
  { study, activity, answer }: Result,
): Promise<Outputs> {
  if (!answer?.plan.survival) return {};
  const { design } = answer.plan;
  const sets = answer.findings
    .filter(({ pFwer }, rank) => rank < FEWEST_SETS || pFwer < ALPHA)
    .map(({ set }) => set);
  const curves = await spread(work, 'Estimating survival', {
    items: sets,
    run: (worker, set) =>
      worker.call('splitSurvival', at(activity.scores, set).slice(), design, HALVES.length),
  });
  return {
    [CURVES_FILE]: table(function* () {
      yield ['set', 'half', 'time', 'at_risk', 'events', 'censored', 'survival', 'low', 'high'];
      for (const [i, set] of sets.entries()) {
        for (const [half, curve] of at(curves, i).entries()) {
          const { times, atRisk, events, censored, survival, low, high } = curve;
          const columns = [times, atRisk, events, censored, survival, low, high];
          for (const step of times.keys()) {
            const cells = columns.map((column) => at(column, step));
            yield [at(study.pathways.sets, set).name, at(HALVES, half), ...cells];
          }
        }
      }
    }),
  };
}
