import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import {
  COLLECTIONS,
  EXAMPLES,
  INFLUENZA,
  readShipped,
  SHIPPED_FILES,
} from '../../frontend/catalogue.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { startWork } from '../support/engine.js';

const work = startWork(1);
const read = (name) =>
  readShipped(
    work,
    COLLECTIONS.find((entry) => entry.name === name),
  );

it('lists every shipped file, so that the page can fetch them all beforehand', () => {
  const files = readdirSync(new URL('../../frontend/public/data', import.meta.url));
  expect(SHIPPED_FILES.toSorted()).toEqual(files.toSorted());
});

it.each(COLLECTIONS)('gives $name as many sets as it says, each named once', async (entry) => {
  const { sets, notes } = await readShipped(work, entry);
  expect(sets).toHaveLength(entry.count);
  expect(new Set(sets.map(({ name }) => name)).size).toBe(entry.count);
  expect(sets.filter(({ name }) => /^(KEGG|BIOCARTA)_/.test(name))).toEqual([]);
  expect(sets.filter(({ title, genes }) => !/[a-z]/.test(title) || genes.length < 5)).toEqual([]);
  expect(notes[0].text).toContain(entry.licence);
});

// Sizes and members are those of msigdbr's own tables.
it.each([
  ['Hallmark', 'HALLMARK_TNFA_SIGNALING_VIA_NFKB', 'TNF-alpha signaling via NF-kB', 200, 'NFKBIA'],
  ['Reactome', 'REACTOME_AURKA_ACTIVATION_BY_TPX2', 'AURKA Activation by TPX2', 72, 'TPX2'],
  ['WikiPathways', 'WP_PPAR_SIGNALING_PATHWAY', 'PPAR signaling pathway', 67, 'PPARG'],
  ['GOBP', 'GOBP_FATTY_ACID_ELONGATION', 'Fatty acid elongation', 13, 'ELOVL6'],
])('keeps the names and members of %s', async (collection, name, title, size, member) => {
  const set = (await read(collection)).sets.find((each) => each.name === name);
  expect(set.title).toBe(title);
  expect(new Set(set.genes).size).toBe(size);
  expect(set.genes).toContain(member);
});

const studies = EXAMPLES.flatMap((example) => [example, ...(example.others ?? [])]);

it.each(studies)('has the samples that the settings of $name ask for', async (study) => {
  const sources = await Promise.all(study.files.map((file) => readShipped(work, file)));
  const settings = { ...DEFAULT_SETTINGS, ...study.settings };
  const { samples, plan } = await new Analyser().prepare(work, sources, settings);
  const sizes = {
    'Influenza challenge': 17,
    'Influenza illness': 18,
    'Vaccine GSE59635': 16,
    'Vaccine GSE59654': 22,
  };
  expect(samples.names).toHaveLength(sizes[study.name]);
  expect(plan.design.statistic).toBe(study === INFLUENZA ? 'welch' : 'paired');
});
