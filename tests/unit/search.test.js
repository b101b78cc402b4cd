import { describe, expect, it } from 'vitest';
import { libraryOf, mergeLibraries, unpack } from '../../frontend/analysis/library/library.ts';
import { agreementIn, searchNotes } from '../../frontend/analysis/library/matches.ts';
import { Searcher } from '../../frontend/analysis/library/search.ts';
import { DEFAULT_SEARCH, MEASURES } from '../../frontend/settings/search.ts';
import { Pool } from '../../wasm/pool.ts';
import { host, startWork } from '../support/engine.js';
import { nestedSets, onlyOn, treated } from '../support/libraries.js';
import { gaussians, times } from '../support/simulate.js';

const work = startWork(1);
const sets = nestedSets(120);
const OPTIONS = { ...DEFAULT_SEARCH, seed: 1 };
const make = (signatures, over = sets) => libraryOf(work, { sets: over, signatures });
const names = (matches) => matches.map(({ entry }) => entry.sample);
const said = (found) => searchNotes(found).map(({ text }) => text);

async function search(library, from, options = {}, on = work) {
  const searcher = new Searcher(library);
  const query = { from, entry: from.entries[0] };
  return searcher.search(on, query, { ...OPTIONS, ...options }).finally(() => searcher.close());
}

const sum = (values) => values.reduce((a, b) => a + b, 0);

function pearson(pairs) {
  const [x, y] = [0, 1].map((side) => {
    const mean = sum(pairs.map((pair) => pair[side])) / pairs.length;
    return pairs.map((pair) => pair[side] - mean);
  });
  return sum(x.map((a, i) => a * y[i])) / Math.hypot(...x) / Math.hypot(...y);
}

const SLOW = {
  fingerprint: ['fingerprint', pearson],
  pef: ['pef', pearson],
  jaccard: [
    'sbef',
    (pairs) =>
      pairs.filter(([a, b]) => a && a === b).length / pairs.filter(([a, b]) => a || b).length,
  ],
  euclidean: [
    'sbef',
    (pairs, size) =>
      1 / (1 + Math.hypot(...pairs.map(([a, b]) => a - b)) * Math.sqrt(size / pairs.length)),
  ],
};

it.each(Object.keys(SLOW))('computes %s over the pathways that both have', async (measure) => {
  const library = await make(
    times(30, (i) => onlyOn(treated(sets, (i % 5) - 2 || 3, i), (j) => (j + i) % 9 > 0)),
  );
  const [layer, slow] = SLOW[measure];
  const rows = unpack(library).signatures.map((signature) => [...signature[layer]]);
  const size = rows[0].filter(Number.isFinite).length;
  const { similar, opposite } = await search(library, library, { measure });
  expect(Math.min(similar.length, opposite.length)).toBeGreaterThan(4);
  for (const [sign, matches] of [
    [1, similar],
    [-1, opposite],
  ]) {
    const found = matches.map(({ similarity }) => sign * similarity);
    expect(found).toEqual(found.toSorted((a, b) => b - a));
    for (const { entry, similarity, shared } of matches) {
      const pairs = rows[library.entries.indexOf(entry)]
        .map((value, j) => [sign * rows[0][j], value])
        .filter((pair) => pair.every(Number.isFinite));
      expect(shared).toBe(pairs.length);
      expect(similarity).toBeCloseTo(sign * slow(pairs, size), 3);
    }
  }
});

