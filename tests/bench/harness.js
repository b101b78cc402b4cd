// Runs in Chromium, and times the same calls that the page makes, with two workers.
import { scoreActivity } from '../../frontend/analysis/activity.ts';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { testScores } from '../../frontend/analysis/permutation.ts';
import { COLLECTIONS, readShipped } from '../../frontend/catalogue.ts';
import { readSource, readSources } from '../../frontend/study/read/formats.ts';
import { pack } from '../../frontend/study/rows.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { browserHost } from '../../wasm/browser-host.ts';
import { Pool } from '../../wasm/pool.ts';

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

const matrices = {};

window.measure = async ({ questions, repeats }) => {
  const files = [...document.querySelector('input').files].map((blob) => ({
    name: blob.name,
    blob,
  }));
  const { sources, errors } = await readSources(work, files);
  if (errors.length > 0) throw errors[0];
  const analyser = new Analyser();
  const prepare = (question) =>
    analyser.prepare(work, sources, { ...DEFAULT_SETTINGS, ids: 'literal', question });

  const { pathways } = await prepare(null);
  const plage = await time(repeats, () => scoreActivity(work, pathways));
  const { scores } = plage.result;
  const seconds = { plage: plage.seconds };
  seconds.read = (await time(repeats, () => readSource(work, files[0], 'expression'))).seconds;

  const sets = pathways.sets.map(({ members }) => [...members]);
  const task = { repeats, samples: scores[0].length, sets, groups: {}, p: {}, stepDown: {} };
  for (const [name, question] of Object.entries(questions)) {
    const { design } = (await prepare(question)).plan;
    const test = (guard) =>
      testScores(work, scores, design, {
        permutations: 10_000,
        seed: 1,
        guard,
        signedMaxima: false,
      });
    const classical = await time(repeats, () => test(false));
    seconds[name] = classical.seconds;
    seconds[`${name} guarded`] = (await time(repeats, () => test(true))).seconds;
    if (question.kind !== 'compare') continue;
    task.groups[name] = [...design.labels].map((label) => (Number.isNaN(label) ? -1 : label));
    task.p[name] = [...classical.result.pMaxt];
    task.stepDown[name] = [...classical.result.pStepdown];
  }

  matrices.genes = async () => {
    // The peers get the values on a log scale, and only the genes that the sets hold.
    return work.pool.call('transformRows', pack(pathways.genes.rows), pathways.genes.recipe);
  };
  matrices.scores = () => pack(scores);
  return { seconds, task };
};

window.save = async (name) => {
  const href = URL.createObjectURL(new Blob([(await matrices[name]()).values]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
};
