import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { describeTestMethods } from '../../frontend/analysis/test-methods.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { CLINIC, CLINIC_FILES, NAMES, SHEET } from '../support/clinic.js';
import { eigenpath, parseTsv } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { times } from '../support/simulate.js';
import { compare, readStudy } from '../support/studies.js';

const work = startWork();
const many = startWork(3);
const RESPONSE = { question: compare('response', 'responder', 'non-responder') };
const BATCH = { adjust: ['batch'], categorical: ['batch'] };
const SURVIVAL = { question: { kind: 'survival', column: 'os_months', event: 'os_status' } };
const CONTRASTS = { question: { kind: 'anova', column: 'subtype' }, contrasts: true };
const CRP = {
  question: { kind: 'correlate', column: 'crp', method: 'pearson', signedMaxima: false },
};
const only = (column, ...values) => ({ filters: [{ column, values, keep: true }] });

async function run(settings, columns = {}, on = work, order = undefined) {
  const sources = await readStudy(on, { ...CLINIC, sheet: { ...SHEET, ...columns } }, order);
  const all = { ...DEFAULT_SETTINGS, ids: 'literal', permutations: 999, ...RESPONSE, ...settings };
  return new Analyser().run(on, sources, all);
}

const refusal = (...args) =>
  run(...args).then(
    () => ({ message: 'It ran.' }),
    (error) => error,
  );
const nameOf = ({ study }, set) => NAMES[study.pathways.sets[set].name.slice(3)];
const hits = (result) =>
  result.answer.findings
    .filter(({ pFwer }) => pFwer < 0.05)
    .map(({ set, direction }) => `${nameOf(result, set)} ${direction}`)
    .sort();
const statistics = (result) =>
  Object.fromEntries(
    result.answer.findings.map(({ set, statistic, pFwer }) => [
      nameOf(result, set),
      [statistic.toFixed(7), pFwer],
    ]),
  );
const noteAbout = ({ notes }, words) => notes.find(({ text }) => text.includes(words));

describe('a batch', () => {
  it('is named as confounded, and gives a false hit, until it is adjusted for', async () => {
    const plain = await run({});
    expect(hits(plain)).toEqual(['BATCH down', 'RESPONSE up']);
    expect(noteAbout(plain, '“batch” is confounded with “response”').important).toBe(true);
    const adjusted = await run(BATCH);
    expect(hits(adjusted)).toEqual(['RESPONSE up']);
    expect(noteAbout(adjusted, 'confounded')).toBeUndefined();
    expect(describeTestMethods(adjusted.answer)).toMatch(/batch \(3 categories\).*Freedman/);
  });

  it.each(['zscore', 'ssgsea', 'gsva', 'singscore'])('is adjusted for in %s', async (method) => {
    const found = hits(await run({ ...BATCH, method }));
    expect(found).toContain('RESPONSE up');
    expect(found.join()).not.toContain('BATCH');
  });

  it('is taken out of the genes, so that no score follows it', async () => {
    for (const scores of (await run(BATCH)).activity.scores) {
      const inBatch = scores.filter((_, j) => SHEET.batch[j] === 2);
      expect(inBatch.reduce((a, b) => a + b)).toBeCloseTo(0, 10);
    }
  });

  it('that is numbered must be said to be categories or amounts', async () => {
    const { choices } = await refusal({ adjust: ['batch'] });
    expect(choices.map(({ patch }) => patch)).toEqual([
      { categorical: ['batch'] },
      { numeric: ['batch'] },
    ]);
    const named = await run({ adjust: ['batch'] }, { batch: SHEET.batch.map((b) => `run ${b}`) });
    expect(statistics(await run(BATCH))).toEqual(statistics(named));
    const amounts = await run({ adjust: ['batch'], numeric: ['batch'] });
    expect(amounts.study.plan.design.covariates.rows).toBe(1);
  });

  it('that is the groups is refused, and named even if not adjusted for', async () => {
    const columns = { batch: times(36, (j) => 'xyzz'[Math.floor(j / 9)]) };
    const { message, choices } = await refusal(BATCH, columns);
    expect(message).toMatch(/“batch” is completely confounded with “response”/);
    expect(choices[0].patch).toEqual({ adjust: [] });
    expect(noteAbout(await run({}, columns), '“batch” is completely confounded')).toBeDefined();
  });
});

