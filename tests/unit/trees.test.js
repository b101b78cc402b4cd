import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { clusterProfiles } from '../../frontend/analysis/tree/both.ts';
import { buildTree } from '../../frontend/analysis/tree/build.ts';
import { kinship, nodeOf } from '../../frontend/analysis/tree/groups.ts';
import { describeClustering } from '../../frontend/analysis/tree/methods.ts';
import { newickOf } from '../../frontend/analysis/tree/newick.ts';
import { jaccardMatrix } from '../../frontend/analysis/tree/overlap.ts';
import { leavesOf } from '../../frontend/analysis/tree/tree.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { activity } from '../support/command.js';
import { startWork } from '../support/engine.js';

const { cases, pvclust } = JSON.parse(
  readFileSync(new URL('../fixtures/trees.json', import.meta.url), 'utf8'),
);
const [work, serial, wide] = [startWork(), startWork(1), startWork(3)];

const namesOf = (list) => Array.from(list, (_, j) => `S${String(j).padStart(5, '0')}`);
const rowsOf = (rows) => rows.map((row) => Float64Array.from(row, (x) => x ?? NaN));
const columns = (rows, names = namesOf(rows[0])) => ({
  names,
  values: rowsOf(rows),
  axis: 'columns',
});
const rows = (list, names = namesOf(list)) => ({ names, values: rowsOf(list), axis: 'rows' });
const build = (items, settings, { on = work, seed = 1 } = {}) =>
  buildTree(on, items, { ...DEFAULT_SETTINGS.tree, ...settings }, seed);
const keyOf = (leaves) => leaves.toSorted((a, b) => a - b).join();
const byLeaves = (tree) =>
  Object.fromEntries(tree.nodes.map((node, k) => [keyOf(leavesOf(tree, k)), node]));

/** The leaves of each of hclust's merges. */
function clustersOf(merge) {
  const clusters = [];
  for (const pair of merge) clusters.push(pair.flatMap((x) => (x < 0 ? -x - 1 : clusters[x - 1])));
  return clusters;
}

describe.each(cases)('on $name', ({ values, trees }) => {
  it.each(trees)('matches hclust for $distance and $linkage', async (expected) => {
    const { distance, linkage, merge, height, order } = expected;
    const settings = { distance, linkage, leafOrder: 'merge', support: 'none' };
    const tree = await build(columns(values), settings);
    const above = (k) => height[merge.findIndex((pair) => pair.includes(k + 1))] ?? Infinity;
    const nodes = clustersOf(merge).flatMap((leaves, k) =>
      above(k) - height[k] > 1e-11
        ? [[keyOf(leaves), { height: expect.closeTo(height[k], 10) }]]
        : [],
    );
    expect(tree.order).toEqual(order.map((leaf) => leaf - 1));
    expect(tree.nodes).toHaveLength(nodes.length);
    expect(byLeaves(tree)).toMatchObject(Object.fromEntries(nodes));
  });
});

describe.each(Object.entries(pvclust.fits))('beside pvclust, by %s', (distance, fit) => {
  const [replicates, items] = [4000, columns(pvclust.values)];
  const keys = clustersOf(fit.merge).slice(0, -1).map(keyOf);
  // Both sides are random, with as many replicates: four standard errors of the difference.
  const expectNear = (ours, theirs, error) =>
    expect(Math.abs(ours - theirs)).toBeLessThanOrEqual(4 * Math.SQRT2 * error);

  it('finds the same bootstrap support', async () => {
    const nodes = byLeaves(await build(items, { distance, replicates }));
    keys.forEach((key, k) => {
      const share = fit.raw[k];
      expectNear(nodes[key].support, share, Math.sqrt((share * (1 - share)) / replicates));
    });
  });

  it('finds the same AU values, from the same sample sizes', async () => {
    expect([...(await work.pool.call('multiscaleSizes', 90))]).toEqual(fit.sizes);
    const nodes = byLeaves(await build(items, { distance, replicates, support: 'au' }));
    keys.forEach((key, k) => {
      expectNear(nodes[key].au, fit.au[k], fit.auError[k]);
      expectNear(nodes[key].support, fit.bp[k], fit.bpError[k]);
    });
  });
});