describe('a library of five', async () => {
  const library = await make([1, 2, 3, 4, -1].map((treatment, i) => treated(sets, treatment, i)));
  const query = await make([treated(sets, 1, 50)]);

  it.each(MEASURES)('gives the same treatment and its reverse by %s', async (measure) => {
    const { similar, opposite, compared } = await search(library, query, { measure });
    expect([names(similar)[0], names(opposite)[0], compared]).toEqual(['s0', 's4', 5]);
    expect(Math.max(similar[0].pAdjusted, opposite[0].pAdjusted)).toBeLessThan(0.001);
    expect(similar[0].z).toBeNaN();
  });

  it('is not learnt from, and says so', async () => {
    const best = async (measure) =>
      (await search(library, query, { measure })).similar[0].similarity;
    const [plain, pef] = [await best('fingerprint'), await best('pef')];
    expect(await best('balanced')).toBe(plain);
    expect(await best('combined')).toBeCloseTo(0.75 * plain + 0.25 * pef, 3);
    expect(said(await search(library, query))).toEqual([
      expect.stringContaining('without balancing'),
    ]);
  });

  it('names the pathways that agree and disagree, strongest first', async () => {
    const found = await search(library, query);
    const [ours, theirs] = [treated(sets, 1, 50), treated(sets, -1, 4)].map((s) => s.fingerprint);
    const moved = [...sets.keys()].filter((i) => Math.min(ours[i] ** 2, theirs[i] ** 2) >= 4);
    const expected = moved
      .filter((i) => ours[i] * theirs[i] < 0)
      .sort((a, b) => ours[a] * theirs[a] - ours[b] * theirs[b]);
    const { agree, disagree } = agreementIn(found)(found.opposite[0]);
    expect([agree.length, disagree.length]).toEqual([
      moved.length - expected.length,
      expected.length,
    ]);
    expect(disagree[0].pathway.name).toBe(sets[expected[0]].name);
    expect(disagree[0].query).toBeCloseTo(ours[expected[0]], 1);
  });
});

it('sees past a programme that every signature has, where plain correlation does not', async () => {
  const stressed = (treatment, seed) => {
    const signature = treated(sets, treatment, seed);
    const [stress, dose] = [
      treated(sets, 77, 77).fingerprint,
      8 * Math.abs(gaussians(seed + 500)()),
    ];
    return { ...signature, fingerprint: signature.fingerprint.map((z, i) => z + dose * stress[i]) };
  };
  const library = await make(times(60, (i) => stressed(1 + (i % 30), i)));
  const searcher = new Searcher(library);
  const right = { balanced: 0, fingerprint: 0 };
  for (const measure of Object.keys(right)) {
    for (const entry of library.entries) {
      const options = { ...OPTIONS, measure, top: 1 };
      const { similar } = await searcher.search(work, { from: library, entry }, options);
      right[measure] += similar[0].entry.condition === entry.condition;
    }
  }
  expect(60 - right.balanced).toBeLessThan((60 - right.fingerprint) / 3);
});

it('calls no signature opposite that mostly agrees with the query', async () => {
  const common = treated(sets, 77, 77).fingerprint;
  const library = await make(
    times(40, (i) => {
      const signature = treated(sets, 1 + i, i);
      const dose = i === 39 ? -3 : 3;
      return {
        ...signature,
        fingerprint: signature.fingerprint.map((z, j) => z + dose * common[j]),
      };
    }),
  );
  const { similar, opposite } = await search(library, library);
  expect(names(opposite).filter((name) => name !== 's39')).toEqual([]);
  expect(names(similar)).not.toContain('s39');
  expect(similar.length).toBeGreaterThan(10);
});

it.each(MEASURES)('never matches two empty signatures by %s', async (measure) => {
  const none = new Float64Array(sets.length);
  const quiet = (sample) => ({ ...treated(sets, 1, 1), sample, sbef: none });
  const flat = { ...quiet('flat'), pef: none, fingerprint: none };
  const found = await search(await make([quiet('twin'), flat]), await make([quiet('q')]), {
    measure,
  });
  expect([found.similar, found.opposite, found.compared]).toEqual([[], [], 0]);
  expect(said(found).join()).toMatch(/query is an empty signature.*2 signatures not compared/);
});

