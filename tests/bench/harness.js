// Runs in Chromium, where each job times the same calls that the page makes, with two workers.
import { COLLECTIONS, readShipped } from '../../frontend/catalogue.ts';
import { readSources } from '../../frontend/study/read/formats.ts';
import { browserHost } from '../../wasm/browser-host.ts';
import { Pool } from '../../wasm/pool.ts';

const jobs = import.meta.glob('./jobs/*.page.js');

const work = {
  pool: new Pool(browserHost(), 2),
  assets: async (file) => (await fetch(`data/${file}`)).blob(),
};

/** The median of the runs after a first one, as for the peers. */
async function time(repeats, job) {
  const times = [];
  let result;
  for (let run = 0; run <= repeats; run++) {
    const start = performance.now();
    result = await job();
    times.push((performance.now() - start) / 1000);
  }
  return { seconds: times.slice(1).sort((a, b) => a - b)[repeats >> 1], result };
}

window.pathwaySets = async () => {
  const wanted = COLLECTIONS.filter(({ name }) => name !== 'GOBP');
  const sources = await Promise.all(wanted.map((collection) => readShipped(work, collection)));
  const sets = sources
    .flatMap(({ sets }) => sets)
    .filter(({ genes }) => genes.length >= 10 && genes.length <= 500);
  return sets.map(({ name, genes }) => `${[name, 'na', ...genes].join('\t')}\n`).join('');
};

const shared = {};

window.measure = async ([job, options]) => {
  const { measure } = await jobs[`./jobs/${job}.page.js`]();
  const files = [...document.querySelector('input').files].map((blob) => ({
    name: blob.name,
    blob,
  }));
  const { sources, errors } = await readSources(work, files);
  if (errors.length > 0) throw errors[0];
  /** Leaves a typed array in the workload's folder, for the peers. */
  const share = (name, values) => (shared[name] = values);
  const result = await measure({ work, time, files, sources, share }, options);
  return { result, names: Object.keys(shared) };
};

window.save = (name) => {
  const href = URL.createObjectURL(new Blob([shared[name]]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
};