describe.each(cases)('a tree of $name', ({ values }) => {
  const items = columns(values);
  const newick = async (given, options) =>
    newickOf(await build(given, { replicates: 50 }, options), given.names);

  it('does not depend on the order of the rows or columns, nor on which way they lie', async () => {
    const order = items.names.map((_, j) => (7 * j + 3) % items.names.length);
    const names = order.map((j) => items.names[j]);
    const shuffled = values.toReversed().map((row) => order.map((j) => row[j]));
    const turned = order.map((j) => values.map((row) => row[j]));
    const expected = await newick(items);
    expect(await newick(columns(shuffled, names))).toBe(expected);
    expect(await newick(rows(turned, names))).toBe(expected);
  });

  it('depends on the seed and not on the number of workers', async () => {
    const expected = await newick(items, { on: serial });
    expect(await newick(items, { on: wide })).toBe(expected);
    expect(await newick(items, { seed: 2 })).not.toBe(expected);
  });
});

describe('signatures that tie', () => {
  const [same, other] = [Array(12).fill(1), Array(12).fill(-1)];
  const empty = Array(12).fill(0);
  const items = rows([same, empty, same, other, same, empty.with(0, null)], [...'aebdcf']);

  it('are one node, and empty ones are outside the tree', async () => {
    const tree = await build(items, { distance: 'jaccard', leafOrder: 'merge' });
    expect(newickOf(tree, items.names)).toBe('(d:1,(c:0,a:0,b:0)100:1);\n');
    expect(tree.outside).toEqual([1, 5]);
    expect(tree.notes).toMatchObject([{ names: ['e', 'f'] }]);
  });

  it('are alike in the Jaccard matrix, unless they are empty', async () => {
    const matrix = await jaccardMatrix(work, items);
    expect([...matrix[0]]).toEqual([1, 0, 1, 0, 1, 0]);
    expect([...matrix[1]]).toEqual([0, NaN, 0, 0, 0, NaN]);
  });
});

it('tells whether the branches follow a track, and which selections are branches', async () => {
  const tree = await build(rows([[1], [2], [4], [20], [22]]));
  expect(kinship(tree, [...'aaabb'])).toEqual({ share: 1, chance: 8 / 20 });
  expect(kinship(tree, [...'abaab'])).toEqual({ share: 0.5 / 5, chance: 8 / 20 });
  expect(kinship(tree, [...'abcde'])).toBeNull();
  expect(nodeOf(tree, new Set([2, 0, 1])).height).toBe(2.5);
  expect(nodeOf(tree, new Set([1, 2]))).toBeUndefined();
});

