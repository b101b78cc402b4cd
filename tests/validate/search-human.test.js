// Whether a search finds the same biology in another experiment. docs/library.md says how far this
// is an independent test of the default measure.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { mergeLibraries } from '../../frontend/analysis/library/library.ts';
import { MEASURES } from '../../frontend/settings/search.ts';
import { parseTsv } from '../support/command.js';
import { publicData } from '../support/public-data.js';
import { percent, searchAll, signatures, unzipped, work, written } from '../support/retrieval.js';

const shipped = (name) =>
  fileURLToPath(new URL(`../../frontend/public/data/${name}`, import.meta.url));

/** Each experiment's library, and the names of the signatures of an interferon response. */
async function humanStudies(collections) {
  const make = (study, expression, sheet, ...args) =>
    signatures(
      study,
      '--expression',
      expression,
      '--samples',
      sheet,
      '--sets',
      ...collections,
      ...args,
    );
  const samplesOf = (path) => unzipped(path).split('\n', 1)[0].split('\t').slice(1);
  const sheetOf = (name, samples, describe) =>
    written(name, [
      ['sample', 'group', 'unit'],
      ...samples.map((each) => [each, ...describe(each)]),
    ]);

  const VIRUS = 'paired/virus/GSE147507_RawReadCounts.tsv.gz';
  const experimentOf = (sample) => /^(SARS004|CoV002|svRNA184|3_9)/.exec(sample)[0];
  const virusSheet = sheetOf('virus.tsv', samplesOf(VIRUS), (sample) => [
    sample.includes('mock') ? 'mock' : 'infected',
    experimentOf(sample),
  ]);
  const BREAST = 'paired/breast/GSE16873_breast_log2.tsv.gz';
  const breastSheet = sheetOf('breast.tsv', samplesOf(BREAST), (sample) => sample.split('_'));
  const fluSheet = shipped('influenza-samples.tsv');

  const virus = await make(
    'virus',
    publicData(VIRUS),
    virusSheet,
    '--controls',
    'group=mock',
    '--within',
    'unit',
  );
  const experiments = virus.entries.map((entry) => ({
    ...entry,
    study: experimentOf(entry.sample),
  }));
  const { library } = await mergeLibraries(work, [
    { ...virus, entries: experiments },
    await make(
      'breast',
      publicData(BREAST),
      breastSheet,
      '--controls',
      'group=HN',
      '--pair',
      'unit',
    ),
    await make(
      'airway',
      publicData('paired/airway/airway_rawcounts.csv.gz'),
      publicData('paired/airway/airway_metadata.csv'),
      ...['--controls', 'dex=control', '--pair', 'celltype'],
    ),
    await make(
      'smoking',
      publicData('smoking/GSE994_series_matrix.txt.gz'),
      publicData('smoking/GSE994_samples.tsv'),
      ...['--annotation', publicData('genesets/HG_U133A.chip.gz'), '--controls', 'smoking=never'],
    ),
    await make(
      ...['influenza', shipped('influenza-expression.tsv.gzip'), fluSheet],
      ...['--controls', 'hours=0', '--pair', 'subject'],
    ),
  ]);
  const ill = parseTsv(readFileSync(fluSheet, 'utf8')).filter(
    ({ condition, hours }) => condition === 'symptomatic' && hours >= 45,
  );
  const infected = experiments.filter(({ study }) => study !== '3_9');
  return { library, interferon: new Set([...ill, ...infected].map(({ sample }) => sample)) };
}

it.each([[['hallmark']], [['hallmark', 'reactome', 'wikipathways']]])(
  'finds an interferon response in another experiment, on %s',
  async (collections) => {
    const { library, interferon } = await humanStudies(collections);
    const queries = library.entries.filter(({ sample }) => interferon.has(sample));
    const right = {};
    for (const measure of MEASURES) {
      const flags = {};
      for (const study of new Set(queries.map(({ study }) => study))) {
        const others = {
          ...library,
          entries: library.entries.filter((each) => each.study !== study),
        };
        const own = queries.filter((each) => each.study === study);
        const all = await searchAll(others, library, own, { measure });
        flags[study] = all.map(({ similar }) => interferon.has(similar[0]?.entry.sample));
      }
      const tallies = Object.entries(flags).map(([study, each]) => [
        study,
        `${each.filter(Boolean).length}/${each.length}`,
      ]);
      right[measure] = {
        all: percent(Object.values(flags).flat()),
        ...Object.fromEntries(tallies),
      };
    }
    console.log(`${queries.length} queries among ${library.entries.length} signatures`);
    console.table(right);
    expect(queries).toHaveLength(89);
    expect(right.combined.all).toBeGreaterThanOrEqual(
      Math.max(80, right.jaccard.all, right.euclidean.all),
    );
  },
);
