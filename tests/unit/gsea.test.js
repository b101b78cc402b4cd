import { describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { listComparisons } from '../../frontend/analysis/gsea/comparisons.ts';
import { genesAt, runGsea } from '../../frontend/analysis/gsea/gsea.ts';
import { profileComparisons } from '../../frontend/analysis/gsea/profiles.ts';
import { gseaMethods } from '../../frontend/analysis/gsea/wording.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readRankFile } from '../../frontend/study/read/rnk.ts';
import { fileOf, startWork } from '../support/engine.js';
import { METRICS, plainGsea, plainScore, relabellings, swaps } from '../support/plain-gsea.js';
import { noteAbout, readerOn, refusal } from '../support/reading.js';
import { gaussians, times } from '../support/simulate.js';
import { compare, readStudy } from '../support/studies.js';

const work = startWork();
const [alone, three] = [startWork(1), startWork(3)];
const { readAll } = readerOn(work);

/** Around a level of 5, so that the floor replaces some deviations. Set 0 is higher in A. */
function studyOf(a, b, level = 5) {
  const normal = gaussians(3);
  const shift = (gene, j) => (gene < 8 && j < a ? 1.5 : 0);
  return {
    values: times(60, (gene) => times(a + b, (j) => level + shift(gene, j) + normal())),
    sets: times(9, (set) => times(8 + set, (i) => (6 * set + i) % 60)),
    sheet: { group: times(a + b, (j) => (j < a ? 'treated' : 'control')) },
  };
}

function settingsWith(gsea, others) {
  return {
    ...DEFAULT_SETTINGS,
    scale: 'as-is',
    ids: 'literal',
    question: compare('group', 'treated', 'control'),
    gsea: { ...DEFAULT_SETTINGS.gsea, minSize: 3, ...gsea },
    ...others,
  };
}

async function gsea(study, options, others, on = work) {
  return runGsea(on, new Analyser(), await readStudy(work, study), settingsWith(options, others));
}

const ALL = ['es', 'nes', 'p', 'q', 'pFwer', 'pFwerBoth'];

function expectPlain(result, expected, fields = ALL) {
  expect(result.findings).toHaveLength(expected.length);
  for (const finding of result.findings) {
    const plain = expected[Number(finding.name.slice(3))];
    for (const field of fields)
      expect(finding[field], `${field} of ${finding.name}`).toBeCloseTo(plain[field], 10);
    if (Math.abs(plain.es) > 1e-9)
      expect(genesAt(result, finding.leading)).toEqual(plain.edge.map((gene) => `G${gene}`));
  }
}

describe('against a walk over every gene, under every labelling', () => {
  const study = studyOf(4, 5);
  const plain = (metric, form) =>
    plainGsea(study.values, study.sets, relabellings(9, 4), metric, form);

  it('gives the 2005 form by signal-to-noise', async () => {
    const result = await gsea(study);
    expect(result.resampling).toMatchObject({ exact: true, draws: 126 });
    expectPlain(result, plain(METRICS.signalToNoise));
    expect(result.findings[0]).toMatchObject({ name: 'SET0', change: 'higher in treated' });
  });

  it('gives the 2005 form by Welch’s t', async () => {
    expectPlain(await gsea(study, { ranking: 't' }), plain(METRICS.welch));
  });

  it('gives the 2003 form, which has no direction and no NES', async () => {
    const result = await gsea(study, { form: '2003' });
    expectPlain(result, plain(METRICS.unflooredSize, '2003'), ['es', 'p', 'pFwer']);
    expect(result.findings[0]).toMatchObject({ nes: NaN, change: 'changed either way' });
  });

  it.each([
    ['signal-to-noise', METRICS.signalToNoise],
    ['t', METRICS.paired],
  ])('swaps labels only within pairs, by %s', async (ranking, metric) => {
    const paired = studyOf(6, 6);
    paired.sheet.donor = times(12, (j) => `D${j % 6}`);
    const result = await gsea(paired, { ranking }, { subjects: { kind: 'pair', column: 'donor' } });
    expectPlain(result, plainGsea(paired.values, paired.sets, swaps(6), metric));
    expect(gseaMethods(result)).toContain('all 64 swaps of the labels within pairs');
  });

  it('ranks by a correlation, under every order of the covariate', async () => {
    const doses = [1, 1, 1, 1, 0, 0, 0, 0, 0];
    const question = { kind: 'correlate', column: 'dose', method: 'pearson', signedMaxima: false };
    const result = await gsea({ ...study, sheet: { dose: doses } }, {}, { question });
    expectPlain(result, plain(METRICS.pointBiserial));
    expect(result.findings[0].change).toBe('rises with dose');
  });

  it('permutes whole subjects, each by the mean of its samples', async () => {
    const repeated = {
      sets: study.sets,
      values: study.values.map((row) => row.flatMap((x, j) => [x - j / 8, x + j / 8])),
      sheet: {
        group: study.sheet.group.flatMap((label) => [label, label]),
        patient: times(18, (j) => `P${j >> 1}`),
      },
    };
    const subjects = { kind: 'subject', column: 'patient' };
    expectPlain(await gsea(repeated, {}, { subjects }), plain(METRICS.signalToNoise));
    expect((await refusal(gsea(repeated))).message).toMatch(/9 subjects with several samples/);
  });

  it('leaves out samples of other groups', async () => {
    const wider = {
      sets: study.sets,
      values: study.values.map((row, gene) => [...row, gene % 7, 9]),
      sheet: { group: [...study.sheet.group, 'other', 'other'] },
    };
    const result = await gsea(wider);
    expectPlain(result, plain(METRICS.signalToNoise));
    expect(noteAbout(result, /outside the question/).names).toEqual(['S9', 'S10']);
    expect(noteAbout(result, /activity scores/)).toBeUndefined();
  });
});

describe('random permutations', () => {
  const study = studyOf(9, 11);
  const numbers = ({ findings }) => findings.map((each) => ALL.map((field) => each[field]));

  it.each(['labels', 'genes'])('of %s give the same bits on any pool', async (permute) => {
    const serial = numbers(await gsea(study, { permute }, {}, alone));
    expect(numbers(await gsea(study, { permute }, {}, three))).toEqual(serial);
    expect(numbers(await gsea(study, { permute }, { seed: 2 }))).not.toEqual(serial);
  });

  it('never give a p of 0', async () => {
    const [top] = (await gsea(study, { permutations: 20 })).findings;
    expect(top.p).toBeGreaterThanOrEqual(1 / 21);
    expect(top.pFwerBoth).toBe(1 / 21);
  });

  it('are made again, to the same effect, when they are too many to keep', async () => {
    const copies = (count) => ({ ...study, sets: times(count, () => [0, 1, 30]) });
    const steps = new Set();
    const watched = { ...work, onProgress: ({ step }) => steps.add(step) };
    const options = { permutations: 13_000 };
    const [many] = (await gsea(copies(1000), options, {}, watched)).findings;
    const [one] = (await gsea(copies(1), options)).findings;
    expect(steps).toContain('Permuting, pass 2 of 2');
    for (const field of ALL) expect(many[field], field).toBeCloseTo(one[field], 10);
  });

  it('of genes give the p of all the sets of that size', async () => {
    const metric = [2.9, 2.1, 1.2, 0.7, 0.3, -0.2, -0.9, -1.1, -1.6];
    const rnk = fileOf('a.rnk', metric.map((x, gene) => `G${gene}\t${x}\n`).join(''));
    const sources = await readAll({ 'sets.gmt': 'SET\tna\tG0\tG3\tG6\n' }, { role: 'sets' });
    const settings = settingsWith({ permutations: 40_000 });
    const result = await runGsea(work, await readRankFile(work, rnk), sources, settings);
    const { es } = plainScore(metric, [0, 3, 6]);
    const all = relabellings(9, 3).map(([members]) => plainScore(metric, members).es);
    const positive = all.filter((x) => x >= 0);
    const p = positive.filter((x) => x >= es - 1e-9).length / positive.length;
    expect(result.findings[0].es).toBeCloseTo(es, 12);
    // Four standard errors of some 20,000 positive draws.
    expect(Math.abs(result.findings[0].p - p)).toBeLessThan(0.015);
    expect(noteAbout(result, /ignores their correlation/).important).toBe(true);
  });
});

describe('what the user is told', () => {
  it('includes when the floor decides the ranking', async () => {
    expect(noteAbout(await gsea(studyOf(5, 5, 14)), /For 100% of the genes/).important).toBe(true);
    expect(noteAbout(await gsea(studyOf(5, 5, 0)), /floor/)?.important).toBeFalsy();
    expect(noteAbout(await gsea(studyOf(5, 5, 14), { ranking: 't' }), /floor/)).toBeUndefined();
  });

  it('includes that three against three cannot be significant', async () => {
    const result = await gsea(studyOf(3, 3));
    expect(noteAbout(result, /fall below 0.1 .*too few samples/).important).toBe(true);
  });

  it('includes that a small group beside a large one is not guarded', async () => {
    expect(noteAbout(await gsea(studyOf(4, 9)), /no guard/).important).toBe(true);
    expect(noteAbout(await gsea(studyOf(5, 6)), /no guard/)).toBeUndefined();
  });

  it('includes the settings that GSEA does not apply', async () => {
    const question = { ...compare('group', 'treated', 'control'), pooled: true };
    const result = await gsea(studyOf(5, 5), {}, { ranks: true, moderated: true, question });
    expect(noteAbout(result, /ranking across samples is not applied/)).toBeDefined();
    expect(noteAbout(result, /parametric test is not applied/)).toBeDefined();
    expect(noteAbout(result, /Pooled variance has no effect/)).toBeDefined();
  });

  it('includes a refusal of ANOVA', async () => {
    const question = { kind: 'anova', column: 'group' };
    const { message } = await refusal(gsea(studyOf(5, 5), {}, { question }));
    expect(message).toMatch(/cannot answer this question/);
  });

  it('includes a refusal of covariates, with a way out', async () => {
    const study = studyOf(5, 5);
    study.sheet.batch = times(10, (j) => 'xy'[j % 2]);
    const { message, choices } = await refusal(gsea(study, {}, { adjust: ['batch'] }));
    expect(message).toMatch(/cannot adjust for “batch”/);
    expect((await gsea(study, {}, choices[0].patch)).findings).toHaveLength(9);
  });

  it('includes a set of all the genes, which is not tested', async () => {
    const study = studyOf(5, 5);
    study.sets.push(times(60, (gene) => gene));
    expect(noteAbout(await gsea(study), /more than 59/).names).toEqual(['SET9 (60 of 60)']);
  });
});

it('does not depend on the method chosen for activity scores', async () => {
  const study = studyOf(4, 4);
  study.values[20].fill(5);
  expect((await gsea(study, {}, { method: 'ssgsea' })).genes).toHaveLength(59);
});

it('asks within each experiment as a filter would, and names those too small', async () => {
  const study = studyOf(9, 8);
  study.sheet.site = times(17, (j) => (j === 8 ? 'east' : j % 2 ? 'north' : 'south'));
  const sources = await readStudy(work, study);
  const settings = settingsWith({ within: 'site' });
  const ranked = { lists: [], sources, settings };
  const listed = await listComparisons(work, [{ name: 'S', sources, settings }], ranked);
  const profiles = await profileComparisons(work, listed);
  expect(profiles.columns.map(({ name }) => name)).toEqual(['site north', 'site south']);
  expect(noteAbout(profiles, /too few samples\.$/).names).toEqual(['site east']);

  const north = [1, 3, 5, 7, 9, 11, 13, 15];
  const values = study.values.map((row) => north.map((j) => row[j]));
  const plain = plainGsea(values, study.sets, relabellings(8, 4), METRICS.signalToNoise);
  plain.forEach(({ es, nes }, set) => {
    expect(profiles.es[set][0]).toBeCloseTo(es, 10);
    expect(profiles.nes[set][0]).toBeCloseTo(nes, 10);
  });
});
