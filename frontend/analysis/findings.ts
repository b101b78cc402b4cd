import type { Design, SetChanges } from '../../wasm/core.ts';
import { at } from '../collections.ts';
import type { Settings } from '../settings.ts';
import { levelsOf } from '../study/columns.ts';
import { pack, rowsOf, spreadRows } from '../study/rows.ts';
import { flatten, type Pathways } from '../study/sets.ts';
import { mapGently, type Work } from '../work.ts';
import type { Activity } from './activity.ts';
import type { Plan } from './design.ts';
import { correlateWithin, estimateEffects, type GroupCorrelation } from './effects.ts';
import { testScores, type Tests } from './permutation.ts';
import { withThemes } from './themes.ts';

/** One set's answer to the question. */
export interface Finding {
  /** Its position among the scored sets. */
  set: number;
  statistic: number;
  /** For survival a hazard ratio, so that 1 is no effect; NaN if that is infinite. */
  effect: number;
  /** Its 95% interval. */
  effectLow: number;
  effectHigh: number;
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
  /** The set that leads its theme. */
  theme: number;
}

export type Outcome = Omit<Finding, 'theme'>;

/** Group `a` minus group `b`, for one set. */
export interface Contrast extends Outcome {
  a: string;
  b: string;
}

export interface Answer extends Pick<Tests, 'nulls' | 'smallestP' | 'noiseRatio'> {
  plan: Plan;
  /** Strongest first. */
  findings: Finding[];
  /** Every set in every two groups, as one family; strongest first. */
  contrasts: Contrast[] | null;
  correlations: GroupCorrelation[] | null;
}

type TestSettings = Pick<Settings, 'permutations' | 'seed' | 'guard'>;

async function runTests(
  work: Work,
  { scores }: Activity,
  { question, inference }: Plan,
  design: Design,
  { permutations, seed, guard }: TestSettings,
): Promise<Tests> {
  const signedMaxima = question.kind === 'correlate' && question.signedMaxima;
  const permuted = inference === 'permutation';
  const options = { permutations, seed, guard: guard && permuted, signedMaxima };
  const tests = await testScores(work, scores, design, options);
  if (permuted) return tests;
  const call = inference === 'moderated' ? 'testModerated' : 'testParametric';
  return { ...tests, ...(await work.pool.call(call, pack(scores), design)) };
}

async function measureChanges(work: Work, { genes }: Pathways, activity: Activity, design: Design) {
  const step = 'Finding directions';
  const ofGenes = await spreadRows(work, step, genes.rows, (worker, slice) =>
    worker.call('measureGeneChanges', slice, genes.recipe, design),
  );
  const ofScores = await spreadRows(work, step, activity.scores, (worker, slice) =>
    worker.call('measureChanges', slice, design),
  );
  return {
    genes: pack(ofGenes.flatMap(rowsOf)),
    scores: pack(ofScores.flatMap(rowsOf)),
    coherence: activity.coherence,
    signs: activity.signs,
  } satisfies Partial<SetChanges>;
}

export async function answerQuestion(
  work: Work,
  pathways: Pathways,
  activity: Activity,
  plan: Plan,
  settings: TestSettings,
): Promise<Answer> {
  const { design, groups, correlateBy } = plan;
  const changes = await measureChanges(work, pathways, activity, design);

  /** Each finding comes with the two groups that its direction is between. */
  async function find<T extends Outcome>(
    family: Design,
    complete: (finding: Outcome, first: () => string, second: () => string) => T,
  ) {
    const tests = await runTests(work, activity, plan, family, settings);
    const effects = await estimateEffects(work, activity.scores, family);
    const directions = await work.pool.call(
      family.statistic === 'contrasts' ? 'findContrastDirections' : 'findDirections',
      flatten(pathways.sets),
      { ...changes, statistic: tests.statistic },
    );
    const perSet = tests.statistic.length / pathways.sets.length;
    const findings = await mapGently(work, [...tests.statistic], (statistic, i) =>
      complete(
        {
          set: Math.floor(i / perSet),
          statistic,
          effect: at(effects.effect, i),
          effectLow: at(effects.low, i),
          effectHigh: at(effects.high, i),
          p: at(tests.p, i),
          q: at(tests.q, i),
          pFwer: at(tests.pFwer, i),
          pPerm: at(tests.pPerm, i),
          pStepdown: at(tests.pStepdown, i),
          pMaxt: at(tests.pMaxt, i),
          direction: at(['down', 'mixed', 'up'] as const, at(directions.signs, i) + 1),
          genesUp: at(directions.genesUp, i),
          genesDown: at(directions.genesDown, i),
          highest: null,
          lowest: null,
        },
        () => at(groups, at(directions.highest, i)).label,
        () => at(groups, at(directions.lowest, i)).label,
      ),
    );
    // Welch's degrees of freedom differ from set to set, so a parametric p need not follow t.
    const byP = plan.inference === 'permutation' ? 0 : 1;
    findings.sort((a, b) => byP * (a.p - b.p) || Math.abs(b.statistic) - Math.abs(a.statistic));
    return { tests, findings };
  }

  const { tests, findings } = await find(design, (finding, highest, lowest) =>
    design.statistic === 'anova' ? { ...finding, highest: highest(), lowest: lowest() } : finding,
  );
  const contrasts = plan.contrasts
    ? await find({ ...design, statistic: 'contrasts' }, (finding, a, b) =>
        Object.assign(finding, { a: a(), b: b() }),
      )
    : null;
  const correlations =
    correlateBy && (await correlateWithin(work, activity.scores, design, levelsOf(correlateBy)));
  work.signal?.throwIfAborted();
  const { nulls, smallestP, noiseRatio } = tests;
  return {
    plan,
    findings: await withThemes(work, pathways, findings),
    contrasts: contrasts?.findings ?? null,
    correlations,
    nulls,
    smallestP,
    noiseRatio,
  };
}
