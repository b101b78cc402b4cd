// How often GSEA finds anything in studies with no real difference. docs/gsea.md has the table.
import { expect, it } from 'vitest';
import { startWork } from '../support/engine.js';
import { gaussians, groups, margin, pairs, times, wholeSubjects } from '../support/simulate.js';

const { pool } = startWork();
const [RUNS, DRAWS, GENES, SETS, SIZE] = [2000, 99, 150, 8, 15];
const sets = {
  starts: Int32Array.from(times(SETS + 1, (set) => set * SIZE)),
  members: Int32Array.from(times(SETS * SIZE, (gene) => gene)),
};

/** Half of the variance is the subject's, and a set's genes are correlated at 0.3. */
function simulate({ subjects, labels }, spread, seed) {
  const normal = gaussians(seed);
  const own = new Float64Array(Math.max(...subjects) + 1);
  const row = new Float64Array(labels.length);
  const noise = () => {
    for (let subject = 0; subject < own.length; subject++) own[subject] = normal();
    for (let j = 0; j < row.length; j++) row[j] = Math.SQRT1_2 * (own[subjects[j]] + normal());
    return row;
  };
  const factors = times(GENES / SIZE, () => [...noise()]);
  const values = new Float64Array(GENES * labels.length);
  for (let gene = 0; gene < GENES; gene++) {
    const shared = factors[Math.floor(gene / SIZE)];
    noise().forEach((x, j) => {
      const change = Math.sqrt(0.3) * shared[j] + Math.sqrt(0.7) * x;
      values[gene * labels.length + j] = 4 + (labels[j] === 0 ? spread : 1) * change;
    });
  }
  return { rows: GENES, columns: labels.length, values };
}

async function judge(worker, scenario, seed) {
  const { design, spread = 1, metric = 'signal-to-noise', form = '2005', genes } = scenario;
  const matrix = simulate(design, spread, seed);
  const recipe = {
    columns: Int32Array.from(design.labels.keys()),
    transform: 'none',
    librarySizes: new Float64Array(),
    ranks: false,
    blocks: new Int32Array(),
  };
  const options = { form, power: 1, absolute: form === '2003' };
  const plan = { ...scenario.plan, seed };
  const [ranking] = await Promise.all([
    worker.call('rankGenes', matrix, recipe, design, metric),
    worker.call('holdLabelNull', GENES, design, metric, sets, options, plan),
    worker.call('loadLabelNull', 0, matrix, recipe),
  ]);
  const { es } = await worker.call('traceWalks', ranking.metric, sets, options);
  if (genes) await worker.call('holdGeneNull', ranking.metric, sets, options, plan);
  const { survey, scores } = await worker.call('surveyNull', { begin: 0, end: DRAWS }, es, true);
  const baseline = await worker.call('poolSurveys', [survey], es, plan, form);
  const tally = await worker.call('tallyNullScores', scores, baseline);
  return { es, ...(await worker.call('judgeEnrichment', [tally], baseline, plan, form)) };
}

async function errorRates(name, scenario, runs = RUNS) {
  const plan = await pool.call('planLabelNull', scenario.design, DRAWS, 1);
  const results = await pool.spread({
    items: times(runs, (run) => run + 1),
    run: (worker, seed) => judge(worker, { ...scenario, plan }, seed),
  });
  const rate = (field, counts = () => true) =>
    results.filter((each) => each[field].some((p, set) => p <= 0.05 && counts(each.es[set])))
      .length / runs;
  const rates = {
    both: rate('pFwerBoth'),
    up: rate('pFwer', (es) => es >= 0),
    either: rate('pFwer'),
    fdr: rate('q'),
  };
  console.log(name, JSON.stringify(rates));
  return rates;
}

it.each([
  ['8 and 12', { design: groups('welch', 8, 12) }],
  ['8 and 12, by t', { design: groups('welch', 8, 12), metric: 't' }],
  ['8 and 12, 2003', { design: groups('welch', 8, 12), metric: 'unfloored', form: '2003' }],
  ['10 pairs', { design: pairs(10) }],
  ['12 subjects', { design: wholeSubjects(6) }],
])('holds the family-wise error for %s', { timeout: 300_000 }, async (name, scenario) => {
  const { both, up } = await errorRates(name, scenario);
  expect(Math.abs(both - 0.05)).toBeLessThan(margin(0.05, RUNS));
  expect(Math.abs(up - 0.05)).toBeLessThan(margin(0.05, RUNS));
});

// Permuting labels assumes equal spread, so 5% is out of reach here. The result's note says so.
it('stays within the twofold error that it warns of', { timeout: 300_000 }, async () => {
  const scenario = { design: groups('welch', 5, 20), spread: 2 };
  expect((await errorRates('5 noisy and 20', scenario)).both).toBeLessThan(2 * 0.05);
});

it('loses it when correlated genes are permuted', { timeout: 300_000 }, async () => {
  const scenario = { design: groups('welch', 8, 12), genes: true };
  expect((await errorRates('8 and 12, genes permuted', scenario, 200)).both).toBeGreaterThan(0.5);
});
