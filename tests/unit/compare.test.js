// One question put to several methods, and the commands for the other scores.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { compareMethods } from '../../frontend/analysis/compare/compare.ts';
import { describeComparison, explainSet } from '../../frontend/analysis/compare/tables.ts';
import { Memory } from '../../frontend/analysis/memory.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { METHODS, RIVALS } from '../../frontend/settings/score.ts';
import { activity, eigenpath, parseTsv } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { times } from '../support/simulate.js';
import { compare, noiseStudy, readStudy } from '../support/studies.js';

const work = startWork();

/** Sets of 20 genes, which `shift(gene)` moves in the first 10 of 20 samples. */
async function inputsWith(shift, patch = {}) {
  const { values } = noiseStudy({ genes: 400, samples: 20, sets: 1 });
  const sources = await readStudy(work, {
    values: values.map((row, i) => row.map((x, j) => x + (j < 10 ? shift(i) : 0))),
    sheet: { group: times(20, (j) => 'ab'[Number(j >= 10)]), site: times(20, (j) => 'xyz'[j % 3]) },
    sets: times(6, (set) => times(20, (i) => 20 * set + i)),
  });
  const settings = {
    ...DEFAULT_SETTINGS,
    ...{ ids: 'literal', scale: 'as-is', permutations: 500, question: compare('group', 'a', 'b') },
    ...patch,
  };
  return { analyser: new Analyser(), sources, settings };
}

/** The first set rises; in the second, half the genes rise and half fall. */
const riseAndSplit = (i) => (i < 30 ? 1.5 : i < 40 ? -1.5 : 0);
const named = ({ sets }, name) => sets.find((set) => set.name === name);

describe('a comparison', () => {
  it.each([
    ['gsea', { adjust: ['site'] }],
    ['plage', { moderated: true }],
  ])('goes on without %s under %j', async (unfit, patch) => {
    const methods = ['plage', 'zscore', 'gsea'];
    const inputs = await inputsWith(riseAndSplit, { ...patch, methods });
    const comparison = await compareMethods(work, inputs);
    expect(comparison.methods.map(({ method }) => method)).toEqual(
      methods.filter((method) => method !== unfit),
    );
    expect(comparison.notes[0].text).toMatch(`${unfit.toUpperCase()} is left out`);
  });

  it('holds what each method gives alone', async () => {
    const inputs = await inputsWith(riseAndSplit);
    const comparison = await compareMethods(work, inputs);
    expect(comparison.methods.map(({ method }) => method)).toEqual(RIVALS);
    for (const [m, method] of METHODS.entries()) {
      const { answer } = await new Analyser().run(work, inputs.sources, {
        ...inputs.settings,
        method,
      });
      answer.findings.forEach(({ set, statistic, pFwer, direction }, place) => {
        const verdict = named(comparison, `SET${set}`).verdicts[m];
        expect(verdict).toMatchObject({ statistic, pFwer, direction, rank: place + 1 });
      });
    }
    const gaps = comparison.sets.map(({ verdicts }) => (verdicts[0].rank - verdicts[2].rank) ** 2);
    const spearman = 1 - (6 * gaps.reduce((a, b) => a + b)) / (6 * 35);
    expect(comparison.correlations[0][2]).toBeCloseTo(spearman, 12);
    expect(describeComparison(comparison)).toMatch(/Tomfohr.*Lee.*Barbie.*Gaussian.*Foroutan/);
  });

  it('shows that PLAGE sees genes going both ways, where their sum does not', async () => {
    const inputs = await inputsWith(riseAndSplit, { methods: ['zscore', 'plage'] });
    const comparison = await compareMethods(work, inputs);
    expect(comparison.sets.slice(0, 3).map(({ consensus }) => consensus)).toEqual([
      'all',
      'some',
      'none',
    ]);
    expect(comparison.shared).toEqual([
      [2, 1],
      [1, 1],
    ]);
    expect(explainSet(comparison, named(comparison, 'SET1'))).toMatch(
      /^Significant by PLAGE\. With 10 genes up and 10 down/,
    );
  });

  it('flags a set that rises, but by less than all the other genes', async () => {
    const inputs = await inputsWith((i) => (i < 20 ? 1 : 4), { methods: ['zscore', 'gsea'] });
    const comparison = await compareMethods(work, inputs);
    const { consensus, verdicts } = named(comparison, 'SET0');
    expect([consensus, ...verdicts.map(({ direction }) => direction)]).toEqual([
      'opposite',
      'up',
      'down',
    ]);
  });

  it('goes on without a method that cannot answer the question', async () => {
    const inputs = await inputsWith(riseAndSplit, { question: { kind: 'anova', column: 'site' } });
    const { methods, notes } = await compareMethods(work, inputs);
    expect(methods.map(({ method }) => method)).toEqual(METHODS);
    expect(notes[0]).toMatchObject({
      important: true,
      text: expect.stringMatching(/^GSEA is left out/),
    });
  });

  it('computes only the method that is added, and stops when cancelled', async () => {
    const inputs = await inputsWith(riseAndSplit, { methods: ['plage', 'zscore'] });
    const memory = new Memory();
    await compareMethods(work, inputs, memory);
    const controller = new AbortController();
    const steps = [];
    const onProgress = ({ step }) => {
      if (!step.includes(' of 3')) return;
      steps.push(step);
      controller.abort();
    };
    const settings = { ...inputs.settings, methods: ['plage', 'zscore', 'gsva'] };
    await expect(
      compareMethods(
        { ...work, signal: controller.signal, onProgress },
        { ...inputs, settings },
        memory,
      ),
    ).rejects.toMatchObject({ name: 'AbortError' });
    expect(steps).toEqual([expect.stringMatching(/^GSVA \(3 of 3\)/)]);
  });
});

