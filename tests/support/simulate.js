// Seeded data for tests, and simulations of error and power on the shipped module.
import { pack, rowsOf } from '../../frontend/study/rows.ts';

/** Standard normal values, by Box and Muller from a 32-bit counter and MurmurHash3's finaliser. */
export function gaussians(seed) {
  let state = Math.imul(seed, 0x632be5ab);
  const uniform = () => {
    let z = (state = (state + 0x9e3779b9) | 0);
    z = Math.imul(z ^ (z >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return (((z ^ (z >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

let table;

/** Several times quicker: draws from a table of 65,536 of those values and their negatives. */
export function tabledGaussians(seed) {
  table ??= Float64Array.from({ length: 2 ** 16 }, gaussians(0));
  let state = Math.imul(seed, 0x632be5ab);
  return () => {
    let z = (state = (state + 0x9e3779b9) | 0);
    z = Math.imul(z ^ (z >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return table[z >>> 16] * (1 - ((z >>> 14) & 2));
  };
}

export const times = (length, make) => Array.from({ length }, (_, i) => make(i));

export function designOf(statistic, labels, subjects = labels.keys()) {
  return { statistic, labels: Float64Array.from(labels), subjects: Int32Array.from(subjects) };
}

const labelsOf = (sizes) => sizes.flatMap((size, group) => times(size, () => group));

export const groups = (statistic, ...sizes) => designOf(statistic, labelsOf(sizes));

export const pairs = (count) =>
  designOf(
    'paired',
    labelsOf([count, count]),
    times(2 * count, (j) => j % count),
  );

/** A skewed covariate, whose first third is above 0. */
export const covariate = (statistic, count) =>
  designOf(
    statistic,
    times(count, (j) => Math.log(count / (3 * j + 2))),
  );

/** Two groups of `count` subjects, who give one to four samples each. */
export function wholeSubjects(count) {
  const subjects = labelsOf(times(2 * count, (subject) => 1 + (subject % 4)));
  return designOf(
    'welch',
    subjects.map((subject) => Number(subject >= count)),
    subjects,
  );
}

export const adjusted = (design, ...terms) => ({
  ...design,
  covariates: pack(terms.map((term) => Float64Array.from(design.labels, (_, j) => term(j)))),
});

/** Exponential times that rise with `j`, a third of them censored. */
export const followUp = (count) => ({
  ...designOf(
    'cox',
    times(count, (j) => Math.ceil(-20 * Math.log(1 - (j + 0.5) / count))),
  ),
  events: Float64Array.from(times(count, (j) => Number(j % 3 !== 1))),
});

const SETS = 100;

/** The first group, the highest third of a covariate, or the shortest third of the times. */
function inFirstGroup({ statistic, labels }, j) {
  if (statistic === 'cox') return j < labels.length / 3;
  return statistic === 'pearson' || statistic === 'spearman' ? labels[j] > 0 : labels[j] === 0;
}

/**
 * Noise but for `shift` in the first set, and `apart` in every row of the third group. Half of
 * the variance belongs to the subject, `correlation` of it is shared by all rows and `coherence`
 * by a set's genes, and `spread` multiplies the first group's deviation. Each covariate moves each
 * row by 2 ± 2 deviations.
 */
function simulateRows(normal, scenario) {
  const { design, genes = 1, correlation = 0, coherence = 0 } = scenario;
  const { spread = 1, shift = 0, apart = 0 } = scenario;
  const { labels, subjects, covariates } = design;
  const first = Array.from(labels, (_, j) => inFirstGroup(design, j));
  const repeated = new Set(subjects).size < subjects.length;
  const draw = () => {
    const own = first.map(normal);
    return repeated ? first.map((_, j) => (own[subjects[j]] + normal()) * Math.SQRT1_2) : own;
  };
  const terms = covariates ? rowsOf(covariates) : [];
  const shared = draw();
  const [all, some, own] = [correlation, coherence, 1 - correlation - coherence].map(Math.sqrt);
  return times(SETS, (set) => {
    const factor = coherence > 0 ? draw() : shared;
    return times(genes, () => {
      const row = draw();
      for (let j = 0; j < row.length; j++) {
        const noise = all * shared[j] + some * factor[j] + own * row[j];
        row[j] = first[j] ? spread * noise + (set === 0 ? shift : 0) : noise;
        if (labels[j] === 2) row[j] += apart;
      }
      for (const term of terms) {
        const effect = 2 + 2 * normal();
        for (let j = 0; j < row.length; j++) row[j] += effect * term[j];
      }
      return row;
    });
  }).flat();
}

async function scoreGenes(worker, genes, { statistic, subjects, covariates }) {
  const recipe = {
    columns: [...subjects.keys()],
    transform: 'none',
    librarySizes: [],
    ranks: false,
    blocks: statistic === 'paired' ? subjects : [],
    covariates,
  };
  const starts = times(SETS + 1, (set) => (set * genes.rows) / SETS);
  const sets = { starts, members: times(genes.rows, (gene) => gene) };
  const [, , { scores }] = await Promise.all([
    worker.call('holdGenes', genes.rows, genes.columns),
    worker.call('loadGenes', 0, genes, recipe),
    // Only the flags depend on the number of blocks.
    worker.call('scorePlage', sets, { blocks: 1 }),
  ]);
  return scores;
}

async function permute(worker, scores, design, seed) {
  // (b + 1) / 200 is at most 0.05 for exactly 5% of exchangeable null studies.
  const options = { permutations: 199, seed, guard: true, signedMaxima: false };
  const [nulls] = await Promise.all([
    worker.call('planTest', design, options),
    worker.call('holdTest', scores, design, options),
  ]);
  const parts = await Promise.all(
    nulls.map(({ draws }, which) => worker.call('countDraws', which, { begin: 0, end: draws })),
  );
  return worker.call('finishTest', parts);
}

/**
 * The share of `runs` studies in which step-down p is at most 0.05: for any set or, given a
 * `shift`, for the shifted one; given `apart`, for any contrast of the first two of three groups.
 * `guarded` is `p_fwer`, and `plain` is `p_stepdown`. Given `genes`, that many are simulated for
 * each set and scored; otherwise the scores are simulated. `test` names a parametric test to use,
 * and `ignore` hides the covariates from the analysis.
 */
export async function rejectionRate(pool, scenario, runs) {
  const { shift, apart, genes, test, ignore } = scenario;
  const design = ignore ? { ...scenario.design, covariates: undefined } : scenario.design;
  const normal = (scenario.source ?? gaussians)(1);
  const rejects = (p) =>
    shift ? p[0] <= 0.05 : p.some((each, i) => each <= 0.05 && (!apart || i % 3 === 0));
  const results = await pool.spread({
    items: times(runs, (seed) => seed),
    async run(worker, seed) {
      const rows = pack(simulateRows(normal, scenario));
      const scores = genes ? await scoreGenes(worker, rows, design) : rows;
      const { pFwer, pStepdown = pFwer } = await (test
        ? worker.call(test, scores, design)
        : permute(worker, scores, design, seed));
      return { guarded: rejects(pFwer), plain: rejects(pStepdown) };
    },
  });
  const share = (key) => results.filter((result) => result[key]).length / runs;
  return { guarded: share('guarded'), plain: share('plain') };
}

/** Three standard errors of a simulated rate. */
export const margin = (rate, runs) => 3 * Math.sqrt((rate * (1 - rate)) / runs);

export const NULL_DESIGNS = {
  'Welch, 8 and 12': groups('welch', 8, 12),
  'Pooled, 8 and 12': groups('pooled', 8, 12),
  'ANOVA, 6, 8 and 10': groups('anova', 6, 8, 10),
  'Pearson, 21': covariate('pearson', 21),
  'Spearman, 21': covariate('spearman', 21),
  '12 pairs': pairs(12),
  'Whole subjects, 8 and 8': wholeSubjects(8),
};