describe('different gene sets', () => {
  it('are compared on what they share, and the result says so', async () => {
    const newer = sets
      .slice(0, 40)
      .map((set) => ({ ...set, collection: 'newer', genes: set.genes.slice(1) }));
    const { library } = await mergeLibraries(work, [
      await make(times(25, (i) => treated(sets, 2 + i, i))),
      await make([treated(newer, 1, 30, { study: 'Other', organism: 'mouse' })], newer),
    ]);
    const found = await search(library, await make([treated(sets, 1, 50)]));
    expect(found.similar[0]).toMatchObject({ entry: { sample: 's30' }, shared: 40 });
    expect(searchNotes(found)).toMatchObject([
      { text: expect.stringContaining('40 of the query’s 120'), names: ['Other'], important: true },
      { text: expect.stringContaining('mouse'), important: true },
    ]);
  });

  it('are not compared for having the same names alone', async () => {
    const others = sets.map((set) => ({ ...set, genes: set.genes.map((gene) => `Y${gene}`) }));
    const signatures = [treated(sets, 1, 1)];
    const found = await search(await make(signatures, others), await make(signatures));
    expect(found.compared).toBe(0);
    expect(said(found)).toEqual([expect.stringContaining('fewer than 10 pathways')]);
  });

  it('give no match on a handful of pathways', async () => {
    const few = onlyOn(treated(sets, 1, 1), (i) => i < 9);
    const library = await make([few, treated(sets, 1, 2)]);
    const found = await search(library, await make([treated(sets, 1, 3)]));
    expect([names(found.similar), found.skipped.unshared.length]).toEqual([['s2'], 1]);
  });
});

it('leaves out the query, or its study, when asked', async () => {
  const library = await make(times(3, (i) => treated(sets, 1, i, { study: i < 2 ? 'A' : 'B' })));
  const left = async (exclude) => names((await search(library, library, { exclude })).similar);
  expect((await left('none'))[0]).toBe('s0');
  expect((await left('self')).sort()).toEqual(['s1', 's2']);
  expect(await left('study')).toEqual(['s2']);
});

it.each(['balanced', 'fingerprint'])('has calibrated p-values for %s', async (measure) => {
  const library = await make(times(30, (i) => treated(sets, 1 + i, i)));
  const called = { sbef: new Float64Array(sets.length).fill(1) };
  const from = await make(times(150, (i) => treated(sets, 0, 100 + i, called)));
  const searcher = new Searcher(library);
  const matches = [];
  for (const entry of from.entries) {
    const found = await searcher.search(work, { from, entry }, { ...OPTIONS, measure });
    matches.push(...found.similar, ...found.opposite);
  }
  const share = (test) => matches.filter(test).length / (150 * 30);
  expect(share(({ p }) => p < 0.05)).toBeGreaterThan(0.03);
  expect(share(({ p }) => p < 0.05)).toBeLessThan(0.07);
  expect(share((each) => each.p < 0.05 !== Math.abs(each.correlation) > each.chance)).toBe(0);
  // Were the 120 pathways independent, 5% of correlations would exceed 0.18.
  expect(share(({ similarity }) => Math.abs(similarity) > 0.18)).toBeGreaterThan(3 * 0.05);
});

describe('a library that takes several workers', async () => {
  const wide = nestedSets(700);
  const kinds = times(40, (i) => onlyOn(treated(wide, 1 + i, i), (j) => j % 50 !== i));
  const noise = gaussians(3);
  const library = await make(
    times(3000, (i) => ({
      ...kinds[i % 40],
      sample: `s${i}`,
      fingerprint: kinds[i % 40].fingerprint.map((z) => z + noise()),
    })),
    wide,
  );
  const query = { from: library, entry: library.entries[0] };
  const expected = await search(library, library);

  it('gives the same result as one worker, also after a cancel and a lost worker', async () => {
    const threads = [];
    const spawn = (onDeath) => threads[threads.push(host.spawn(onDeath)) - 1];
    const pool = new Pool({ ...host, spawn }, 2);
    const searcher = new Searcher(library);
    const again = async () => {
      const { similar, opposite } = await searcher.search({ pool }, query, OPTIONS);
      expect([similar, opposite]).toEqual([expected.similar, expected.opposite]);
    };
    try {
      const stop = new AbortController();
      const onProgress = ({ share }) => share > 0 && share < 1 && stop.abort();
      const cancelled = searcher.search({ pool, signal: stop.signal, onProgress }, query, OPTIONS);
      await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
      await again();
      const started = threads.length;
      await again();
      expect(threads).toHaveLength(started);
      threads.at(-1).terminate();
      await again();
      expect(threads).toHaveLength(started + 1);
    } finally {
      pool.close();
    }
  });
});
