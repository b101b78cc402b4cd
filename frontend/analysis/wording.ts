// How a result is put into words, the same in the page and in every file.
import { at } from '../collections.ts';
import { counted, whole, type Note } from '../messages.ts';
import type { Plan } from './design.ts';
import type { Answer, Finding } from './findings.ts';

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
  if (question.kind === 'anova') return `Differences across ${column.name}`;
  return nameGroup(plan, groups.map(({ label }) => label).join(' against '));
}

/** "higher in treated", "lower with age", or "mixed": never a bare sign. */
export function describeDirection(plan: Plan, { direction, highest }: Finding): string {
  if (direction === 'mixed') return 'mixed';
  if (highest !== null) return `highest in ${nameGroup(plan, highest)}`;
  if (plan.question.kind === 'correlate')
    return `${direction === 'up' ? 'rises' : 'falls'} with ${plan.column.name}`;
  return `${direction === 'up' ? 'higher' : 'lower'} in ${nameGroup(plan, at(plan.groups, 0).label)}`;
}

export const STATISTICS = {
  welch: { test: 'Welch’s t', symbol: 't', effect: 'Hedges’ g' },
  pooled: { test: 'Student’s pooled t', symbol: 't', effect: 'Hedges’ g' },
  paired: { test: 'Paired t', symbol: 't', effect: 'Cohen’s dz' },
  anova: { test: 'One-way ANOVA', symbol: 'F', effect: 'η²' },
  pearson: { test: 'Pearson’s correlation', symbol: 'r', effect: 'r' },
  spearman: { test: 'Spearman’s correlation', symbol: 'ρ', effect: 'ρ' },
};

export function describeSizes(plan: Plan): string {
  if (plan.design.statistic === 'paired') return counted(plan.units, 'pair');
  if (plan.groups.length > 6) return `n = ${plan.units} in ${plan.groups.length} groups`;
  const sizes = plan.groups.map(({ label, size }) => `${size} ${nameGroup(plan, label)}`);
  return sizes.length > 0 ? sizes.join(', ') : `n = ${plan.units}`;
}

export function describeTest({ plan, nulls }: Answer): string {
  const [classical, guard] = nulls.map(({ null: kind, draws, exact }) => {
    const what = kind === 'flip' ? 'sign flips' : 'permutations';
    return exact ? `all ${whole(draws)} ${what}` : `${whole(draws)} random ${what}`;
  });
  const seed = nulls.every(({ exact }) => exact) ? '' : ` Seed ${at(nulls, 0).seed}.`;
  const guarded = guard ? `, guarded against unequal spread by ${guard}` : '';
  return `${STATISTICS[plan.design.statistic].test} (${describeSizes(plan)}), from ${classical ?? ''}${guarded}.${seed}`;
}

export function noteTest(answer: Answer): Note[] {
  const { smallestP, nulls, plan } = answer;
  const floor = `The smallest attainable p is ${formatP(smallestP)}`;
  const remedy = nulls.some(({ exact, smallestP: p }) => exact && p >= ALPHA)
    ? 'there are too few samples. Judge by effect sizes instead'
    : 'use more permutations';
  const sizes = plan.groups.map(({ size }) => size);
  const lopsided = Math.min(...sizes) < 8 && Math.max(...sizes) >= 2 * Math.min(...sizes);
  return [
    { topic: 'test', text: describeTest(answer) },
    smallestP < ALPHA
      ? { topic: 'test', text: `${floor}.` }
      : {
          topic: 'test',
          text: `${floor}, so nothing can be significant: ${remedy}.`,
          important: true,
        },
    ...(lopsided
      ? [
          {
            topic: 'test' as const,
            text: 'One group is small and much smaller than another. If it is also the noisier one, false hits can be up to twice as common as the adjusted p says, or more with only two or three samples.',
            important: true,
          },
        ]
      : []),
  ];
}
