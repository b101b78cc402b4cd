import { bitmapOf, encode } from '../../../frontend/analysis/library/entry.ts';
import { readLibraries, writeLibrary } from '../../../frontend/analysis/library/file.ts';
import { libraryOf } from '../../../frontend/analysis/library/library.ts';
import { Searcher } from '../../../frontend/analysis/library/search.ts';
import { COLLECTIONS, readShipped } from '../../../frontend/catalogue.ts';
import { DEFAULT_SEARCH } from '../../../frontend/settings/search.ts';
import { gaussians, times } from '../../support/simulate.js';

const TREATMENTS = 400;
const STUDY_SIZE = 50;

async function realPathways(work, count) {
  const sets = [];
  for (const collection of COLLECTIONS.filter(({ name }) => name !== 'GOBP')) {
    const source = await readShipped(work, collection);
    sets.push(...source.sets.map((set) => ({ ...set, collection: collection.name })));
  }
  const zeros = new Float64Array(count);
  const signature = { sample: '', study: '', fingerprint: zeros, pef: zeros, sbef: zeros };
  return (await libraryOf(work, { sets: sets.slice(0, count), signatures: [signature] })).pathways;
}

/** Each study lacks other pathways, and about a fifth of every signature's PEF is not zero. */
function invent(pathways, count) {
  const width = pathways.length;
  const normal = gaussians(1);
  const noise = Float64Array.from({ length: 1_000_003 + width }, normal);
  const effects = times(TREATMENTS, () => Float64Array.from({ length: width }, normal));
  const [fingerprint, pef, sbef] = times(3, () => new Float64Array(width));
  const entries = times(count / STUDY_SIZE, (study) => {
    const columns = times(width, (j) => j).filter((j) => (j + study) % (50 + (study % 47)) > 0);
    const tested = bitmapOf(columns, width);
    return times(STUDY_SIZE, (k) => {
      const i = study * STUDY_SIZE + k;
      const [effect, start] = [effects[i % TREATMENTS], (i * 7919) % 1_000_003];
      for (let j = 0; j < width; j++) {
        const z = (fingerprint[j] = 1.2 * effect[j] + noise[start + j]);
        pef[j] = Math.abs(z) > 2 ? z - 2 * Math.sign(z) : 0;
        sbef[j] = Math.abs(z) > 3.3 ? Math.sign(z) : 0;
      }
      return {
        sample: `GSM${i}`,
        study: `GSE${study}`,
        condition: `treatment ${i % TREATMENTS}`,
        description: `GSM${i} over the mean of 3 controls`,
        organism: 'human',
        collection: 'Hallmark, Reactome, WikiPathways',
        tested,
        ...encode({ fingerprint, pef, sbef }, columns),
      };
    });
  });
  return { pathways, entries: entries.flat() };
}

async function once(job) {
  const start = performance.now();
  return [await job(), (performance.now() - start) / 1000];
}

export async function measure({ work, time }, { signatures, pathways }) {
  const blob = await writeLibrary(work, invent(await realPathways(work, pathways), signatures));
  const [{ library }, open] = await once(() => readLibraries(work, [{ name: 'library', blob }]));
  const searcher = new Searcher(library);
  let next = 0;
  // Each query is of another study, and so has other pathways.
  const search = async (measure) => {
    const entry = library.entries[(next += 7001) % signatures];
    const options = { ...DEFAULT_SEARCH, measure, seed: 1 };
    const { similar, compared } = await searcher.search(work, { from: library, entry }, options);
    if (
      compared !== signatures - 1 ||
      similar.some((each) => each.entry.condition !== entry.condition)
    )
      throw new Error(`The search by ${measure} missed the treatment of ${entry.sample}.`);
  };

  const seconds = { Open: open };
  [, seconds['First query']] = await once(() => search(DEFAULT_SEARCH.measure));
  seconds['Each query'] = (await time(11, () => search(DEFAULT_SEARCH.measure))).seconds;
  seconds['Each by Jaccard'] = (await time(11, () => search('jaccard'))).seconds;
  searcher.close();
  const size = `${signatures.toLocaleString('en-US')} × ${pathways.toLocaleString('en-US')}`;
  return { size, megabytes: Math.round(blob.size / 1e6), seconds };
}
