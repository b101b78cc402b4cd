// The scores that rank every measured gene within each sample: ssGSEA, GSVA and singscore.
import { borrow } from '../../../wasm/buffers.ts';
import type { Matrix, Recipe, SampleScores } from '../../../wasm/core.ts';
import { ranges } from '../../../wasm/pool.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { examples, InputError, whole } from '../../messages.ts';
import type { Kernel } from '../../settings/score.ts';
import { packSlice, rowsOf, spreadRows, type Rows } from '../../study/rows.ts';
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

/** So many values fit a buffer that is used again, and are some 5 ms of work. */
const VALUES_PER_CALL = 2 ** 18;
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

/** Some samples' values, with a row for each sample. */
function packSamples(rows: Rows, columns: Int32Array): Matrix {
  const [genes, width] = [rows.length, columns.length];
  const values = new Float64Array(borrow(8 * genes * width), 0, genes * width);
  for (let i = 0; i < genes; i++) {
    const row = rows[i] ?? values;
    for (let j = 0; j < width; j++) values[j * genes + i] = row[columns[j] ?? 0] ?? NaN;
  }
  return { rows: width, columns: genes, values };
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
  const columns = Int32Array.from(values.columns);
  const scores = await mapGently(work, pathways.sets, () => new Float64Array(columns.length));
  let [lowest, highest] = [Infinity, -Infinity];
  const keep = (part: SampleScores, begin: number) => {
    const { columns: width, values: cells } = part.scores;
    scores.forEach((row, set) => {
      for (let j = 0; j < width; j++) row[begin + j] = cells[set * width + j] ?? NaN;
    });
    [lowest, highest] = [Math.min(lowest, part.lowest), Math.max(highest, part.highest)];
  };
  await spread(work, 'Scoring pathways', {
    items: ranges(columns.length, Math.floor(VALUES_PER_CALL / order.length)),
    open: (worker) => worker.call('holdScorer', sets, order.length, kind),
    async run(worker, { begin, end }) {
      const samples = packSamples(values.rows, columns.subarray(begin, end));
      keep(await worker.call('scoreSamples', samples), begin);
    },
  });
  return { scores, range: highest - lowest };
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
    const size = Math.min(affordable, VALUES_PER_CALL / at(rows, 0).length);
    return computed(
      await spread(work, step, {
        items: ranges(rows.length, 2 * Math.floor(size / 2)),
        run: (worker, range) => worker.call('kernelLevels', packSlice(rows, range), recipe, kernel),
      }),
    );
  });
  return scores;
}
