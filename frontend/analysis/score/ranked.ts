// The scores that rank every measured gene within each sample: ssGSEA, GSVA and singscore.
import { borrow } from '../../../wasm/buffers.ts';
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type { Matrix, Range, Recipe } from '../../../wasm/core.ts';
import { ranges } from '../../../wasm/pool.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { examples, InputError, whole } from '../../messages.ts';
import type { Kernel } from '../../settings/score.ts';
import { pack, packSlice, rowsOf, spreadRows, widthOf, type Rows } from '../../study/rows.ts';
import { flatten } from '../../study/sets.ts';
import { breathe, mapGently, spread, type Work } from '../../work.ts';
import type { ScoreOptions } from '../activity.ts';
import type { Study } from '../analyser.ts';

type Kind = 'ssgsea' | 'singscore' | 'gsva-sum' | 'gsva-extreme' | 'gsva-distance';

/** A row for each gene in the file's order, which breaks ties, and the columns that take part. */
interface Values {
  rows: Rows;
  columns: ArrayLike<number>;
}

/** So many values stay in the processor's cache. */
const VALUES_PER_CALL = 2 ** 17;
/** What a worker holds at a time: 20 MB. Narrow blocks would fetch every row from memory often. */
const VALUES_PER_BLOCK = 2.6e6;
/** A kernel compares every two samples for every gene. These are for one worker. */
const PAIRS_PER_CALL = 1e7;
const PAIRS_PER_MINUTE = 2e10;
/** 20,000 genes in 1,000 samples. Beyond this a kernel is used only if it was asked for. */
const MOST_PAIRS_UNASKED = 1e10;

function fileOrder({ genes: { positions } }: Study): number[] {
  return indicesOf(positions).sort((a, b) => at(positions, a) - at(positions, b));
}

/** Centring a gene would destroy its rank within a sample, so pairs and covariates are left out. */
function plainRecipe({ scaling }: Study): Recipe {
  return { ...scaling.recipe, ranks: false, blocks: new Int32Array() };
}

function computed(parts: Matrix[]): Values {
  const rows = parts.flatMap(rowsOf);
  return { rows, columns: indicesOf(at(rows, 0)) };
}

/** Ranges of the rows' columns, each with the samples that lie in it. */
function blocksOf(work: Work, { rows, columns }: Values) {
  const width = widthOf(rows);
  const blocks = Math.max(2 * work.pool.size, (rows.length * width) / VALUES_PER_BLOCK);
  const size = Math.ceil(width / Math.ceil(blocks));
  const all = ranges(width, size).map((range) => ({ range, samples: [] as number[] }));
  for (const j of indicesOf(columns)) at(all, Math.floor(at(columns, j) / size)).samples.push(j);
  return all.filter(({ samples }) => samples.length > 0);
}

/** Gives a worker every gene's values in some columns. One slice is packed while another loads. */
async function loadSamples(worker: CoreWorker, rows: Rows, range: Range, columns: number[]) {
  const within = Int32Array.from(columns, (column) => column - range.begin);
  let previous = Promise.resolve();
  for (const { begin, end } of ranges(rows.length, VALUES_PER_CALL / (range.end - range.begin))) {
    const slice = pack(rows.slice(begin, end), range, borrow);
    const next = worker.call('loadSamples', begin, slice, within);
    next.catch(() => undefined);
    await previous;
    previous = next;
  }
  await previous;
}

function refuseWholeSets({ genes, pathways }: Study): void {
  const count = genes.names.length;
  const names = pathways.sets.flatMap(({ name, members }) => (members.length < count ? [] : name));
  if (names.length === 0) return;
  const others = names.length < pathways.sets.length;
  throw new InputError(
    `This score ranks a set’s genes against all the others, but ${examples(names)} ${names.length > 1 ? 'hold' : 'holds'} all ${whole(count)} usable genes. Give the whole expression table, or use PLAGE or combined z.`,
    {
      choices: others
        ? [{ label: 'Leave out sets of that size', patch: { maxSize: count - 1 } }]
        : [],
    },
  );
}

async function scoreSamples(
  work: Work,
  study: Study,
  kind: Kind,
  read: (rows: Rows) => Promise<Values>,
): Promise<{ scores: Rows; range: number }> {
  refuseWholeSets(study);
  const { genes, pathways } = study;
  const order = fileOrder(study);
  const places = new Map(order.map((gene, place) => [genes.rows[gene], place]));
  const placeOf = Int32Array.from(pathways.genes.rows, (row) => places.get(row) ?? -1);
  const sets = flatten(pathways.sets);
  sets.members.forEach((gene, i) => (sets.members[i] = placeOf[gene] ?? -1));
  await breathe(work);

  const values = await read(pick(genes.rows, order));
  const { rows, columns } = values;
  const scores = await mapGently(work, pathways.sets, () => new Float64Array(columns.length));
  const parts = await spread(work, 'Scoring pathways', {
    items: blocksOf(work, values),
    open: (worker) => worker.call('holdScorer', sets, order.length, kind),
    async run(worker, { range, samples }) {
      await loadSamples(worker, rows, range, pick(columns, samples));
      const { scores: block, lowest, highest } = await worker.call('scoreSamples');
      let cell = 0;
      for (const row of scores) for (const j of samples) row[j] = block.values[cell++] ?? NaN;
      return [lowest, highest];
    },
  });
  const ends = parts.flat();
  return { scores, range: Math.max(...ends) - Math.min(...ends) };
}

