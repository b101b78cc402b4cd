// The two studies of Tomfohr, Lu and Kepler (2005). Expected values are from an independent
// computation in NumPy.
import { describe, expect, it } from 'vitest';
import { activity } from '../support/command.js';
import { publicData } from '../support/public-data.js';
import { margin } from '../support/simulate.js';

async function analyse(...args) {
  const sets = publicData('genesets/msigdb_c2_2005_symbols.gmt');
  const { status, stderr, tests } = await activity(...args, '--sets', sets, '--ids', 'literal');
  expect(status, stderr).toBe(0);
  console.table(tests.slice(0, 5), ['set', 'statistic', 'direction', 'p_maxt', 'p_fwer']);
  return { tests, named: (start) => tests.find(({ set }) => set.startsWith(start)) };
}

const smoking = (...args) =>
  analyse(
    ...['--expression', publicData('smoking/GSE994_series_matrix.txt.gz')],
    ...['--samples', publicData('smoking/GSE994_samples.tsv')],
    ...['--annotation', publicData('genesets/HG_U133A.chip.gz')],
    ...['--compare', 'smoking:current:never', ...args],
  );

describe('current against never smokers', () => {
  it('finds the paper’s pathways in the values as they are', async () => {
    const { tests, named } = await smoking('--scale', 'as-is');
    expect(tests).toHaveLength(519);
    expect(tests.filter((row) => row.p_maxt < 0.05)).toHaveLength(14);
    for (const [name, t, p] of [
      ['MAP00480_Glutathione', 8.59128, 0.0001],
      ['MAP00512_O_Glycans', 6.191188, 0.0001],
      ['MAP00361_gamma_Hexachlorocyclohexane', -5.133443, 0.001],
      ['egfr_smrtePathway', -4.930118, 0.002],
      ['MAP00590_Prostaglandin', -0.730213, 1],
    ]) {
      expect(named(name).statistic, name).toBeCloseTo(t, 6);
      // Both p-values are estimates from 10,000 permutations.
      expect(Math.abs(named(name).p_maxt - p), name).toBeLessThanOrEqual(margin(p, 10_000 / 2));
    }
  });

  it('takes logs by default, where two hold and hexachlorocyclohexane is mixed', async () => {
    const { named } = await smoking();
    for (const [name, t] of [
      ['MAP00480_Glutathione', 7.537166],
      ['MAP00512_O_Glycans', 4.8613],
    ]) {
      expect(named(name).statistic, name).toBeCloseTo(t, 6);
      expect(named(name).direction, name).toBe('up');
      expect(named(name).p_fwer, name).toBeLessThan(0.05);
    }
    const mixed = named('MAP00361_gamma_Hexachlorocyclohexane');
    expect(mixed.statistic).toBeCloseTo(3.08, 2);
    expect(mixed.direction).toBe('mixed');
    expect(mixed.p_maxt).toBeGreaterThan(0.05);
  });
});

it('finds no pathway that differs in diabetes, as in the paper', async () => {
  const { tests } = await analyse(
    ...['--expression', publicData('diabetes/Diabetes_collapsed_symbols.gct.gz')],
    ...['--samples', publicData('diabetes/Diabetes.cls'), '--compare', 'class:DMT:NGT'],
  );
  const smallest = Math.min(...tests.map((row) => row.p_maxt));
  expect(Math.abs(smallest - 0.16)).toBeLessThan(0.005 + margin(0.16, 10_000 / 2));
});
