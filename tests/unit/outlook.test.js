import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { findMetapathways } from '../../frontend/analysis/outlook/metapathways.ts';
import { withThemes } from '../../frontend/analysis/themes.ts';
import { fold } from '../../frontend/views/results/folding.ts';
import { startWork } from '../support/engine.js';
import { modelFixture, useFolder } from '../support/models.js';
import { times } from '../support/simulate.js';
import { largestDifference } from '../support/studies.js';

const work = startWork();
const { run } = useFolder();
const expected = JSON.parse(readFileSync(modelFixture('expected.json'), 'utf8'));
const inputs = ['--expression', modelFixture('cohort.tsv'), '--sets', modelFixture('sets.gmt')];

describe('eigenpath metagenes', () => {
  let out;
  beforeAll(async () => {
    out = await run('metagenes', ...inputs, '--workers', '2');
  });
  const near = (actual, wanted) => expect(largestDifference(actual, wanted)).toBeLessThan(1e-8);

  it('gives the metagenes of R’s full svd', () => {
    for (const [set, triples] of Object.entries(expected.metagenes)) {
      const rows = out.metagenes.filter((row) => row.set === set);
      const genes = out['metagene-weights'].filter((row) => row.set === set);
      for (const [k, { scores, weights, share }] of triples.entries()) {
        near(Object.values(rows[k]).slice(4), scores);
        near([rows[k].variance_explained], [share]);
        near(
          genes.map((gene) => gene[`weight_${k + 1}`]),
          weights,
        );
      }
    }
  });

  it('gives the metapathways of R’s svd and cor, and no more than there are', () => {
    expect(out.metapathways).toHaveLength(3);
    for (const [k, { scores, weights, share, correlations }] of expected.metapathways.entries()) {
      near(Object.values(out.metapathways[k]).slice(3), scores);
      near([out.metapathways[k].variance_explained], [share]);
      near(
        out.loadings.map((row) => row[`weight_${k + 1}`]),
        weights,
      );
      near(
        out.loadings.map((row) => row[`r_${k + 1}`]),
        correlations,
      );
    }
  });

  it('gives the same with one worker, and NA past a set’s rank', async () => {
    const { metagenes } = await run('metagenes', ...inputs, '--workers', '1', '--metagenes', '7');
    expect(metagenes.filter(({ metagene }) => metagene <= 3)).toEqual(out.metagenes);
    expect(metagenes[5]['Ward7-01']).toBeTypeOf('number');
    expect(metagenes[6]).toMatchObject({ set: 'SMALL', variance_explained: 0, 'Ward7-01': 'NA' });
  });
});

it('finds metapathways whatever the units of the scores', async () => {
  const rows = Object.values(expected.metagenes).map(([{ scores }], set) =>
    Float64Array.from(scores, (score) => 10 ** set * score + 7),
  );
  const [first] = await findMetapathways(work, rows);
  expect(largestDifference(first.scores, expected.metapathways[0].scores)).toBeLessThan(1e-8);
});

describe('themes', () => {
  it('keep hits from non-hits, and one direction from another', async () => {
    const sets = times(5, (set) => ({ members: Int32Array.from(times(10, (i) => set + i)) }));
    const findings = [
      [3, 0.001, 'up'],
      [0, 0.002, 'down'],
      [1, 0.01, 'up'],
      [2, 0.2, 'up'],
      [4, 0.9, 'up'],
    ].map(([set, pFwer, direction]) => ({ set, pFwer, direction, highest: null }));
    const themed = await withThemes(work, { sets, genes: { names: Array(14) } }, findings);
    expect(themed.map(({ theme }) => theme)).toEqual([3, 0, 3, 2, 2]);
  });

  it('fold under the leader in any order, or under the first row that a search leaves', () => {
    const lines = (sets, open = []) =>
      fold(
        sets.map((set) => ({ set })),
        ({ set }) => set % 2,
        new Set(open),
      ).map(({ row, under }) => [row.set, under]);
    expect(lines([4, 3, 1, 2, 0])).toEqual([
      [1, 1],
      [0, 2],
    ]);
    expect(lines([4, 3, 2], [0])).toEqual([
      [4, 1],
      [2, undefined],
      [3, 0],
    ]);
  });
});