describe('a covariate', () => {
  it('of “<5” is no number: those samples are left out and named', async () => {
    const result = await run({ adjust: ['crp'] });
    expect(noteAbout(result, 'not read as a number').names).toEqual([
      'S5 (<5)',
      'S17 (<5)',
      'S29 (<5)',
    ]);
    const filters = [{ column: 'crp', values: ['<5'], keep: false }];
    expect(statistics(result)).toEqual(statistics(await run({ adjust: ['crp'], filters })));
  });

  it('that the pairs already account for changes nothing', async () => {
    const columns = { donor: times(36, (j) => `P${j % 18}`), sex: times(36, (j) => 'fm'[j % 2]) };
    const paired = { subjects: { kind: 'pair', column: 'donor' } };
    const result = await run({ ...paired, adjust: ['sex'] }, columns);
    expect(noteAbout(result, '“sex” changes nothing')).toBeDefined();
    expect(statistics(result)).toEqual(statistics(await run(paired, columns)));
  });

  it.each([
    ['response', /part of the question/],
    ['sample', /too few samples to adjust/],
    ['weight', /no column “weight”/],
  ])('cannot be column %s', async (name, message) => {
    expect((await refusal({ adjust: [name] })).message).toMatch(message);
  });
});

describe('survival', () => {
  const coded = (event, censored) => SHEET.os_status.map((s) => (s === 'Dead' ? event : censored));
  const asking = (event) => ({ question: { ...SURVIVAL.question, event } });

  it('finds the set that goes with early deaths, with a ratio above 1', async () => {
    const result = await run({ ...SURVIVAL, adjust: ['age'] });
    expect(hits(result)).toEqual(['RISK up']);
    expect(result.answer.findings[0].effectLow).toBeGreaterThan(1);
  });

  it.each([
    ['status', 1, 0],
    ['status', '1.0', '0.0'],
    ['OS_STATUS2', '1:DECEASED', '0:LIVING'],
    ['died', 'Yes', 'no'],
    ['event', 'TRUE', 'FALSE'],
    ['DFS', 'Recurred/Progressed', 'DiseaseFree'],
    ['outcome', 'relapse', 'no relapse'],
    ['censoring', 'event', 'censored'],
  ])('reads a column %s of %s and %s', async (name, event, censored) => {
    const { study } = await run(asking(name), { [name]: coded(event, censored) });
    expect([...study.plan.design.events]).toEqual(coded(1, 0));
  });

  it.each([
    ['status', 2, 1],
    ['censored', 0, 1],
    ['CNSR', 0, 1],
    ['alive', 'no', 'yes'],
    ['status', 'verstorben', 'lebt'],
  ])('asks about a column %s of %s and %s', async (name, event, censored) => {
    const columns = { [name]: coded(event, censored) };
    const { choices } = await refusal(asking(name), columns);
    const { patch } = choices.find(({ label }) => label.includes(`“${event}”`));
    const { study } = await run({ ...asking(name), ...patch }, columns);
    expect([...study.plan.design.events]).toEqual(coded(1, 0));
  });

  it('leaves out, and names, a patient whose status is unknown', async () => {
    const result = await run(SURVIVAL, { os_status: SHEET.os_status.with(3, 'Unknown') });
    expect(noteAbout(result, 'outside the test').names).toEqual(['S3 (Unknown)']);
  });

  it.each([
    [{ os_months: SHEET.os_months.with(3, '>60') }, /“>60”, but a time/],
    [{ os_months: SHEET.os_months.with(3, -2) }, /“-2”, but a time/],
    [{ os_months: times(36, (j) => `2019-03-${10 + (j % 19)}`) }, /column of durations/],
    [{ os_status: coded('Alive', 'Alive') }, /0 events/],
    [{ os_status: SHEET.age }, /cannot say who had an event/],
  ])('refuses unusable follow-up %#', async (columns, message) => {
    expect((await refusal(SURVIVAL, columns)).message).toMatch(message);
  });

  it('counts a patient with two biopsies once', async () => {
    const twice = (cells) => times(36, (j) => cells[j >> 1]);
    const columns = {
      patient: times(36, (j) => `P${j >> 1}`),
      os_months: twice(SHEET.os_months),
      os_status: twice(SHEET.os_status),
    };
    const { choices } = await refusal(SURVIVAL, columns);
    const { plan } = (await run({ ...SURVIVAL, ...choices[0].patch }, columns)).study;
    expect([plan.units, plan.survival.events]).toEqual([18, 14]);
  });
});

it('contrasts say which groups differ, and which way', async () => {
  const result = await run(CONTRASTS);
  const { contrasts } = result.answer;
  expect(contrasts).toHaveLength(3 * NAMES.length);
  const found = contrasts.filter(({ pFwer }) => pFwer < 0.05);
  expect(
    found.map(({ set, a, b, direction }) => `${nameOf(result, set)} ${a}-${b} ${direction}`).sort(),
  ).toEqual(['BASAL HER2-basal down', 'BASAL luminal-basal down']);
});

