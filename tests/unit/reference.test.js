// The shipped module against R. tests/fixtures/reference.R makes the expected values.
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { testScores } from '../../frontend/analysis/permutation.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { pack } from '../../frontend/study/rows.ts';
import { activity } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { designOf } from '../support/simulate.js';
import { compare, fixture, largestDifference, readStudy } from '../support/studies.js';

const work = startWork();
const settings = { ...DEFAULT_SETTINGS, ids: 'literal' };
const typed = (rows) => rows.map((row) => Float64Array.from(row));

describe('scores match GSVA’s PLAGE up to sign', () => {
  const sets = fixture('plage').sets.map((set) => ({
    ...set,
    genes: set.values.length,
    samples: set.scores.length,
  }));
  it.each(sets)(
    '$genes by $samples, singular values in ratio $ratio',
    async ({ values, scores, ratio, explained }) => {
      const sources = await readStudy(work, { values, sets: [[...values.keys()]] });
      const result = await new Analyser().run(work, sources, { ...settings, scale: 'as-is' });
      const ours = result.activity.scores[0];
      const errors = [1, -1].map((sign) =>
        largestDifference(
          ours,
          scores.map((x) => sign * x),
        ),
      );
      expect(Math.min(...errors)).toBeLessThan(1e-8);
      expect(result.activity.varianceExplained[0]).toBeCloseTo(explained, 10);
      expect(result.activity.unstable[0]).toBe(Number(ratio > 0.9));
    },
  );
});

describe('statistics and exact p-values match R and multtest', () => {
  it.each(fixture('tests').cases)('$statistic', async (expected) => {
    const design = designOf(expected.statistic, expected.labels, expected.subjects);
    const options = { permutations: 10_000, seed: 1, guard: false, signedMaxima: false };
    const result = await testScores(work, typed(expected.scores), design, options);
    expect(result.nulls[0].exact).toBe(true);
    expect(largestDifference(result.statistic, expected.value)).toBeLessThan(1e-10);
    expect(largestDifference(result.pPerm, expected.raw)).toBeLessThan(1e-12);
    expect(largestDifference(result.pStepdown, expected.stepDown)).toBeLessThan(1e-12);
    expect(largestDifference(result.q, expected.q)).toBeLessThan(1e-12);
  });
});

describe('filterByExpr, TMM and log-CPM match edgeR', () => {
  it.each(fixture('counts').cases)(
    '$name',
    async ({ counts, group, keep, librarySizes, logCpm }) => {
      const sources = await readStudy(work, {
        values: counts,
        sheet: { group },
        sets: [[...counts.keys()]],
      });
      const { scaling, genes } = await new Analyser().prepare(work, sources, {
        ...settings,
        scale: 'counts',
        question: compare('group', 'a', 'b'),
      });
      expect([...scaling.expressed]).toEqual(keep);
      const ratios = scaling.recipe.librarySizes.map((size, j) => size / librarySizes[j]);
      expect(
        largestDifference(
          ratios,
          group.map(() => 1),
        ),
      ).toBeLessThan(1e-9);
      const rows = counts.filter((_, i) => keep[i]).slice(0, logCpm.length);
      const { values } = await work.pool.call('transformRows', pack(typed(rows)), genes.recipe);
      expect(largestDifference(values, logCpm.flat())).toBeLessThan(1e-9);
    },
  );
});

it('gives the clean case’s exact p-values, out of 924 labellings', async () => {
  const file = (name) => fileURLToPath(new URL(`../inputs/clean/${name}`, import.meta.url));
  const { tests } = await activity(
    ...['--expression', file('expression.tsv'), '--samples', file('samples.tsv')],
    ...['--sets', file('sets.gmt'), '--compare', 'group:treated:control'],
  );
  const rounded = (value, digits) => Number(value.toFixed(digits));
  expect(
    tests.map((row) => [
      row.set,
      rounded(row.statistic, 3),
      rounded(924 * row.p_perm, 9),
      rounded(924 * row.p_maxt, 9),
    ]),
  ).toEqual([
    ['INTERFERON_RESPONSE', 11.151, 2, 2],
    ['CELL_DIVISION', -5.829, 2, 4],
    ['ANTIGEN_PRESENTATION', 0.496, 582, 920],
    ['RESPIRATORY_CHAIN', 0.126, 826, 924],
    ['EXTRACELLULAR_MATRIX', 0.08, 868, 924],
    ['GLYCOLYSIS', -0.026, 908, 924],
  ]);
});
