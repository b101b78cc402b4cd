// What the output tables say about a test.
import { at } from '../collections.ts';
import type { Result } from './analyser.ts';
import type { Plan } from './design.ts';
import type { GroupCorrelation } from './effects.ts';
import type { Answer, Contrast, Finding, Outcome } from './findings.ts';
import { records, type Cell, type Outputs } from './outputs.ts';
import { describeContrast, describeDirection } from './wording.ts';

function cellsOf({ inference }: Plan, finding: Outcome, change: string): Record<string, Cell> {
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
    change,
    genes_up: finding.genesUp,
    genes_down: finding.genesDown,
    effect_low: finding.effectLow,
    effect_high: finding.effectHigh,
    ...(inference !== 'permutation' && { p_from: inference }),
  };
}

export function testOf({ plan }: Answer, finding: Finding): Record<string, Cell> {
  return {
    ...cellsOf(plan, finding, describeDirection(plan, finding)),
    ...(plan.question.kind === 'anova' && { highest: finding.highest, lowest: finding.lowest }),
  };
}

/** Files that only some questions give, which a later run must not leave behind. */
export const TEST_FILES = ['tests.tsv', 'contrasts.tsv', 'correlations.tsv'];

function* contrastRecords({ study }: Result, plan: Plan, contrasts: Contrast[]) {
  for (const contrast of contrasts) {
    const { name, members } = at(study.pathways.sets, contrast.set);
    yield {
      set: name,
      size: members.length,
      group: contrast.a,
      reference: contrast.b,
      ...cellsOf(plan, contrast, describeContrast(plan, contrast)),
    };
  }
}

function* correlationRecords({ study }: Result, findings: Finding[], groups: GroupCorrelation[]) {
  for (const { set } of findings) {
    for (const { label, size, effects } of groups) {
      yield {
        set: at(study.pathways.sets, set).name,
        group: label,
        n: size,
        r: effects && at(effects.effect, set),
        r_low: effects && at(effects.low, set),
        r_high: effects && at(effects.high, set),
      };
    }
  }
}

export function testOutputsOf(result: Result): Outputs {
  if (!result.answer) return {};
  const { plan, findings, contrasts, correlations } = result.answer;
  return {
    ...(contrasts && { 'contrasts.tsv': records(() => contrastRecords(result, plan, contrasts)) }),
    ...(correlations && {
      'correlations.tsv': records(() => correlationRecords(result, findings, correlations)),
    }),
  };
}
