// How a result is put into words, the same in the page and in every file.
import { at } from '../collections.ts';
import { counted, examples, quoted, whole, type Note } from '../messages.ts';
import { levelsOf } from '../study/columns.ts';
import type { Plan } from './design.ts';
import type { Answer, Contrast, Finding } from './findings.ts';

export const ALPHA = 0.05;

/** Two significant digits, never rounded across 0.05 or down to 0. */
export function formatP(p: number): string {
  if (p >= 0.995) return '1';
  let digits = 2;
  while (p < ALPHA && Number(p.toPrecision(digits)) >= ALPHA) digits++;
  const rounded = Number(p.toPrecision(digits));
  return rounded < 1e-4 ? rounded.toExponential() : String(rounded);
}

export function formatSigned(value: number, decimals = 2): string {
  const text = Math.abs(value) >= 1e4 ? value.toExponential(1) : value.toFixed(decimals);
  return Number(text) === 0 ? text.replace('-', '') : text.replace('-', '−');
}

/** Bare labels such as "2", "R" or "yes" need their column's name, and "treated" does not. */
function needsColumn({ groups }: Plan): boolean {
  return groups.some(({ label }) =>
    /^([^a-z]*|.|yes|no|true|false|pos|neg|high|low)$/i.test(label),
  );
}

function nameGroup(plan: Plan, label: string): string {
  return needsColumn(plan) ? `${plan.column.name} ${label}` : label;
}

export function describeQuestion(plan: Plan): string {
  const { question, column, groups } = plan;
  if (question.kind === 'correlate') return `Correlation with ${column.name}`;
  if (question.kind === 'survival') return `Survival by ${column.name} and ${question.event}`;
  if (question.kind === 'anova') return `Differences across ${column.name}`;
  return nameGroup(plan, groups.map(({ label }) => label).join(' against '));
}

/** "higher in treated", "lower with age", or "mixed": never a bare sign. */
export function describeDirection(plan: Plan, { direction, highest }: Finding): string {
  if (direction === 'mixed') return 'mixed';
  if (highest !== null) return `highest in ${nameGroup(plan, highest)}`;
  if (plan.survival) return `${direction === 'up' ? 'more' : 'less'} risk when high`;
  if (plan.question.kind === 'correlate')
    return `${direction === 'up' ? 'rises' : 'falls'} with ${plan.column.name}`;
  return `${direction === 'up' ? 'higher' : 'lower'} in ${nameGroup(plan, at(plan.groups, 0).label)}`;
}

export function describeContrast(plan: Plan, { direction, a }: Contrast): string {
  if (direction === 'mixed') return 'mixed';
  return `${direction === 'up' ? 'higher' : 'lower'} in ${nameGroup(plan, a)}`;
}

/** An effect or a bound. Large hazard ratios keep to three digits. */
export function formatEffect(value: number): string {
  return Number.isNaN(value) ? '–' : formatSigned(value, Math.abs(value) < 10 ? 2 : 1);
}

export function formatInterval(low: number, high: number): string {
  return Number.isNaN(low) ? '–' : `${formatEffect(low)} to ${formatEffect(high)}`;
}

export const STATISTICS = {
  welch: { test: 'Welch’s t', symbol: 't', effect: 'Hedges’ g' },
  pooled: { test: 'Student’s pooled t', symbol: 't', effect: 'Hedges’ g' },
  paired: { test: 'Paired t', symbol: 't', effect: 'Cohen’s dz' },
  anova: { test: 'One-way ANOVA', symbol: 'F', effect: 'η²' },
  pearson: { test: 'Pearson’s correlation', symbol: 'r', effect: 'r' },
  spearman: { test: 'Spearman’s correlation', symbol: 'ρ', effect: 'ρ' },
  contrasts: { test: 'Pairwise t', symbol: 't', effect: 'Hedges’ g' },
  cox: { test: 'Cox score test', symbol: 'z', effect: 'HR per SD' },
};

export function describeSizes(plan: Plan): string {
  if (plan.design.statistic === 'paired') return counted(plan.units, 'pair');
  if (plan.survival) {
    const { column, values, events } = plan.survival;
    return `n = ${plan.units}, ${counted(events, 'event')} where ${quoted(column)} is ${values.map(quoted).join(' or ')}`;
  }
  if (plan.groups.length > 6) return `n = ${plan.units} in ${plan.groups.length} groups`;
  const sizes = plan.groups.map(({ label, size }) => `${size} ${nameGroup(plan, label)}`);
  return sizes.length > 0 ? sizes.join(', ') : `n = ${plan.units}`;
}