function scoreRanks(work: Work, study: Study, kind: Kind) {
  const recipe = plainRecipe(study);
  return scoreSamples(work, study, kind, async (rows) => {
    // The other transforms keep the order within a sample, so the values serve as they were read.
    if (study.genes.complete && recipe.transform !== 'log2-plus-one')
      return { rows, columns: recipe.columns };
    return computed(
      await spreadRows(work, 'Preparing genes', rows, (worker, slice) =>
        worker.call('plainValues', slice, recipe),
      ),
    );
  });
}

export async function scoreSingscore(work: Work, study: Study): Promise<Rows> {
  return (await scoreRanks(work, study, 'singscore')).scores;
}

export async function scoreSsgsea(
  work: Work,
  study: Study,
  { normalise }: ScoreOptions,
): Promise<Rows> {
  const { scores, range } = await scoreRanks(work, study, 'ssgsea');
  if (!normalise || range === 0) return scores;
  const parts = await spreadRows(work, 'Scaling scores', scores, (worker, slice) =>
    worker.call('divideScores', slice, range),
  );
  return parts.flatMap(rowsOf);
}

/** Estimated counts, as from Salmon, pass once they have been recognised as counts. */
async function requireCounts(work: Work, { genes, scaling }: Study): Promise<void> {
  const { transform, columns } = scaling.recipe;
  if (transform === 'log-cpm') return;
  const surveys = await spreadRows(work, 'Checking counts', genes.rows, (worker, slice) =>
    worker.call('surveyValues', slice, columns),
  );
  const { total } = await work.pool.call('recogniseScale', surveys);
  const present = total.present.reduce((sum, count) => sum + count, 0);
  if (total.negatives === 0 && total.whole + total.zeros === present) return;
  throw new InputError(
    `The Poisson kernel is for raw counts, but the data look like ${scaling.found} and are not all whole numbers from 0 up.`,
    { choices: [{ label: 'Use the Gaussian kernel', patch: { kernel: 'gaussian' } }] },
  );
}

/** Names the kernel's step, with its likely duration if that is long; asks first if none was chosen. */
function planKernel(work: Work, { genes, samples }: Study, kernel: Kernel | null): string {
  const step = 'Placing each value among its gene’s';
  const pairs = (genes.names.length * samples.names.length ** 2) / 2;
  if (kernel === 'none' || pairs <= MOST_PAIRS_UNASKED) return step;
  const minutes = Math.ceil(pairs / PAIRS_PER_MINUTE / work.pool.size);
  const wait = `about ${whole(minutes)} min`;
  if (kernel) return `Kernel, ${wait}`;
  throw new InputError(
    `GSVA’s kernel compares every two samples, which for ${whole(samples.names.length)} samples takes ${wait} on ${whole(work.pool.size)} of this computer’s cores. With so many samples it smooths little, and GSVA 2 uses none.`,
    {
      choices: [
        { label: 'Use no kernel', patch: { kernel: 'none' } },
        { label: 'Wait for the Gaussian kernel', patch: { kernel: 'gaussian' } },
      ],
    },
  );
}

export async function scoreGsva(work: Work, study: Study, options: ScoreOptions): Promise<Rows> {
  const { maxDiff, absRanking } = options;
  const kind = !maxDiff ? 'gsva-extreme' : absRanking ? 'gsva-distance' : 'gsva-sum';
  const kernel = options.kernel ?? 'gaussian';
  const step = planKernel(work, study, options.kernel);
  const recipe = plainRecipe(study);
  if (kernel === 'poisson') {
    await requireCounts(work, study);
    recipe.transform = 'none';
  }
  const samples = recipe.columns.length;
  const { scores } = await scoreSamples(work, study, kind, async (rows) => {
    const affordable = kernel === 'none' ? Infinity : Math.max(2, PAIRS_PER_CALL / samples ** 2);
    const size = Math.min(affordable, VALUES_PER_CALL / widthOf(rows));
    return computed(
      await spread(work, step, {
        items: ranges(rows.length, 2 * Math.floor(size / 2)),
        run: (worker, range) => worker.call('kernelLevels', packSlice(rows, range), recipe, kernel),
      }),
    );
  });
  return scores;
}
