// What the output tables say about a test.
import type { Answer, Finding } from './findings.ts';
import type { Cell, Outputs } from './outputs.ts';
import { describeDirection } from './wording.ts';

export function testOf({ plan }: Answer, finding: Finding): Record<string, Cell> {
  return {
    statistic: finding.statistic,
    direction: finding.direction,
    p: finding.p,
    q: finding.q,
    p_fwer: finding.pFwer,
    p_perm: finding.pPerm,
    p_stepdown: finding.pStepdown,
    p_maxt: finding.pMaxt,
    effect: finding.effect,
    change: describeDirection(plan, finding),
    genes_up: finding.genesUp,
    genes_down: finding.genesDown,
    ...(plan.question.kind === 'anova' && { highest: finding.highest, lowest: finding.lowest }),
  };
}

/** Files that only some questions give, which a later run must not leave behind. */
export const TEST_FILES = ['tests.tsv'];

export function testOutputsOf(_result: import('./analyser.ts').Result): Outputs {
  return {};
}
