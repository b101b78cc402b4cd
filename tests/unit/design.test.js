import { describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { startWork } from '../support/engine.js';
import { times } from '../support/simulate.js';
import { compare, largestDifference, noiseStudy, readStudy } from '../support/studies.js';

const work = startWork();
const { values, sets } = noiseStudy({ genes: 60, samples: 16, sets: 9 });
const group = [...'aaaaaaaabbbbbbbb'];
const nested = times(16, (j) => `P${j >> 1}`);
const crossed = times(16, (j) => `P${j < 8 ? j : 15 - j}`);
const age = times(16, (j) => 20 + ((j * j) % 47));
const correlate = (method) => ({ kind: 'correlate', column: 'age', method, signedMaxima: false });
const PAIR = { subjects: { kind: 'pair', column: 'donor' } };
const WHOLE = { subjects: { kind: 'subject', column: 'donor' } };

async function run(study, settings, order) {
  const sources = await readStudy(work, { values, sets, ...study }, order);
  const question = compare('group', 'a', 'b');
  return new Analyser().run(work, sources, {
    ...DEFAULT_SETTINGS,
    ids: 'literal',
    question,
    ...settings,
  });
}

const refusal = (...args) =>
  run(...args).then(
    () => ({ message: 'It ran.' }),
    (error) => error,
  );
const offered = ({ choices }) => choices?.map(({ patch }) => patch.subjects.kind);
const noteAbout = ({ notes }, words) => notes.find(({ text }) => text.includes(words));
const scoresOf = ({ activity }) => activity.scores.flatMap((row) => [...row]);
const mean = (x) => x.reduce((sum, each) => sum + each) / x.length;
const squaredError = (x) => mean(x.map((each) => (each - mean(x)) ** 2)) / (x.length - 1);

describe('repeated subjects', () => {
  it.each(['donor', 'Patient ID', 'subject_id', 'code'])(
    'in column %s must be answered for',
    async (name) => {
      const error = await refusal({ sheet: { group, [name]: nested } });
      expect(error.message).toContain(`“${name}” shows 8 subjects with several samples`);
      expect(offered(error)).toEqual(['subject', 'independent']);
      for (const { patch } of error.choices) {
        const { answer } = await run({ sheet: { group, [name]: nested } }, patch);
        expect(answer.plan.units).toBe(patch.subjects.kind === 'subject' ? 8 : 16);
      }
    },
  );

  it('are not seen in batches or ages', async () => {
    const { notes } = await run({
      sheet: { group, batch: nested, age: times(16, (j) => 30 + (j >> 1)) },
    });
    expect(notes.filter(({ text }) => text.includes('subject'))).toEqual([]);
  });

  it('get only a note when each is once in each group', async () => {
    const note = noteAbout(await run({ sheet: { group, donor: crossed } }), 'Pairing');
    expect(note).toMatchObject({ important: true, names: crossed.slice(0, 8) });
  });

  it('must be answered for in a correlation', async () => {
    const error = await refusal(
      { sheet: { age, donor: crossed } },
      { question: correlate('pearson') },
    );
    expect(offered(error)).toEqual(['independent']);
  });

  it('are permuted whole, each by its mean', async () => {
    const { activity, answer } = await run({ sheet: { group, donor: nested } }, WHOLE);
    expect(answer.nulls[0]).toMatchObject({ exact: true, draws: 70 });
    for (const { set, statistic } of answer.findings) {
      const means = times(8, (i) => mean(activity.scores[set].slice(2 * i, 2 * i + 2)));
      const [a, b] = [means.slice(0, 4), means.slice(4)];
      expect(statistic).toBeCloseTo(
        (mean(a) - mean(b)) / Math.sqrt(squaredError(a) + squaredError(b)),
        10,
      );
    }
  });

  it('cannot be whole across groups, nor paired within one', async () => {
    expect(offered(await refusal({ sheet: { group, donor: crossed } }, WHOLE))).toEqual(['pair']);
    expect(offered(await refusal({ sheet: { group, donor: nested } }, PAIR))).toEqual(['subject']);
  });
});

describe('pairs', () => {
  const sheet = { group, donor: crossed };

  it('are matched by name, not by position', async () => {
    const { activity, answer } = await run({ sheet }, PAIR);
    expect(answer.smallestP).toBe(2 / 2 ** 8);
    for (const { set, statistic } of answer.findings) {
      const differences = times(8, (j) => activity.scores[set][j] - activity.scores[set][15 - j]);
      expect(statistic).toBeCloseTo(mean(differences) / Math.sqrt(squaredError(differences)), 10);
    }
  });

  it('have scores that ignore each donor’s own level', async () => {
    const shifted = values.map((row, i) => row.map((x, j) => x + ((i * Math.min(j, 15 - j)) % 5)));
    const [plain, moved] = [
      await run({ sheet }, PAIR),
      await run({ sheet, values: shifted }, PAIR),
    ];
    expect(largestDifference(scoresOf(plain), scoresOf(moved))).toBeLessThan(1e-8);
  });

  it('leave out, and name, subjects without a partner', async () => {
    const result = await run({ sheet: { group, donor: crossed.with(15, 'P9') } }, PAIR);
    expect(result.answer.plan.units).toBe(7);
    expect(result.study.samples.names).toHaveLength(14);
    expect(noteAbout(result, 'no partner').names).toEqual(['P0', 'P9']);
  });
});

it.each([
  [{ group: [...'abbbbbbbbbbbbbbb'] }, {}, /1 “a” and 15 “b”.*at least two/],
  [{ group, donor: group }, WHOLE, /1 “a” and 1 “b”/],
  [{ group, donor: times(16, (j) => `P${j % 15}`) }, PAIR, /two complete pairs, but there is one/],
  [
    { group: [...'abcdefghijklmnop'] },
    { question: { kind: 'anova', column: 'group' } },
    /at least two samples/,
  ],
  [{ group }, { question: compare('group', 'a', 'a') }, /two different groups/],
  [{ age: times(16, () => 40) }, { question: correlate('pearson') }, /differing values/],
  [{ age: group }, { question: correlate('pearson') }, /not numbers/],
])('refuses untestable design %# and says why', async (sheet, settings, message) => {
  const error = await refusal({ sheet }, settings);
  expect(error.message).toMatch(message);
  expect(error.name).toBe('InputError');
});

describe('a sample outside the compared groups', () => {
  const sheet = { group: group.with(15, 'c') };

  it('shapes the scores, and is named', async () => {
    const result = await run({ sheet });
    expect(scoresOf(result)).toEqual(scoresOf(await run({ sheet }, { question: null })));
    expect(result.answer.plan.units).toBe(15);
    expect(noteAbout(result, 'outside the test').names).toEqual(['S15 (c)']);
  });

  it.each(['auto', 'counts'])(
    'takes no part in anything once filtered, on scale %s',
    async (scale) => {
      const wild = values.map((row, i) => row.with(15, 1e5 * i));
      const filters = [{ column: 'group', values: ['c'], keep: false }];
      const filtered = await run({ sheet, values: wild }, { scale, filters });
      const absent = await run(
        { sheet: { group: group.slice(0, 15) }, values: values.map((row) => row.slice(0, 15)) },
        { scale },
      );
      expect(scoresOf(filtered)).toEqual(scoresOf(absent));
      expect(filtered.answer.findings).toEqual(absent.answer.findings);
    },
  );
});

it('calls a set up or down by its genes, and mixed when they disagree', async () => {
  const effects = [3, 3, 3, 3, -3, -3, -3, -3];
  const planted = effects.map((effect, i) => values[i].map((x, j) => x + (j < 8 ? effect : 0)));
  const { answer } = await run({
    sheet: { group },
    values: planted,
    sets: [
      [0, 1, 2],
      [4, 5, 6],
      [0, 1, 4, 5],
    ],
  });
  expect(answer.findings.toSorted((a, b) => a.set - b.set)).toMatchObject([
    { direction: 'up', genesUp: 3, genesDown: 0 },
    { direction: 'down', genesUp: 0, genesDown: 3 },
    { direction: 'mixed', genesUp: 2, genesDown: 2 },
  ]);
});

it.each([
  ['groups', { group }, {}],
  [
    'ANOVA',
    { group: times(16, (j) => 'abc'[j % 3]) },
    { question: { kind: 'anova', column: 'group' } },
  ],
  ['Spearman', { age }, { question: correlate('spearman') }],
  ['pairs', { group, donor: crossed }, PAIR],
  ['subjects', { group, donor: nested }, WHOLE],
])(
  'random permutations of %s do not depend on the order in the files',
  async (_, sheet, settings) => {
    const bySet = ({ study, answer }, statistic) =>
      Object.fromEntries(
        answer.findings.map((finding) => [
          study.pathways.sets[finding.set].name,
          {
            ...finding,
            set: null,
            statistic: statistic(finding.statistic),
            theme: study.pathways.sets[finding.theme].name,
            effect: statistic(finding.effect),
            effectLow: statistic(finding.effectLow),
            effectHigh: statistic(finding.effectHigh),
          },
        ]),
      );
    const few = { ...settings, permutations: 60 };
    const rearranged = await run({ sheet }, few, (items) =>
      [...items.slice(2), ...items.slice(0, 2)].reverse(),
    );
    expect(rearranged.answer.nulls[0].exact).toBe(false);
    expect(bySet(rearranged, (x) => x)).toEqual(
      bySet(await run({ sheet }, few), (x) => expect.closeTo(x, 8)),
    );
  },
);

describe('sheets as hospitals keep them', () => {
  it.each([
    ['MRN', (k) => String(40_123_000 + 917 * k)],
    ['record_id', (k) => String(k + 1)],
    ['Study ID', (k) => `01-00${k}`],
    ['USUBJID', (k) => `ABC-01-10${k}`],
    ['Surname', (k) => 'abcdefgh'[k].repeat(5)],
  ])('show repeated patients in column %s', async (name, code) => {
    const error = await refusal({ sheet: { group, [name]: times(16, (j) => code(j >> 1)) } });
    expect(offered(error)).toEqual(['subject', 'independent']);
  });

  const anova = { question: { kind: 'anova', column: 'group' } };

  it('do not make groups of “unknown” and “n.d.”', async () => {
    const result = await run(
      { sheet: { group: [...'aaaabbbbccccc', 'Unknown', 'Unknown', 'n.d.'] } },
      anova,
    );
    expect(result.answer.plan.groups.map(({ label }) => label)).toEqual(['a', 'b', 'c']);
    expect(noteAbout(result, 'outside the test').names).toHaveLength(3);
  });

  it('offer to leave a group of one out of an ANOVA', async () => {
    const study = { sheet: { group: [...'aaaaaaaabbbbbbbc'] } };
    const { choices } = await refusal(study, anova);
    expect((await run(study, { ...anova, ...choices[0].patch })).answer.plan.units).toBe(15);
  });
});

describe('laboratory values', () => {
  const question = { question: correlate('pearson') };
  const tested = ({ answer: { plan } }) => [...plan.design.labels].filter(Number.isFinite);

  it.each(['%', ' mg/L'])('are read without their unit, “%s”', async (unit) => {
    expect(tested(await run({ sheet: { age: age.map((x) => x + unit) } }, question))).toEqual(age);
  });

  it('stay numeric when most are below detection, and those are named', async () => {
    const result = await run({ sheet: { age: age.map((x, j) => (j < 9 ? '<5' : x)) } }, question);
    expect(tested(result)).toEqual(age.slice(9));
    expect(noteAbout(result, 'outside the test').names).toHaveLength(9);
  });

  it.each([',', '.'])('are refused if “%s” may group thousands', async (mark) => {
    const cells = age.map((x, j) => (j === 0 ? '850' : `1${mark}${x}0`));
    expect((await refusal({ sheet: { age: cells } }, question)).message).toContain(
      `“1${mark}210”, which could be a decimal`,
    );
  });
});

it('names a sample that dominates many sets', async () => {
  const spiked = values.map((row, i) => row.map((x, j) => (j === 3 ? x + (i % 2 ? 12 : -12) : x)));
  const result = await run({ values: spiked, sheet: { group } }, { scale: 'as-is' });
  expect(noteAbout(result, 'dominating').names).toEqual([
    `${result.study.samples.names[3]} (9 of 9 sets)`,
  ]);
  expect(noteAbout(await run({ sheet: { group } }), 'dominating')).toBeUndefined();
});
