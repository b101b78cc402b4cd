// Data of the kinds in Beltrame et al. (2009). Expected values are from independent
// computations in NumPy and R.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { publicData } from '../support/public-data.js';
import { signatures, tsv } from '../support/signatures.js';
import { largestDifference } from '../support/studies.js';

it('finds the heat-shock response in the yeast stress compendium', async () => {
  const sets = ['kegg', 'goslim_bp', 'wikipathways_2026-08'].map((name) =>
    publicData(`yeast/yeast_${name}_orf.gmt`),
  );
  const table = publicData('yeast/gasch2000_stress_log2ratio.tsv.gz');
  const result = await signatures(['--expression', table, '--ratios', '--sets', ...sets]);
  expect(result.status, result.stderr).toBe(0);

  const shocked = result['pef.tsv']
    .map((row) => ({ set: row.set, pef: row['Heat.Shock.15.minutes.hs.1'] }))
    .filter(({ pef }) => pef !== 'NA')
    .sort((a, b) => a.pef - b.pef);
  console.table([shocked[0], shocked.at(-1)]);
  expect(shocked[0].set).toMatch(/rRNA.processing/i);
  expect(shocked[0].pef).toBeCloseTo(-45.5, 1);
  expect(shocked.at(-1).set).toMatch(/starch.and.sucrose/i);
  expect(shocked.at(-1).pef).toBeCloseTo(6.1, 1);

  const calls = result['signatures.tsv'].map((row) => row.calls).sort((a, b) => a - b);
  expect(calls).toHaveLength(173);
  expect(calls[86]).toBe(17);
  const empty = result['signatures.tsv'].filter((row) => row.why_empty !== 'NA');
  expect(empty).toHaveLength(15);
});

async function interferonPefs(...flags) {
  const counts = publicData('paired/virus/GSE147507_RawReadCounts.tsv.gz');
  const names = gunzipSync(readFileSync(counts)).toString().split(/\r?\n/, 1)[0].trim().split('\t');
  const experimentOf = (name) => /^(3_9|[^_-]+)/.exec(name)[0];
  const sheet = tsv([
    ['sample', 'treatment', 'experiment'],
    ...names.map((name) => [name, /mock/.test(name) ? 'mock' : 'infected', experimentOf(name)]),
  ]);
  const result = await signatures(
    [
      ...['--expression', counts, '--samples', 'sheet.tsv', '--sets', 'hallmark'],
      ...['--compare', 'treatment:infected:mock', '--within', 'experiment', ...flags],
    ],
    { 'sheet.tsv': sheet },
  );
  expect(result.status, result.stderr).toBe(0);

  const { set, ...pefs } = result['pef.tsv'].find((row) => /INTERFERON_ALPHA/.test(row.set));
  console.table({ [set]: pefs });
  return Object.values(pefs);
}

describe('interferon α in four infections of GSE147507', () => {
  // From edgeR 3.40 (filterByExpr by experiment and treatment, TMM, log-CPM), phyper and p.adjust.
  const inR = {
    SARS004: [3.702709222, 3.823878883, 6.436584891],
    CoV002: [28.795069244, 34.540534464, 30.659125502],
    RSV: [40.970339957, 40.473543657],
    '3_9_wt': [0, 0],
  };
  const expected = Object.values(inR).flat();

  it('is raised in three and not in the fourth, exactly as in R', async () => {
    const pefs = await interferonPefs('--ids', 'literal');
    expect(pefs).toEqual(expected.map((pef) => expect.closeTo(pef, 8)));
  });

  it('moves by less than 1 when old symbols are updated, as by default', async () => {
    expect(largestDifference(await interferonPefs(), expected)).toBeLessThan(1);
  });
});
