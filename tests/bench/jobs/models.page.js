import { scoreActivity } from '../../../frontend/analysis/activity.ts';
import { Analyser } from '../../../frontend/analysis/analyser.ts';
import { modelLines, readModel } from '../../../frontend/analysis/model/file.ts';
import { fitModel } from '../../../frontend/analysis/model/fit.ts';
import { placeSamples } from '../../../frontend/analysis/model/place.ts';
import { findMetagenes } from '../../../frontend/analysis/outlook/metagenes.ts';
import { findMetapathways } from '../../../frontend/analysis/outlook/metapathways.ts';
import { findThemes } from '../../../frontend/analysis/themes.ts';
import { COLLECTIONS, readShipped } from '../../../frontend/catalogue.ts';
import { DEFAULT_SETTINGS } from '../../../frontend/settings.ts';

export async function measure({ work, time, sources }, { repeats }) {
  const seconds = {};
  const timed = async (title, job) => {
    const timing = await time(repeats, job);
    seconds[title] = timing.seconds;
    return timing.result;
  };
  const settings = { ...DEFAULT_SETTINGS, ids: 'literal' };
  const analyser = new Analyser();
  const { pathways, samples } = await analyser.prepare(work, sources, settings);

  const fitted = await timed('Fit a model', () => fitModel(work, sources, settings, analyser));
  const file = { name: 'model.epmodel', blob: new Blob([...modelLines(fitted.model)]) };
  const model = await timed('Open it', () => readModel(work, file));
  const place = (filters) => placeSamples(work, model, sources, { ...settings, filters }, analyser);
  await timed('Score one sample', () =>
    place([{ column: 'sample', values: samples.names.slice(0, 1), keep: true }]),
  );
  const { placings } = await timed('Score all', () => place([]));
  const same = (score, set, j) => Math.abs(score - fitted.scores[set][j]) < 1e-10;
  if (!placings.every(({ scores }, j) => scores.every((score, set) => same(score, set, j))))
    throw new Error('The cohort did not get its own scores back.');

  const { scores } = await scoreActivity(work, pathways);
  await timed('3 metagenes a set', () => findMetagenes(work, pathways));
  await timed('6 metapathways', () => findMetapathways(work, scores));

  const ontology = await readShipped(
    work,
    COLLECTIONS.find(({ name }) => name === 'GOBP'),
  );
  const genes = [...new Set(ontology.sets.flatMap((set) => set.genes))];
  const numbers = new Map(genes.map((gene, i) => [gene, i]));
  const sets = ontology.sets.map((set) => ({
    members: Int32Array.from(set.genes, (gene) => numbers.get(gene)),
  }));
  const ranked = sets.map((_, set) => ({ set, kind: '' }));
  await timed('Themes of GO BP', () => findThemes(work, sets, genes.length, ranked));
  return seconds;
}
