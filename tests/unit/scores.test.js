// Combined z, ssGSEA, GSVA and singscore. tests/fixtures/scores.R makes the expected values.
import { describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { listGenes } from '../../frontend/analysis/pathway.ts';
import { describeScoring } from '../../frontend/analysis/score/wording.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSource } from '../../frontend/study/read/formats.ts';
import { fileOf, startWork } from '../support/engine.js';
import { times } from '../support/simulate.js';
import { compare, fixture, largestDifference, noiseStudy, readStudy } from '../support/studies.js';

const work = startWork();
const serial = startWork(1);
const OTHERS = ['zscore', 'ssgsea', 'gsva', 'singscore'];
const BASE = { ...DEFAULT_SETTINGS, ids: 'literal', scale: 'as-is', permutations: 200 };

const run = (sources, settings, where = work) =>
  new Analyser().run(where, sources, { ...BASE, ...settings });
const flat = (rows) => rows.flatMap((row) => [...row]);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const notesOf = ({ notes }) => notes.flatMap(({ text, names = [] }) => [text, ...names]).join('\n');

/** Six treated and six control samples, with `shifts[i]` added to gene `i` in the treated. */
function treatedStudy(shifts, sets) {
  const { values } = noiseStudy({ genes: 200, samples: 12, sets: 1 });
  return readStudy(work, {
    values: values.map((row, i) => row.map((x, j) => x + (j < 6 ? (shifts[i] ?? 0) : 0))),
    sheet: {
      group: times(12, (j) => (j < 6 ? 'treated' : 'control')),
      donor: times(12, (j) => `D${j % 6}`),
    },
    sets,
  });
}
const ASKED = {
  question: compare('group', 'treated', 'control'),
  subjects: { kind: 'independent' },
};
const span = (from, count) => times(count, (i) => from + i);
const UP_THEN_DOWN = times(20, (i) => (i < 10 ? 2 : -2));

describe.each(fixture('scores').cases)('scores match R on $name', (study) => {
  const runs = study.runs.map((one) => ({ ...one, name: JSON.stringify(one.settings) }));
  it.each(runs)('$name', async ({ settings, scores }) => {
    const { activity } = await run(await readStudy(work, study), {
      ...settings,
      scale: study.scale,
    });
    expect(largestDifference(flat(activity.scores), scores.flat())).toBeLessThan(1e-8);
  });
});

describe.each(OTHERS)('%s', (method) => {
  it('gives the same bits with one worker or two, over many calls', async () => {
    const sources = await readStudy(work, noiseStudy({ genes: 6001, samples: 50, sets: 40 }));
    const [one, two] = [await run(sources, { method }, serial), await run(sources, { method })];
    expect(two.activity.scores).toEqual(one.activity.scores);
  });

  it('feeds Welch’s t, and says which way the genes went', async () => {
    const sources = await treatedStudy(UP_THEN_DOWN, [span(0, 10), span(10, 10), span(50, 10)]);
    const { activity, answer } = await run(sources, { method, ...ASKED });
    for (const { set, statistic, direction, pFwer } of answer.findings) {
      const groups = [activity.scores[set].slice(0, 6), activity.scores[set].slice(6)];
      const means = groups.map((group) => sum(group) / 6);
      const squares = sum(groups.map((group, g) => sum(group.map((x) => (x - means[g]) ** 2))));
      expect(statistic).toBeCloseTo((means[0] - means[1]) / Math.sqrt(squares / 30), 8);
      expect(pFwer < 0.05 && direction).toBe(['up', 'down', false][set]);
    }
  });

  it('leaves a filtered sample out of everything', async () => {
    const study = noiseStudy({ genes: 80, samples: 7, sets: 4 });
    const filters = [{ column: 'sample', values: ['S2'], keep: false }];
    const filtered = await run(await readStudy(work, study), { method, filters });
    const values = study.values.map((row) => row.toSpliced(2, 1));
    const without = await run(await readStudy(work, { ...study, values }), { method });
    expect(filtered.activity.scores).toEqual(without.activity.scores);
  });

  it('has centred rows of unit length to colour by, and each gene’s correlation', async () => {
    const result = await run(await treatedStudy(UP_THEN_DOWN, [span(5, 8)]), { method });
    const [relative] = result.activity.relative;
    expect(sum(relative)).toBeCloseTo(0, 12);
    expect(sum(relative.map((x) => x * x))).toBeCloseTo(1, 12);
    const genes = await listGenes(work, result, 0);
    expect(genes).toHaveLength(8);
    for (const { weight, values } of genes)
      expect(weight).toBeCloseTo(sum(values.map((z, j) => z * relative[j])) / Math.sqrt(11), 12);
  });
});

describe('pairs of samples and per-gene ranks', () => {
  const paired = { ...ASKED, subjects: { kind: 'pair', column: 'donor' } };

  it.each(OTHERS.slice(1))('leave %s’s scores as they are, and say so', async (method) => {
    const sources = await treatedStudy(UP_THEN_DOWN, [span(0, 10)]);
    const plain = await run(sources, { method });
    const result = await run(sources, { method, ...paired, ranks: true });
    expect(result.activity.scores).toEqual(plain.activity.scores);
    expect(notesOf(result)).toMatch(/does not apply to .*scores/);
    expect(result.answer.findings[0].direction).toBe('up');
  });

  it('centre combined z within each pair, as they do PLAGE', async () => {
    const { activity } = await run(await treatedStudy([], [span(0, 10)]), {
      method: 'zscore',
      ...paired,
    });
    const [scores] = activity.scores;
    expect(
      largestDifference(
        scores.slice(0, 6),
        scores.slice(6).map((x) => -x),
      ),
    ).toBeLessThan(1e-12);
  });
});

it.each([
  [{ method: 'singscore' }, false],
  [{ method: 'ssgsea', normalise: false }, false],
  [{ method: 'ssgsea' }, true],
  [{ method: 'gsva' }, true],
  [{ method: 'zscore' }, true],
])('%o changes with the cohort exactly when it says so', async (settings, changes) => {
  const study = noiseStudy({ genes: 80, samples: 20, sets: 4 });
  const all = await run(await readStudy(work, study), settings);
  const values = study.values.map((row) => row.slice(0, 3));
  const few = await run(await readStudy(work, { ...study, values }), settings);
  expect(few.activity.scores[0][0] !== all.activity.scores[0][0]).toBe(changes);
  expect(notesOf(all)).toMatch(changes ? /changes if samples/ : /that sample alone/);
});

describe('singscore’s up and down pairs', () => {
  async function withSets(sets) {
    const [expression, sheet] = await treatedStudy(UP_THEN_DOWN, [[0]]);
    const lines = Object.entries(sets).map(
      ([name, rows]) => `${[name, 'na', ...rows.map((i) => `G${i}`)].join('\t')}\n`,
    );
    const gmt = await readSource(work, fileOf('sets.gmt', lines.join('')), 'sets');
    return run([expression, sheet, gmt], { method: 'singscore', ...ASKED });
  }

  it('follow the halves as one more set, up minus down', async () => {
    const result = await withSets({ X_DN: span(10, 10), X_UP: span(0, 4), LONE_UP: span(30, 5) });
    const { study, activity, answer } = result;
    expect(study.pathways.sets.map(({ name }) => name)).toEqual(['X_DN', 'X_UP', 'LONE_UP', 'X']);
    const [down, up, , both] = activity.scores;
    expect(both).toEqual(up.map((x, j) => x - down[j]));
    expect(notesOf(result)).toContain('X = X_UP − X_DN');
    expect(describeScoring(result)).toContain('1 pair of up and down sets');
    // Most of its genes fall, just as the signature says they should.
    const finding = answer.findings.find(({ set }) => set === 3);
    expect(finding).toMatchObject({ direction: 'up', genesUp: 4, genesDown: 10 });
  });

  it('never take the name of another set', async () => {
    const { study } = await withSets({ a: span(0, 3), 'a.up': span(0, 5), 'a.down': span(4, 5) });
    expect(study.pathways.sets[3]).toMatchObject({ name: 'a_UP_DN', listed: 9 });
  });
});

it('gives absRanking no direction', async () => {
  const sources = await treatedStudy(UP_THEN_DOWN, [span(0, 10), span(0, 20), span(40, 9)]);
  const result = await run(sources, { method: 'gsva', absRanking: true, ...ASKED });
  expect(result.answer.findings.map(({ direction }) => direction)).toEqual(times(3, () => 'mixed'));
  expect(notesOf(result)).toContain('GSVA (Gaussian kernel, absRanking)');
});

it('finds nothing in a score that never changes', async () => {
  const sources = await treatedStudy([], [span(0, 3), span(10, 9)]);
  for (const row of sources[0].expression.rows.slice(0, 3)) row.fill(99);
  for (const method of ['ssgsea', 'singscore']) {
    const { answer, activity } = await run(sources, { method, ...ASKED });
    expect(answer.findings[1]).toMatchObject({ set: 0, statistic: 0, p: 1, pFwer: 1 });
    expect([...activity.relative[0]].map(Math.abs)).toEqual(times(12, () => 0));
  }
});

describe('refusals name the way on', () => {
  const refusal = (sources, settings) =>
    run(sources, settings).then(
      () => null,
      ({ message, choices }) => ({ message, patches: choices.map(({ patch }) => patch) }),
    );

  it('for a set that holds every gene', async () => {
    const sources = await treatedStudy([], [span(0, 5), span(0, 200)]);
    const { message, patches } = await refusal(sources, { method: 'ssgsea' });
    expect(message).toContain('“SET1” holds all 200 usable genes');
    expect(await refusal(sources, { method: 'ssgsea', ...patches[0] })).toBeNull();
  });

  it('for the Poisson kernel on logs', async () => {
    const sources = await treatedStudy([], [span(0, 5)]);
    expect(await refusal(sources, { method: 'gsva', kernel: 'poisson' })).toEqual({
      message: expect.stringContaining('is for raw counts'),
      patches: [{ kernel: 'gaussian' }],
    });
  });

  it('for a kernel that would take minutes', async () => {
    const sources = await readStudy(work, noiseStudy({ genes: 30, samples: 26_000, sets: 2 }));
    const { message, patches } = await refusal(sources, { method: 'gsva' });
    expect(message).toMatch(/26,000 samples takes about \d+ min/);
    expect(patches).toEqual([{ kernel: 'none' }, { kernel: 'gaussian' }]);
    expect(await refusal(sources, { method: 'gsva', kernel: 'none' })).toBeNull();
  });
});