describe('the command line', () => {
  const file = (name) => fileURLToPath(new URL(`../inputs/clean/${name}`, import.meta.url));
  const FILES = [
    ...['--expression', file('expression.tsv'), '--samples', file('samples.tsv')],
    ...['--sets', file('sets.gmt')],
  ];
  const ASKED = [...FILES, '--compare', 'group:treated:control'];
  const folder = () => {
    const out = mkdtempSync(join(tmpdir(), 'eigenpath-'));
    onTestFinished(() => rmSync(out, { recursive: true }));
    return out;
  };
  const table = (out, name) => parseTsv(readFileSync(join(out, name), 'utf8'));

  it('leaves nothing of PLAGE beside another score, and names the kernel', async () => {
    const out = folder();
    await eigenpath('activity', ...ASKED, '--out', out);
    expect(existsSync(join(out, 'weights.tsv'))).toBe(true);
    const gsva = ['--method', 'gsva', '--kernel', 'none', '--no-max-diff'];
    const { stdout } = await eigenpath('activity', ...ASKED, ...gsva, '--out', out);
    expect(stdout).toContain('GSVA (no kernel, without maxDiff)');
    expect(existsSync(join(out, 'weights.tsv'))).toBe(false);
    const row = table(out, 'tests.tsv').find(({ set }) => set === 'INTERFERON_RESPONSE');
    expect(row.direction).toBe('up');
    expect(Object.keys(row).join()).not.toMatch(/variance|noise|unstable|outlier/);
  });

  it.each([
    [['--kernel', 'poisson'], '--kernel needs --method gsva'],
    [['--method', 'gsva', '--no-normalise'], '--no-normalise needs --method ssgsea'],
    [['--method', 'gsva', '--abs-ranking', '--no-max-diff'], 'cannot be used with'],
    [['--method', 'gsva', '--kernel', 'poisson'], '--kernel gaussian'],
  ])('refuses %j', async (flags, message) => {
    const { status, stderr } = await activity(...FILES, ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it('writes the methods side by side', async () => {
    const out = folder();
    const { stdout } = await eigenpath(
      'compare',
      ...ASKED,
      '--methods',
      'ssgsea',
      'plage',
      '--out',
      out,
    );
    expect(stdout).toMatch(/1\+ +1\+ +INTERFERON_RESPONSE/);
    const [first] = table(out, 'methods.tsv');
    expect(first).toMatchObject({ set: 'INTERFERON_RESPONSE', consensus: 'all', hits: 2 });
    expect(first.plage_statistic).toBeCloseTo(11.151, 3);
    expect(table(out, 'agreement.tsv')).toMatchObject([
      { first: 'plage', second: 'ssgsea', hits_first: 2 },
    ]);
  });

  it.each([
    [FILES, 'needs a question'],
    [[...ASKED, '--methods', 'gsva'], 'at least two methods'],
  ])('refuses a comparison that is none (%#)', async (flags, message) => {
    const { status, stderr } = await eigenpath('compare', ...flags, '--out', folder());
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
