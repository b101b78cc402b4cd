// Reference models and themes on public data. The figures in docs/models.md come from here.
import { openAsBlob } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { fitModel } from '../../frontend/analysis/model/fit.ts';
import { placeSamples } from '../../frontend/analysis/model/place.ts';
import { withThemes } from '../../frontend/analysis/themes.ts';
import { COLLECTIONS, INFLUENZA, readShipped } from '../../frontend/catalogue.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSource } from '../../frontend/study/read/formats.ts';
import { fileOf, startWork } from '../support/engine.js';
import { publicData } from '../support/public-data.js';
import { largestDifference } from '../support/studies.js';

const work = startWork();
const read = async (name, role = 'expression') =>
  readSource(work, { name, blob: await openAsBlob(publicData(name)) }, role);
const shipped = (wanted) =>
  readShipped(
    work,
    COLLECTIONS.find(({ name }) => name === wanted),
  );
const only = (column, values, keep = true) => ({
  ...DEFAULT_SETTINGS,
  filters: [{ column, values, keep }],
});
const share = (values, test) => values.filter(test).length / values.length;
const quantile = (values, p) =>
  values.toSorted((a, b) => a - b)[Math.floor(p * (values.length - 1))];

/** One sample of a table as a file of its own, with each value changed or, for null, left out. */
function alone({ expression: { samples, labels, rows } }, name, change = (value) => value) {
  const j = samples.indexOf(name);
  const lines = rows.map((row, i) => [labels[0].cells[i], change(row[j], i)]);
  const text = [['gene', name], ...lines.filter(([, value]) => value !== null)].join('\n');
  return readSource(work, fileOf('patient.csv', text), 'expression');
}

describe('the smoking study, split', () => {
  let table, sheet, sources, odd, model;
  beforeAll(async () => {
    table = await read('smoking/GSE994_series_matrix.txt.gz');
    sheet = await read('smoking/GSE994_samples.tsv', 'samples');
    const chip = await read('genesets/HG_U133A.chip.gz', 'annotation');
    sources = [table, sheet, chip, await read('genesets/msigdb_c2_2005_symbols.gmt', 'sets')];
    odd = table.expression.samples.filter((_, j) => j % 2);
    ({ model } = await fitModel(work, sources, only('sample', odd, false)));
  });
  const place = (files, settings = DEFAULT_SETTINGS) => placeSamples(work, model, files, settings);

  it('spreads the other half evenly over the percentiles', async () => {
    const { placings } = await place([table], only('sample', odd));
    const all = placings.flatMap(({ percentiles }) => [...percentiles]);
    const [tails, outer] = [45, 25].map((edge) => share(all, (p) => Math.abs(p - 50) > edge));
    console.log('Held-out half:', { tails, outer });
    // The pathways share their samples, so 37 of them fix these shares only loosely.
    expect(Math.abs(tails - 0.1)).toBeLessThan(0.05);
    expect(Math.abs(outer - 0.5)).toBeLessThan(0.1);
  });

  it('tells the other half’s smokers by glutathione metabolism, which a cohort of non-smokers cannot', async () => {
    const percentiles = async (fitted, group) => {
      const set = fitted.sets.findIndex(({ name }) => name.startsWith('MAP00480_Glutathione'));
      const filters = [...only('sample', odd).filters, ...only('smoking', [group]).filters];
      const { placings } = await placeSamples(work, fitted, [table, sheet], {
        ...DEFAULT_SETTINGS,
        filters,
      });
      return placings.map((placing) => placing.percentiles[set]);
    };
    const [current, never] = [
      await percentiles(model, 'current'),
      await percentiles(model, 'never'),
    ];
    const area = share(
      current.flatMap((a) => never.map((b) => a > b)),
      Boolean,
    );
    const controls = (await fitModel(work, sources, only('smoking', ['never']))).model;
    const medians = [current, never, await percentiles(controls, 'current')].map((all) =>
      quantile(all, 0.5),
    );
    console.log('Glutathione metabolism:', { area, medians });
    expect(area).toBeGreaterThan(0.8);
    expect(medians[2]).toBeLessThan(medians[0]);
  });

  it('moves percentiles little when a fifth of the probes are missing', async () => {
    const errors = [];
    for (const name of odd.slice(0, 5)) {
      const [full] = (await place([await alone(table, name)])).placings;
      const [part] = (await place([await alone(table, name, (x, i) => (i % 5 ? x : null))]))
        .placings;
      errors.push(...part.percentiles.map((p, set) => Math.abs(p - full.percentiles[set])));
    }
    const given = errors.filter((error) => !Number.isNaN(error));
    const [median, high] = [0.5, 0.95].map((p) => quantile(given, p));
    console.log('A fifth missing:', { given: given.length / errors.length, median, high });
    expect(median).toBeLessThan(10);
  });

  it('refuses logs, another scaling target, and other tissues and platforms', async () => {
    await expect(place([await alone(table, odd[0], Math.log2)])).rejects.toThrow(/log-scale/);
    await expect(place([await alone(table, odd[0], (x) => 2 * x)])).rejects.toThrow(/higher/);
    for (const name of [
      'diabetes/Diabetes_collapsed_symbols.gct.gz',
      'paired/breast/GSE16873_breast_log2.tsv.gz',
      'paired/virus/GSE147507_RawReadCounts.tsv.gz',
    ]) {
      const other = await read(name);
      const all = other.expression.samples.length;
      await expect(place([other])).rejects.toThrow(`${all} samples cannot be scored`);
    }
  });
});

