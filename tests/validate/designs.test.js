// Prints the table of designs in docs/validation.md. Each study has 100 sets of three correlated
// genes, which are scored by PLAGE and tested as the page would.
import { afterAll, describe, expect, it } from 'vitest';
import { startWork } from '../support/engine.js';
import {
  adjusted,
  covariate,
  followUp,
  groups,
  margin,
  pairs,
  rejectionRate,
  tabledGaussians,
  wholeSubjects,
} from '../support/simulate.js';

const { pool } = startWork(1);
const RUNS = 2000;
const GENES = { genes: 3, correlation: 0.1, coherence: 0.3, source: tabledGaussians };
const table = {};
afterAll(() => console.table(table));

async function measure(name, column, scenario, runs = RUNS) {
  const { guarded } = await rejectionRate(pool, { ...GENES, ...scenario }, runs);
  table[name] = { ...table[name], [column]: `${(100 * guarded).toFixed(1)}%` };
  return guarded;
}

/** Three in four of the first `count` samples are in the batch, and one in four of the others. */
const batch = (count) => (j) => Number((j % 4 === 0) !== j < count);
const age = (j) => ((7 * j) % 11) / 5;
const fiveBatches = [1, 2, 3, 4].map((each) => (j) => Number(j % 5 === each));

const DESIGNS = {
  'Two groups, 12 and 12, batch': { design: adjusted(groups('pooled', 12, 12), batch(12)) },
  'Two groups, 8 and 24, batch and age': {
    design: adjusted(groups('pooled', 8, 24), batch(8), age),
  },
  'Two groups, 10 and 10, five batches': {
    design: adjusted(groups('pooled', 10, 10), ...fiveBatches),
  },
  'ANOVA, 6, 12 and 12, batch': { design: adjusted(groups('anova', 6, 12, 12), batch(6)) },
  'Contrasts, 6, 12 and 12': { design: groups('contrasts', 6, 12, 12) },
  'Contrasts, 8, 8 and 8, batch': { design: adjusted(groups('contrasts', 8, 8, 8), batch(8)) },
  'Pearson, 24, batch': { design: adjusted(covariate('pearson', 24), batch(8)) },
  'Spearman, 24, batch': { design: adjusted(covariate('spearman', 24), batch(8)) },
  '12 pairs, batch': { design: adjusted(pairs(12), (j) => Number(j % 5 < (j < 12 ? 3 : 1))) },
  'Whole subjects, 6 and 6, batch': { design: adjusted(wholeSubjects(6), batch(13)) },
  'Survival, 30': { design: followUp(30) },
  'Survival, 30, batch': { design: adjusted(followUp(30), batch(15)) },
  'Parametric, 3 and 3': { design: groups('welch', 3, 3), test: 'testParametric' },
  'Parametric, 3 pairs': { design: pairs(3), test: 'testParametric' },
};

describe.each(Object.entries(DESIGNS))('%s', (name, scenario) => {
  it('holds the family-wise error with unequal spread', async () => {
    const error = await measure(name, 'error', { ...scenario, spread: 2 });
    expect(error).toBeLessThan(0.05 + margin(0.05, RUNS));
  });

  it('finds a shifted set', async () => {
    // By chance it would be found once in 2,000 studies.
    expect(await measure(name, 'power', { ...scenario, shift: 2 }, 300)).toBeGreaterThan(0.003);
  });
});

it('two like groups stay alike in the contrasts when a third is far away', async () => {
  const scenario = { design: groups('contrasts', 8, 8, 8), apart: 3, spread: 2 };
  const error = await measure('Contrasts, 8, 8 and 8, third apart', 'error', scenario);
  expect(error).toBeLessThan(0.05 + margin(0.05, RUNS));
});

it('the batch gives false hits if it is ignored', async () => {
  const scenario = { ...DESIGNS['Two groups, 12 and 12, batch'], ignore: true };
  expect(await measure('The first, batch ignored', 'error', scenario, 300)).toBeGreaterThan(0.3);
});
