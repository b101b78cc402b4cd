import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { assessQuality } from '../../frontend/analysis/quality.ts';
import { startWork } from '../support/engine.js';

const work = startWork();
const fixture = JSON.parse(
  readFileSync(new URL('../fixtures/quality.json', import.meta.url), 'utf8'),
);

function assess(values) {
  const rows = values.map((row) => Float64Array.from(row, (value) => value ?? NaN));
  const columns = Int32Array.from(rows[0].keys());
  const recipe = {
    columns,
    transform: 'none',
    librarySizes: new Float64Array(),
    ranks: false,
    blocks: new Int32Array(),
  };
  return assessQuality(work, { rows, recipe });
}

const near = (values) => values.map((value) => expect.closeTo(value, 7));

it('matches prcomp and quantile, with missing values', async () => {
  const { components, shares, percentiles } = await assess(fixture.values);
  expect([...shares]).toEqual(near(fixture.shares));
  expect(components.map((row) => [...row])).toEqual(fixture.components.map(near));
  expect(percentiles.map((row) => [...row])).toEqual(fixture.percentiles.map(near));
});

it('gives zeros for the components that two samples cannot have', async () => {
  const { components, shares } = await assess([
    [1, 7],
    [2, 10],
  ]);
  expect([...shares]).toEqual(near([1, 0, 0, 0]));
  expect([...components[0]].map(Math.abs)).toEqual(near([5, 5]));
  expect([...components[1]]).toEqual([0, 0]);
});