/** "batch (3 categories) and age (linear)", or nothing. */
export function describeCovariates({ covariates }: Plan): string {
  return new Intl.ListFormat('en-GB').format(
    covariates.map(({ column, reading }) => {
      const kind =
        reading === 'numeric'
          ? 'linear'
          : counted(levelsOf(column).length, 'category', 'categories');
      return `${column.name} (${kind})`;
    }),
  );
}

export function nameTest({ design, inference }: Plan): string {
  if (inference === 'moderated')
    return design.statistic === 'paired' ? 'Moderated paired t' : 'Moderated t';
  if (design.covariates && design.statistic === 'pooled') return 'Linear-model t';
  if (design.covariates && design.statistic === 'anova') return 'Linear-model F';
  return STATISTICS[design.statistic].test;
}

/** What the adjusted p is, in a word or two. */
export function nameAdjustment({ inference }: Plan): string {
  return inference === 'permutation' ? 'family-wise' : 'parametric';
}

export function describeTest({ plan, nulls }: Answer): string {
  const covariates = describeCovariates(plan);
  const test = `${nameTest(plan)} (${describeSizes(plan)})${covariates && `, adjusted for ${covariates}`}`;
  if (plan.inference !== 'permutation')
    return `${test}, with parametric p-values and Holm’s family-wise adjustment.`;
  const [classical, guard] = nulls.map(({ null: kind, draws, exact }) => {
    const what = kind === 'flip' ? 'sign flips' : 'permutations';
    return exact ? `all ${whole(draws)} ${what}` : `${whole(draws)} random ${what}`;
  });
  const seed = nulls.every(({ exact }) => exact) ? '' : ` Seed ${at(nulls, 0).seed}.`;
  const guarded = guard ? `, guarded against unequal spread by ${guard}` : '';
  return `${test}, from ${classical ?? ''}${guarded}.${seed}`;
}

/** The least p that the samples allow, however many permutations are asked for; or 0. */
export function floorOf({ nulls }: Pick<Plan, 'nulls'>): number {
  return Math.max(0, ...nulls.filter(({ exact }) => exact).map(({ smallestP }) => smallestP));
}

/** What a permutation test cannot reach. It is known before the test is run. */
export function noteFloor(plan: Plan, nulls = plan.nulls): Note[] {
  if (plan.inference !== 'permutation' || nulls.length === 0) return [];
  const smallest = Math.max(...nulls.map(({ smallestP }) => smallestP));
  const floor = `The smallest attainable p is ${formatP(smallest)}`;
  if (smallest < ALPHA) return [{ topic: 'test', text: `${floor}.` }];
  const remedy =
    floorOf({ nulls }) >= ALPHA
      ? `there are too few samples (${describeSizes(plan)}). Judge by effect sizes, use a parametric test${plan.question.kind === 'compare' ? ', or describe each sample by its signature' : ''}`
      : 'use more permutations';
  return [
    { topic: 'test', text: `${floor}, so nothing can be significant: ${remedy}.`, important: true },
  ];
}

/** Below this, a noise ratio is often chance, and costs little power. */
const NOISY = 1.3;
const EVENTS_PER_TERM = 5;

function cautionsFor({ plan, noiseRatio }: Answer): (string | false)[] {
  const { groups, survival, design, inference } = plan;
  const sizes = groups.map(({ size }) => size);
  const smallest = Math.min(...sizes);
  const lopsided = Math.max(...sizes) >= 2 * smallest;
  const guarded = !Number.isNaN(noiseRatio);
  const terms = 1 + (design.covariates?.rows ?? 0);
  return [
    inference !== 'permutation' &&
      'These p-values are parametric: they assume normally distributed scores, which few samples cannot confirm.',
    !guarded &&
      lopsided &&
      'One group is much smaller than another, and the guard against unequal spread is not in use. If that group is also the noisier one, false hits can be several times as common as the adjusted p says.',
    noiseRatio > NOISY &&
      `${groups.length > 0 ? 'A small group is' : 'The samples that weigh most in this test are'} noisier than the rest, so the guard against unequal spread is stricter, and weak effects may be missed.`,
    noiseRatio > NOISY &&
      smallest < 5 &&
      `With only ${smallest} in ${examples(groups.filter(({ size }) => size === smallest).map(({ label }) => label))}, false hits can still be twice as common as the adjusted p says, or more.`,
    survival !== null &&
      survival.events < EVENTS_PER_TERM * (terms + 1) &&
      `With ${counted(survival.events, 'event')}${terms > 1 ? ' and these covariates' : ''}, hazard ratios and their intervals are rough.`,
  ];
}

export function noteTest(answer: Answer): Note[] {
  return [
    { topic: 'test', text: describeTest(answer) },
    ...noteFloor(answer.plan, answer.nulls),
    ...cautionsFor(answer)
      .filter((text) => text !== false)
      .map((text): Note => ({ topic: 'test', text, important: true })),
  ];
}
