import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { buffersIn } from '../../wasm/buffers.ts';
import { Pool } from '../../wasm/pool.ts';
import { startWork } from '../support/engine.js';
import { times } from '../support/simulate.js';
import { compare, noiseStudy, readStudy } from '../support/studies.js';
import { watchedHost } from '../support/watched-host.js';

const work = startWork();
const BASE = {
  ...DEFAULT_SETTINGS,
  ids: 'literal',
  permutations: 1501,
  question: compare('group', 'a', 'b'),
};

const sheetOf = (samples) => ({
  group: times(samples, (j) => 'abbac'[j % 5]),
  age: times(samples, (j) => 20 + ((j * j) % 47)),
  twin: times(samples, (j) => Math.floor(j / 5) * 2 + Number(j % 5 > 1)),
});

function watchedWork(workers, onCall) {
  const host = watchedHost(onCall);
  const pool = new Pool(host, workers);
  onTestFinished(() => pool.close());
  return { ...work, pool, host };
}

/** Every bit of the scores, weights and flags, and every finding. */
function outcome({ activity, answer }) {
  const hash = createHash('sha256');
  for (const buffer of new Set(buffersIn(activity))) hash.update(new Uint8Array(buffer));
  return { activity: hash.digest('hex'), findings: answer?.findings };
}

const analyse = async (...args) => outcome(await new Analyser().run(...args));

describe('a study of many parts', () => {
  let sources;
  beforeAll(async () => {
    const study = noiseStudy({ genes: 7001, samples: 41, sets: 1501, largest: 150 });
    sources = await readStudy(work, { ...study, sheet: sheetOf(41) });
  });

  it.each([
    BASE.question,
    { kind: 'anova', column: 'group' },
    { kind: 'correlate', column: 'age', method: 'pearson', signedMaxima: true },
  ])('is bit-identical with 1, 2 and 5 workers: $kind', async (question) => {
    const one = watchedWork(1);
    const expected = await analyse(one, sources, { ...BASE, question });
    for (const name of ['loadGenes', 'scorePlage', 'measureGeneChanges']) {
      expect(one.host.calls.filter((call) => call === name).length, name).toBeGreaterThan(2);
    }
    for (const workers of [2, 5]) {
      expect(await analyse(watchedWork(workers), sources, { ...BASE, question })).toEqual(expected);
    }
  });

  it('is the same when workers are killed as they load and as they compute', async () => {
    const fatal = {
      summariseGenes: 1,
      loadGenes: 2,
      scorePlage: 3,
      holdTest: 1,
      countDraws: 3,
      finishTest: 1,
    };
    const troubled = watchedWork(2, (name) => name in fatal && --fatal[name] === 0);
    expect(await analyse(troubled, sources, BASE)).toEqual(await analyse(work, sources, BASE));
    expect(Math.max(...Object.values(fatal))).toBeLessThan(0);
  });
});

describe('the analyser', () => {
  const study = { ...noiseStudy({ genes: 60, samples: 15, sets: 9 }), sheet: sheetOf(15) };
  let sources;
  beforeAll(async () => (sources = await readStudy(work, study)));

  it('takes each step from 0 to 1', async () => {
    const steps = {};
    const onProgress = ({ step, share }) => (steps[step] ??= []).push(share);
    await analyse({ ...work, onProgress }, sources, BASE);
    expect(steps['Scoring pathways']).toEqual([0, 1]);
    expect(steps.Permuting).toEqual([0, 0.25, 0.5, 0.75, 1].map((share) => expect.closeTo(share)));
  });

  const GENES = ['summariseGenes', 'scorePlage'];
  it.each([
    [{ seed: 2 }, []],
    [{ guard: false }, []],
    [{ permutations: 99 }, []],
    [{ question: compare('group', 'c', 'a') }, []],
    [{ question: null }, []],
    [{ minSize: 5 }, ['scorePlage']],
    [{ maxSize: 8 }, ['scorePlage']],
    [{ ranks: true }, GENES],
    [{ scale: 'log2' }, GENES],
    [{ scale: 'counts' }, GENES],
    [{ filters: [{ column: 'group', values: ['c'], keep: false }] }, GENES],
    [{ subjects: { kind: 'pair', column: 'twin' } }, GENES],
  ])('after %j recomputes %j, and is not stale', async (change, recomputed) => {
    const watched = watchedWork(1);
    const analyser = new Analyser();
    const base = { ...BASE, permutations: 500 };
    const before = outcome(await analyser.run(watched, sources, base));
    watched.host.calls.length = 0;
    const after = outcome(await analyser.run(watched, sources, { ...base, ...change }));
    expect(watched.host.calls.filter((name) => GENES.includes(name))).toEqual(recomputed);
    expect(after).not.toEqual(before);
    expect(after).toEqual(await analyse(work, sources, { ...base, ...change }));
    expect(outcome(await analyser.run(watched, sources, base))).toEqual(before);
  });

  it.each([0, 1, 2])('notices that file %d was replaced by one of the same name', async (file) => {
    const others = await readStudy(work, {
      values: study.values.toReversed(),
      sheet: { group: study.sheet.group.toReversed() },
      sets: study.sets.toReversed(),
    });
    const analyser = new Analyser();
    const before = outcome(await analyser.run(work, sources, BASE));
    const changed = sources.with(file, others[file]);
    const after = outcome(await analyser.run(work, changed, BASE));
    expect(after).not.toEqual(before);
    expect(after).toEqual(await analyse(work, changed, BASE));
  });

  it('keeps overlapping runs apart', async () => {
    const analyser = new Analyser();
    const all = [BASE, { ...BASE, ranks: true }, { ...BASE, minSize: 5 }];
    const together = await Promise.all(all.map((each) => analyser.run(work, sources, each)));
    expect(together.map(outcome)).toEqual(
      await Promise.all(all.map((each) => analyse(work, sources, each))),
    );
  });

  it.each([
    'summariseGenes',
    'loadGenes',
    'scorePlage',
    'planTest',
    'countDraws',
    'finishTest',
    'findDirections',
  ])('gives no result if cancelled during %s, and then reruns rightly', async (moment) => {
    const stop = new AbortController();
    const watched = watchedWork(2, (name) => void (name === moment && stop.abort()));
    const analyser = new Analyser();
    const run = analyser
      .run({ ...watched, signal: stop.signal }, sources, BASE)
      .then(() => 'a result');
    await expect(run).rejects.toMatchObject({ name: 'AbortError' });
    expect(outcome(await analyser.run(watched, sources, BASE))).toEqual(
      await analyse(work, sources, BASE),
    );
  });
});