it('a correlation within groups is that of each group’s own samples', async () => {
  const { answer, activity } = await run({ ...CRP, correlateBy: 'response' });
  const { set } = answer.findings[0];
  const kept = times(18, (j) => j).filter((j) => SHEET.crp[j] !== '<5');
  const centred = (values) => {
    const mean = kept.reduce((sum, j) => sum + values[j], 0) / kept.length;
    return kept.map((j) => values[j] - mean);
  };
  const [x, y] = [SHEET.crp, activity.scores[set]].map(centred);
  const r = x.reduce((sum, each, i) => sum + each * y[i], 0) / Math.hypot(...x) / Math.hypot(...y);
  const { size, effects } = answer.correlations.find(({ label }) => label === 'responder');
  expect(size).toBe(16);
  expect(effects.effect[set]).toBeCloseTo(r, 10);
});

describe('three pairs', () => {
  const columns = { donor: times(36, (j) => `P${j % 18}`) };
  const SMALL = { ...only('donor', 'P1', 'P2', 'P3'), subjects: { kind: 'pair', column: 'donor' } };

  it('cannot give a p below 0.25, and say what can be done', async () => {
    const { text } = noteAbout(await run(SMALL, columns), 'nothing can be significant');
    expect(text).toMatch(/0\.25.*parametric.*signature/);
  });

  it('can be tested parametrically, which is said, beside the classical values', async () => {
    const result = await run({ ...SMALL, parametric: true }, columns);
    const [{ statistic: t, p, pFwer, pPerm }] = result.answer.findings;
    // Student's distribution with two degrees of freedom has a closed form.
    expect(p).toBeCloseTo(1 - Math.abs(t) / Math.sqrt(2 + t * t), 12);
    expect([pFwer, pPerm]).toEqual([Math.min(1, NAMES.length * p), 0.25]);
    expect(noteAbout(result, 'These p-values are parametric').important).toBe(true);
    expect(noteAbout(result, 'nothing can be significant')).toBeUndefined();
  });

  it('are moderated for any score but PLAGE', async () => {
    expect((await refusal({ ...SMALL, moderated: true }, columns)).message).toMatch(/PLAGE/);
    const result = await run({ ...SMALL, moderated: true, method: 'singscore' }, columns);
    expect(hits(result)).toContain('RESPONSE up');
  });
});

it.each([
  ['covariates', { ...BATCH, adjust: ['batch', 'age'] }],
  ['survival', { ...SURVIVAL, ...BATCH }],
  ['contrasts', { ...CONTRASTS, ...BATCH }],
])('%s depend on neither the workers nor the order in the files', async (_, settings) => {
  const result = await run({ ...settings, permutations: 2000 });
  const other = await run({ ...settings, permutations: 2000 }, {}, many);
  expect(other.answer).toEqual(result.answer);
  const adjust = settings.adjust.toReversed();
  const turned = await run({ ...settings, adjust, permutations: 2000 }, {}, work, (x) =>
    x.toReversed(),
  );
  expect(statistics(turned)).toEqual(statistics(result));
});

describe('the command', () => {
  async function command(...flags) {
    const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const inputs = Object.entries(CLINIC_FILES).flatMap(([name, text]) => {
      writeFileSync(join(folder, name), text);
      return [`--${name.split('.')[0]}`, join(folder, name)];
    });
    const out = join(folder, 'out');
    const result = await eigenpath(
      'activity',
      ...inputs,
      '--ids',
      'literal',
      ...flags,
      '--out',
      out,
    );
    const table = (name) => parseTsv(readFileSync(join(out, `${name}.tsv`), 'utf8'));
    return { ...result, table };
  }

  it('names the flag that settles a covariate, and tests survival with it', async () => {
    const flags = ['--survival', 'os_months:os_status', '--adjust', 'batch', 'age'];
    const asked = await command(...flags);
    expect([asked.status, asked.stderr]).toEqual([
      2,
      expect.stringContaining('--categorical batch'),
    ]);
    const [top] = (await command(...flags, '--categorical', 'batch')).table('tests');
    expect(top).toMatchObject({ set: 'RISK', change: 'more risk when high' });
    expect(top.effect_low).toBeGreaterThan(1);
  });

  it('writes contrasts, labelled when they are parametric', async () => {
    const { table, stdout } = await command('--anova', 'subtype', '--contrasts', '--parametric');
    expect(table('contrasts')[0]).toMatchObject({
      set: 'BASAL',
      reference: 'basal',
      p_from: 'parametric',
    });
    expect(stdout).toContain('2 of 36 contrasts with parametric p_fwer');
  });

  it('writes correlations within groups, and names the values below detection', async () => {
    const { table, stdout } = await command('--correlate', 'crp', '--correlate-by', 'response');
    expect(table('correlations')[1]).toMatchObject({ set: 'CRP', group: 'responder', n: 16 });
    expect(stdout).toContain('3 values of “crp”, such as “<5”, not read as a number');
  });

  it.each([
    [['--adjust', 'age'], '--adjust needs a question'],
    [['--correlate', 'age', '--contrasts'], '--contrasts needs --anova'],
    [['--survival', 'os_months'], 'TIME:EVENT'],
  ])('refuses %j', async (flags, message) => {
    const { status, stderr } = await command(...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
