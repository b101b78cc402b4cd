// What `eigenpath activity` and `eigenpath run` print and write for an activity result.
import type { Result } from '../analysis/analyser.ts';
import { CURVES_FILE, curveOutputs } from '../analysis/survival-curves.ts';
import { OPTIONAL_FILES, outputsOf } from '../analysis/tables.ts';
import type { Clustered } from '../analysis/tree/both.ts';
import { TREE_FILES } from '../analysis/tree/tables.ts';
import type { Work } from '../work.ts';
import type { Outcome } from './job.ts';
import { summarise } from './summary.ts';

export async function activityOutcome(
  work: Work,
  result: Result,
  { outputs, notes, summary }: Clustered & { summary?: string[] },
): Promise<Outcome> {
  const noted = { ...result, notes: [...result.notes, ...notes] };
  return {
    outputs: { ...outputsOf(noted), ...(await curveOutputs(work, result)), ...outputs },
    summary: summary ? [...summarise(result), ...summary] : summarise(noted),
    stale: [...OPTIONAL_FILES, CURVES_FILE, ...TREE_FILES],
  };
}