describe('awkward input', () => {
  it.each([
    ['no samples', rows([]), ';\n'],
    ['no pathways', columns([], ['a', 'b']), ';\n'],
    ['one leaf', rows([[1], [0]], ['a', 'b']), 'a;\n'],
    ['two leaves', rows([[1], [3]], ['a', 'b']), '(a:2,b:2);\n'],
  ])('gives a tree for %s', async (_, items, expected) => {
    expect(newickOf(await build(items), items.names)).toBe(expected);
  });

  it('keeps names as text in Newick', async () => {
    const items = rows([[1], [3]], ["it's (a):1;", 'b_2 [x],\ny']);
    expect(newickOf(await build(items), items.names)).toBe("('b_2 [x], y':2,'it''s (a):1;':2);\n");
  });

  it('claims no support from a single value', async () => {
    const { nodes, notes } = await build(rows([[1], [2], [9]]));
    expect(nodes.map(({ support }) => support)).toEqual([null, null]);
    expect(notes[0].text).toMatch(/no support: resampling needs at least 3/);
  });

  it('names constant profiles and counts pairs with nothing in common', async () => {
    const list = ['2 2 2 2', '1 3 x x', 'x x 4 1'].map((row) => row.split(' ').map(Number));
    const { notes } = await build(rows(list, [...'abc']), { distance: 'pearson' });
    expect(notes[0]).toMatchObject({ names: ['a'], important: true });
    expect(notes[1].text).toMatch(/^1 pair of pathways had nothing/);
  });

  it('refuses more leaves than its limit, and names it', async () => {
    await expect(build(rows(Array(10_001).fill([2])))).rejects.toThrow(/10,000 leaves.*10,001/);
  });

  it('writes a tree as deep as it has leaves', async () => {
    const items = rows(Array.from({ length: 3000 }, (_, i) => [(i + 1) ** 2]));
    const tree = await build(items, { linkage: 'single' });
    expect(newickOf(tree, items.names).match(/\(/g)).toHaveLength(2999);
    expect(tree.order).toEqual(items.names.map((_, i) => i));
  });

  it('stops when cancelled, and leaves the workers fit for more', async () => {
    const controller = new AbortController();
    const onProgress = ({ step, share }) => /^Resampling/.test(step) && share && controller.abort();
    const [on, items] = [
      { ...work, signal: controller.signal, onProgress },
      columns(pvclust.values),
    ];
    await expect(build(items, { support: 'au' }, { on })).rejects.toThrow(/abort/);
    expect((await build(items)).nodes).toHaveLength(11);
  });
});

it('leaves out support that would take long, says so, and describes what was done', async () => {
  const values = rowsOf(Array.from({ length: 900 }, (_, i) => [i + 1, i % 7, i % 11, i % 13]));
  const profiles = { values, pathways: namesOf(values), samples: [...'abcd'] };
  const tree = { ...DEFAULT_SETTINGS.tree, replicates: 50_000 };
  const { trees, notes } = await clusterProfiles(work, profiles, 'both', { tree, seed: 1 });
  expect(trees.samples.nodes[0].support).toBeGreaterThan(0);
  expect(trees.pathways.nodes[0].support).toBeNull();
  expect(notes.at(-1).text).toMatch(
    /pathway tree has no support, which would take about \d+ minutes/,
  );
  const methods = describeClustering(tree, 1, trees);
  expect(methods).toContain('samples is the share of 50,000 bootstrap replicates of the pathways');
  expect(methods).not.toContain('cluster of pathways');
});

describe('eigenpath activity', () => {
  const file = (name) => fileURLToPath(new URL(`../inputs/${name}`, import.meta.url));
  const run = (folder, ...flags) =>
    activity(
      '--expression',
      file(`${folder}/expression.tsv`),
      '--sets',
      file('clean/sets.gmt'),
      ...flags,
    );

  it('writes trees only when asked, and support unless it is declined', async () => {
    expect((await run('clean')).newick).toBeUndefined();
    expect((await run('clean', '--bootstrap', '0')).newick).not.toMatch(/\)\d/);
    const { newick, nodes } = await run('clean', '--bootstrap', '200');
    const labels = newick.match(/(?<=\))[\d.]+/g).map(Number);
    const shares = nodes.flatMap(({ support }) =>
      support === 'NA' ? [] : Math.round(200 * support) / 2,
    );
    expect(labels).toHaveLength(10);
    expect(labels.sort()).toEqual(shares.sort());
    expect(nodes.at(-1)).toMatchObject({ parent: 'NA', size: 12 });
  });

  it('finds the same tree and support in a shuffled file', async () => {
    const shape = async (folder) => (await run(folder, '--cluster')).newick.replace(/:[^,)]+/g, '');
    expect(await shape('rows-and-columns-shuffled')).toBe(await shape('clean'));
  });
});
