// Whether a search finds the same treatment, in the data on which the default measure was chosen.
import { describe, expect, it } from 'vitest';
import { MEASURES } from '../../frontend/settings/search.ts';
import { publicData } from '../support/public-data.js';
import { percent, searchAll, signatures, unzipped, written } from '../support/retrieval.js';
import { gaussians } from '../support/simulate.js';

describe('the yeast compendium', async () => {
  const RATIOS = 'yeast/gasch2000_stress_log2ratio.tsv.gz';
  const sets = ['kegg', 'goslim_bp', 'wikipathways_2026-08'].flatMap((name) => [
    '--sets',
    publicData(`yeast/yeast_${name}_orf.gmt`),
  ]);
  const library = await signatures(
    ...['yeast', '--expression', publicData(RATIOS), '--ratios', ...sets],
    ...['--samples', publicData('yeast/gasch2000_samples.tsv'), '--condition', 'trt'],
  );
  const { entries } = library;
  const isRight = ({ query, similar }) => similar[0]?.entry.condition === query.entry.condition;

  it('has a top hit of the same treatment for at least 70% of its columns', async () => {
    const right = {};
    for (const measure of MEASURES)
      right[measure] = percent(
        (await searchAll(library, library, entries, { measure })).map(isRight),
      );
    console.table(right);
    expect(entries).toHaveLength(173);
    expect(right.combined).toBeGreaterThanOrEqual(70);
    // NumPy gives 61, 39, 39 and 31, but lets two empty signatures match.
    for (const [measure, expected] of Object.entries({
      fingerprint: 61,
      pef: 39,
      jaccard: 39,
      euclidean: 31,
    }))
      expect(Math.abs(right[measure] - expected), measure).toBeLessThan(5);
  });

  it('does so too when the library has never seen the query', async () => {
    const flags = [];
    for (const entry of entries) {
      const others = { ...library, entries: entries.filter((each) => each !== entry) };
      flags.push(...(await searchAll(others, library, [entry])).map(isRight));
    }
    console.log(`Left out of the library: ${percent(flags).toFixed(1)}%`);
    expect(percent(flags)).toBeGreaterThanOrEqual(70);
  });

  it('gives calibrated p-values for its own columns with their genes shuffled', async () => {
    const [header, ...rows] = unzipped(RATIOS)
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'));
    const draw = gaussians(1);
    const columns = header.slice(1).map((_, j) =>
      rows
        .map((row) => [draw(), row[j + 1]])
        .sort(([a], [b]) => a - b)
        .map(([, cell]) => cell),
    );
    const shuffled = rows.map(([gene], i) => [gene, ...columns.map((column) => column[i])]);
    const file = written('shuffled.tsv', [header, ...shuffled]);
    const from = await signatures('shuffled', '--expression', file, '--ratios', ...sets);
    for (const measure of ['combined', 'fingerprint']) {
      const all = await searchAll(library, from, from.entries, { measure, top: 173 });
      const matches = all.map(({ similar, opposite }) => [...similar, ...opposite]);
      const pairs = all.reduce((sum, { compared }) => sum + compared, 0);
      const below = (level) => (100 * matches.flat().filter(({ p }) => p < level).length) / pairs;
      const anyHit = percent(matches.map((list) => list.some(({ pAdjusted }) => pAdjusted < 0.05)));
      console.log(measure, { 'p < 0.05': below(0.05), 'p < 0.01': below(0.01), anyHit });
      expect(below(0.05)).toBeGreaterThan(3);
      expect(below(0.05)).toBeLessThan(7);
      expect(below(0.01)).toBeLessThan(2);
      expect(anyHit).toBeLessThan(9);
    }
  });
});
