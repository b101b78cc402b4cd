import { at } from '../collections.ts';
import type { Settings } from '../settings.ts';
import { pack, rowsOf, spreadRows } from '../study/rows.ts';
import { flatten, type Pathways } from '../study/sets.ts';
import type { Work } from '../work.ts';
import type { Activity } from './activity.ts';
import type { Plan } from './design.ts';
import { testScores, type Tests } from './permutation.ts';

/** One set's answer to the question. */
export interface Finding {
  /** Its position among the scored sets. */
  set: number;
  statistic: number;
  effect: number;
  p: number;
  q: number;
  pFwer: number;
  pPerm: number;
  pStepdown: number;
  pMaxt: number;
  /** For ANOVA, `up` means from the `lowest` group to the `highest`. */
  direction: 'up' | 'down' | 'mixed';
  genesUp: number;
  genesDown: number;
  highest: string | null;
  lowest: string | null;
}

export interface Answer extends Pick<Tests, 'nulls' | 'smallestP'> {
  plan: Plan;
  /** Strongest first. */
  findings: Finding[];
}

export async function answerQuestion(
  work: Work,
  { sets, genes }: Pathways,
  activity: Activity,
  plan: Plan,
  { permutations, seed, guard }: Settings,
): Promise<Answer> {
  const { design, question, groups } = plan;
  const signedMaxima = question.kind === 'correlate' && question.signedMaxima;
  const tests = await testScores(work, activity.scores, design, {
    permutations,
    seed,
    guard,
    signedMaxima,
  });

  const step = 'Finding directions';
  const geneChanges = await spreadRows(work, step, genes.rows, (worker, slice) =>
    worker.call('measureGeneChanges', slice, genes.recipe, design),
  );
  const scoreChanges = await spreadRows(work, step, activity.scores, (worker, slice) =>
    worker.call('measureChanges', slice, design),
  );
  const directions = await work.pool.call('findDirections', flatten(sets), {
    genes: pack(geneChanges.flatMap(rowsOf)),
    scores: pack(scoreChanges.flatMap(rowsOf)),
    statistic: tests.statistic,
    coherence: activity.coherence,
  });
  work.signal?.throwIfAborted();

  const group = (index: number) => (question.kind === 'anova' ? at(groups, index).label : null);
  const findings = sets.map((_, set): Finding => ({
    set,
    statistic: at(tests.statistic, set),
    effect: at(tests.effect, set),
    p: at(tests.p, set),
    q: at(tests.q, set),
    pFwer: at(tests.pFwer, set),
    pPerm: at(tests.pPerm, set),
    pStepdown: at(tests.pStepdown, set),
    pMaxt: at(tests.pMaxt, set),
    direction: at(['down', 'mixed', 'up'] as const, at(directions.signs, set) + 1),
    genesUp: at(directions.genesUp, set),
    genesDown: at(directions.genesDown, set),
    highest: group(at(directions.highest, set)),
    lowest: group(at(directions.lowest, set)),
  }));
  findings.sort((a, b) => Math.abs(b.statistic) - Math.abs(a.statistic));
  return { plan, findings, nulls: tests.nulls, smallestP: tests.smallestP };
}