describe('airway counts', () => {
  let table, sources, fitted;
  beforeAll(async () => {
    table = await read('paired/airway/airway_rawcounts.csv.gz');
    sources = [table, await shipped('Hallmark')];
    fitted = await fitModel(work, sources, DEFAULT_SETTINGS);
  });
  const place = (file) => placeSamples(work, fitted.model, [file], DEFAULT_SETTINGS);

  it('get their own scores back one at a time, close to those of edgeR’s normalisation', async () => {
    for (const j of [0, 5]) {
      const [{ scores }] = (await place(await alone(table, fitted.samples[j]))).placings;
      expect(
        largestDifference(
          scores,
          fitted.scores.map((row) => row[j]),
        ),
      ).toBeLessThan(1e-12);
    }
    const { activity } = await new Analyser().run(work, sources, DEFAULT_SETTINGS);
    const agreement = activity.scores.map((row, set) =>
      Math.abs(row.reduce((sum, score, j) => sum + score * fitted.scores[set][j], 0)),
    );
    console.log(
      'Correlation with the study’s scores:',
      [0, 0.5].map((p) => quantile(agreement, p)),
    );
    expect(quantile(agreement, 0.5)).toBeGreaterThan(0.999);
  });

  it('score a donor who is not in the cohort', async () => {
    const donor = fitted.samples.slice(6);
    const { model } = await fitModel(work, sources, only('sample', donor, false));
    const { placings } = await placeSamples(work, model, [table], only('sample', donor));
    const set = model.sets.findIndex(({ name }) => name === 'HALLMARK_ADIPOGENESIS');
    // Dexamethasone, which the second had, induces it.
    expect(placings.map(({ percentiles }) => percentiles[set] > 50)).toEqual([false, true]);
  });

  it('caution about the same library from another pipeline, and refuse CPM and other cells', async () => {
    const { placings } = await place(
      await read('paired/airway_htseq/SRR1039508_all_counts.txt.gz'),
    );
    console.log('Another pipeline:', placings[0].traits);
    expect(placings[0].verdict).toBe('unusual');

    const total = table.expression.rows.reduce((sum, row) => sum + row[0], 0);
    const cpm = await alone(table, fitted.samples[0], (count) => (1e6 * count) / total);
    await expect(place(cpm)).rejects.toThrow(/looks like TPM or CPM/);
    const virus = await read('paired/virus/GSE147507_RawReadCounts.tsv.gz');
    await expect(place(virus)).rejects.toThrow('20 samples cannot be scored');
  });
});

it.each(['Reactome', 'GOBP'])('folds the influenza study’s hits in %s', async (collection) => {
  const files = await Promise.all(
    INFLUENZA.files.slice(0, 2).map((file) => readShipped(work, file)),
  );
  const settings = { ...DEFAULT_SETTINGS, ...INFLUENZA.settings, permutations: 2000 };
  const { study, answer } = await new Analyser().run(
    work,
    [...files, await shipped(collection)],
    settings,
  );
  const hits = (await withThemes(work, study.pathways, answer.findings)).filter(
    ({ pFwer }) => pFwer < 0.05,
  );
  const title = (set) => study.pathways.sets[set].title;
  const themes = hits
    .filter(({ set, theme }) => set === theme)
    .map((head) => hits.filter(({ theme }) => theme === head.set).map(({ set }) => title(set)));
  console.log(`${hits.length} hits in ${themes.length} themes`);
  console.log(
    themes
      .slice(0, 14)
      .map((all) => `${all.length}: ${all.slice(0, 6).join(' | ')}`)
      .join('\n'),
  );
  expect(themes.length).toBeLessThan(hits.length / 2);
  expect(themes.some((all) => all.filter((name) => /interferon/i.test(name)).length > 1)).toBe(
    true,
  );
});
