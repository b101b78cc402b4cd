// Seeded data for tests, and simulations of error and power on the shipped module.
import { pack } from '../../frontend/study/rows.ts';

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

const SETS = 100;

/**
 * Noise but for `shift` in the first row. Half of the variance belongs to the subject,
 * `correlation` of it is shared by all rows, and `spread` multiplies the first group's deviation.
 */
function simulateRows(normal, count, { design, correlation = 0, spread = 1, shift = 0 }) {
  const { labels, subjects, statistic } = design;
  const isCorrelation = statistic === 'pearson' || statistic === 'spearman';
  const inFirstGroup = (j) => (isCorrelation ? labels[j] > 0 : labels[j] === 0);
  const repeated = new Set(subjects).size < subjects.length;
  const draw = () => {
    const own = labels.map(normal);
    return repeated ? labels.map((_, j) => (own[subjects[j]] + normal()) * Math.SQRT1_2) : own;
  };
  const shared = draw();
  return times(count, (set) =>
    draw().map((own, j) => {
      const noise = Math.sqrt(correlation) * shared[j] + Math.sqrt(1 - correlation) * own;
      return inFirstGroup(j) ? spread * noise + (set === 0 ? shift : 0) : noise;
    }),
  );
}

async function scoreGenes(worker, genes, { statistic, subjects }) {
  const paired = statistic === 'paired';
  await worker.call('holdGenes', genes.rows, genes.columns);
  await worker.call('loadGenes', 0, genes, {
    columns: [...subjects.keys()],
    transform: 'none',
    librarySizes: [],
    ranks: false,
    blocks: paired ? subjects : [],
  });
  const starts = times(SETS + 1, (set) => (set * genes.rows) / SETS);
  const sets = { starts, members: times(genes.rows, (gene) => gene) };
  const blocks = paired ? genes.columns / 2 : 1;
  return (await worker.call('scorePlage', sets, { blocks })).scores;
}

/**
 * The share of `runs` studies in which step-down p is at most 0.05: for any set or, given a
 * `shift`, for the shifted one. `guarded` is `p_fwer`, and `plain` is `p_stepdown`. Given
 * `genes`, that many are simulated for each set and scored; otherwise the scores are simulated.
 */
export async function rejectionRate(pool, scenario, runs) {
  const { design, shift, genes } = scenario;
  const normal = gaussians(1);
  const rejects = (p) => (shift ? p[0] : Math.min(...p)) <= 0.05;
  const results = await pool.spread({
    items: times(runs, (seed) => seed),
    async run(worker, seed) {
      // (b + 1) / 200 is at most 0.05 for exactly 5% of exchangeable null studies.
      const options = { permutations: 199, seed, guard: true, signedMaxima: false };
      const rows = pack(simulateRows(normal, SETS * (genes ?? 1), scenario));
      const scores = genes ? await scoreGenes(worker, rows, design) : rows;
      const [nulls] = await Promise.all([
        worker.call('planTest', design, options),
        worker.call('holdTest', scores, design, options),
      ]);
      const parts = await Promise.all(
        nulls.map(({ draws }, which) => worker.call('countDraws', which, { begin: 0, end: draws })),
      );
      const { pFwer, pStepdown } = await worker.call('finishTest', parts);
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
