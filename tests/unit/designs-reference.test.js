// Expected values come from tests/fixtures/designs.R.
import { describe, expect, it } from 'vitest';
import { testScores } from '../../frontend/analysis/permutation.ts';
import { pack } from '../../frontend/study/rows.ts';
import { startWork } from '../support/engine.js';
import { designOf } from '../support/simulate.js';
import { fixture, largestDifference } from '../support/studies.js';

const work = startWork();
const { pool } = work;
const { sheet, cases, curves, small, cramer, ...given } = fixture('designs');
const typed = (rows) => rows.map((row) => Float64Array.from(row));
const scores = () => pack(typed(given.scores));
const logs = (values) => Array.from(values, Math.log);

function designFor({ statistic, labels, subjects, adjust }) {
  return {
    ...designOf(statistic, labels, subjects),
    events: Float64Array.from(sheet.event),
    covariates: adjust ? pack(typed(given.covariates)) : undefined,
  };
}

describe.each(cases)('$name', (each) => {
  const { expected } = each;

  it('has the statistic and parametric p of limma, survival or base R', async () => {
    const { statistic, p, pFwer } = await pool.call('testParametric', scores(), designFor(each));
    expect(largestDifference(statistic, expected.statistic)).toBeLessThan(1e-8);
    expect(largestDifference(logs(p), logs(expected.p))).toBeLessThan(1e-8);
    expect(largestDifference(logs(pFwer), logs(expected.holm))).toBeLessThan(1e-8);
  });

  it('has their effect size and interval', async () => {
    const { effect, low, high } = await pool.call('estimateEffects', scores(), designFor(each));
    expect(largestDifference(effect, expected.effect)).toBeLessThan(1e-8);
    // R's noncentral F is good to 1e-9, and a bound is less sensitive than that.
    expect(largestDifference(low, expected.low)).toBeLessThan(1e-7);
    expect(largestDifference(high, expected.high)).toBeLessThan(1e-7);
  });
});

it.each(cases.filter(({ moderated }) => moderated))(
  'moderates $name as limma does',
  async (each) => {
    const { statistic, p } = await pool.call('testModerated', scores(), designFor(each));
    expect(largestDifference(statistic, each.moderated.statistic)).toBeLessThan(1e-8);
    expect(largestDifference(logs(p), logs(each.moderated.p))).toBeLessThan(1e-8);
  },
);

it('draws the Kaplan–Meier curves of survfit', async () => {
  const design = designFor(cases.find(({ name }) => name === 'Cox'));
  const ours = await pool.call('splitSurvival', Float64Array.from(given.scores[3]), design, 2);
  const rounded = (value) =>
    Array.from(typeof value === 'object' && value ? value : [value], (x) =>
      x === null || Number.isNaN(x) ? null : x.toFixed(9),
    );
  expect(ours).toHaveLength(2);
  for (const [i, curve] of curves.entries()) {
    for (const [name, values] of Object.entries(curve))
      expect(rounded(ours[i][name]), name).toEqual(rounded(values));
  }
});

it.each([
  [
    'Freedman and Lane’s',
    small.linear,
    { ...designOf('pooled', small.group), covariates: pack(typed([small.covariate])) },
  ],
  ['Cox’s', small.cox, { ...designOf('cox', small.time), events: Float64Array.from(small.event) }],
])('gives %s exact p as refitting every order does', async (_, expected, design) => {
  const options = { permutations: 10_000, seed: 1, guard: false, signedMaxima: false };
  const { pPerm, pMaxt } = await testScores(work, typed(small.scores), design, options);
  expect(largestDifference(pPerm, expected.raw)).toBeLessThan(1e-12);
  expect(largestDifference(pMaxt, expected.maxT)).toBeLessThan(1e-12);
});

it('measures the tie of batch and group by Cramér’s V', async () => {
  const design = designFor(cases.find(({ name }) => name === 'contrasts'));
  const batch = pack(typed(given.covariates.slice(0, 2)));
  expect((await pool.call('measureConfounding', design, batch)).share).toBeCloseTo(cramer, 10);
});
