// Prints the figures in docs/validation.md. Each study has 100 sets.
import { afterAll, describe, expect, it } from 'vitest';
import { startWork } from '../support/engine.js';
import {
  covariate,
  groups,
  margin,
  NULL_DESIGNS,
  pairs,
  rejectionRate,
} from '../support/simulate.js';

const { pool } = startWork(1);
const RUNS = 4000;
const table = {};
afterAll(() => console.table(table));

async function measure(name, scenario, runs = RUNS) {
  const rates = await rejectionRate(pool, scenario, runs);
  const percent = (rate) => `${(100 * rate).toFixed(1)}%`;
  table[name] = { p_stepdown: percent(rates.plain), p_fwer: percent(rates.guarded) };
  return rates;
}

describe.each([0, 0.5])('with equal spread and sets correlated at %d', (correlation) => {
  it.each(Object.entries(NULL_DESIGNS))('the error is one in twenty: %s', async (name, design) => {
    const { guarded, plain } = await measure(`Error, r = ${correlation}: ${name}`, {
      design,
      correlation,
    });
    expect(Math.abs(plain - 0.05)).toBeLessThan(margin(0.05, RUNS));
    expect(guarded).toBeLessThanOrEqual(plain);
  });
});

// The guard's constants were fitted on other random numbers than these.
describe('with the first group’s deviation doubled', () => {
  it.each([
    ['Welch, 5 and 20', 0.05, groups('welch', 5, 20)],
    ['Welch, 8 and 24', 0.03, groups('welch', 8, 24)],
    ['Welch, 12 and 12', 0.05, groups('welch', 12, 12)],
    ['Welch, 20 and 5', 0.05, groups('welch', 20, 5)],
    ['Welch, 3 and 30', 0.05, groups('welch', 3, 30)],
    ['Pooled, 8 and 24', 0.03, groups('pooled', 8, 24)],
    ['ANOVA, 6, 12 and 12', 0.05, groups('anova', 6, 12, 12)],
    ['Pearson, 21', 0.05, covariate('pearson', 21)],
    ['Spearman, 21', 0.05, covariate('spearman', 21)],
    ['12 pairs', 0.05, pairs(12)],
  ])('%s stays within %d', async (name, most, design) => {
    const { guarded } = await measure(`Error, noisier: ${name}`, { design, spread: 2 });
    expect(guarded).toBeLessThanOrEqual(most);
  });

  // A stated limit: three samples have too few sign patterns for the guard to reach 5%.
  it.each([
    ['Welch, 3 and 30, four times', groups('welch', 3, 30), 4],
    ['Pooled, 3 and 30', groups('pooled', 3, 30), 2],
  ])('the guard only reduces the error of %s', async (name, design, spread) => {
    const { guarded } = await measure(`Error, noisier: ${name}`, { design, spread }, 2000);
    expect(guarded).toBeLessThan(0.12);
  });

  it.each([
    ['Welch, 5 and 20', 0.05, groups('welch', 5, 20)],
    ['Welch, 8 and 24', 0.03, groups('welch', 8, 24)],
    ['Welch, 12 and 12', 0.05, groups('welch', 12, 12)],
    ['12 pairs', 0.05, pairs(12)],
  ])('%s stays within %d when scored from genes', async (name, most, design) => {
    const scenario = { design, spread: 2, genes: 5 };
    const { guarded } = await measure(`Error, noisier genes: ${name}`, scenario, 1000);
    expect(guarded).toBeLessThan(most + margin(most, 1000));
  });
});

describe('with one set shifted by two deviations', () => {
  it.each([
    ['Welch, 12 and 12', groups('welch', 12, 12)],
    ['Welch, 8 and 24', groups('welch', 8, 24)],
    ['Welch, 5 and 20', groups('welch', 5, 20)],
    ['Welch, 3 and 30', groups('welch', 3, 30)],
    ['Pooled, 8 and 24', groups('pooled', 8, 24)],
    ['Pooled, 3 and 30', groups('pooled', 3, 30)],
    ['ANOVA, 6, 12 and 12', groups('anova', 6, 12, 12)],
    ['Pearson, 21', covariate('pearson', 21)],
    ['Spearman, 21', covariate('spearman', 21)],
  ])('the guard keeps most of the power: %s', async (name, design) => {
    const { guarded, plain } = await measure(`Power: ${name}`, { design, shift: 2 }, 1000);
    expect(guarded).toBeGreaterThan(plain / 2);
  });
});

it.each([
  ['Welch, 8 and 24', groups('welch', 8, 24)],
  ['Welch, 5 and 20', groups('welch', 5, 20)],
])('a shift of four deviations in the noisier group is still found: %s', async (name, design) => {
  const scenario = { design, spread: 2, shift: 4 };
  const { guarded } = await measure(`Power, noisier: ${name}`, scenario, 1000);
  expect(guarded).toBeGreaterThan(0.1);
});
