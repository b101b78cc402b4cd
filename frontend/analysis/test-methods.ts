// The methods paragraph of a test.
import { at } from '../collections.ts';
import { counted, quoted, whole } from '../messages.ts';
import type { Plan } from './design.ts';
import type { Answer } from './findings.ts';
import { describeCovariates, describeSizes, nameTest } from './wording.ts';

const G = 'Hedges’ g, with 95% intervals from the noncentral t distribution (Steiger 2004)';
const EFFECTS = {
  welch: G,
  pooled: G,
  contrasts: G,
  paired:
    'mean differences over their standard deviation, with 95% intervals from the noncentral t distribution (Steiger 2004)',
  anova: 'η², with 95% intervals from the noncentral F distribution (Steiger 2004)',
  pearson: 'correlations, with 95% intervals from Fisher’s transformation',
  spearman: 'rank correlations, with 95% intervals after Bonett and Wright (2000)',
  cox: 'hazard ratios for one standard deviation of the score, with 95% Wald intervals (Cox 1972; Breslow’s method for ties)',
};

function describeAim({ question, column, groups }: Plan): string {
  const name = quoted(column.name);
  if (question.kind === 'compare')
    return `compared between ${groups.map(({ label }) => quoted(label)).join(' and ')} of ${name}`;
  if (question.kind === 'anova') return `compared across the groups of ${name}`;
  return question.kind === 'correlate'
    ? `correlated with ${name}`
    : `related to the time in ${name}`;
}

function describeSignificance({ plan, nulls }: Answer): string[] {
  if (plan.inference !== 'permutation') {
    const source = plan.inference === 'moderated' ? ' with moderated variances (Smyth 2004)' : '';
    return [
      `Two-sided parametric p-values${source} were adjusted for family-wise error by the method of Holm (1979).`,
    ];
  }
  const { null: kind, draws, exact, seed } = at(nulls, 0);
  const what = kind === 'flip' ? 'sign flips of the pairs’ differences' : 'permutations';
  const drawn = exact
    ? `all ${whole(draws)} ${what}`
    : `${whole(draws)} random ${what} (seed ${seed})`;
  return [
    `Two-sided p-values came from ${drawn}${plan.design.covariates ? ', applied to the residuals on the covariates (Freedman and Lane 1983)' : ''}, and were adjusted for family-wise error by step-down max-T (Westfall and Young 1993).`,
    nulls.length > 1
      ? 'To guard against unequal spread, each was the larger of that value and one from flipping the signs of the centred scores.'
      : '',
  ];
}

export function describeTestMethods(answer: Answer): string {
  const { plan, findings, contrasts, correlations } = answer;
  const { design, units, correlateBy } = plan;
  const covariates = describeCovariates(plan);
  const tested = design.subjects.filter((subject) => subject >= 0).length;
  return [
    `The scores of ${counted(findings.length, 'gene set')} were ${describeAim(plan)} (${nameTest(plan)}; ${describeSizes(plan)})${covariates && `, adjusting for ${covariates}`}.`,
    design.statistic !== 'paired' &&
      tested > units &&
      'A subject with several samples was represented by the mean of their scores.',
    ...describeSignificance(answer),
    'False discovery rates follow Benjamini and Hochberg (1995).',
    contrasts &&
      `Every two groups were then compared by t statistics with the variance pooled over all groups, and all ${whole(contrasts.length)} contrasts were adjusted as one family.`,
    correlations &&
      correlateBy &&
      `Correlations were also estimated within each group of ${quoted(correlateBy.name)}.`,
    `Effect sizes are ${EFFECTS[design.statistic]}; the intervals are not adjusted for multiple testing.`,
  ]
    .filter(Boolean)
    .join(' ');
}
