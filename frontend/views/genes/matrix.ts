// Every gene of a study, as values to draw.
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type { Matrix, Recipe } from '../../../wasm/core.ts';
import type { Study } from '../../analysis/analyser.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { joined, pack, rowsOf, spreadRows } from '../../study/rows.ts';
import { breathe, type Work } from '../../work.ts';

export type Showing = 'standardised' | 'measured';

export interface GeneMatrix {
  study: Study;
  showing: Showing;
  /** In single precision, which is ample to draw and halves the memory. NaN is missing. */
  values: Float32Array[];
  means: Float64Array;
  /** With a question, by how each gene moves with it; otherwise from the highest mean down. */
  order: number[];
}

async function readSlice(worker: CoreWorker, slice: Matrix, recipe: Recipe, showing: Showing) {
  // A call takes its matrix away, so all but the last get a copy.
  const copy = () => pack(rowsOf(slice));
  const { means, absent } = await worker.call('summariseGenes', copy(), recipe);
  const gaps = showing === 'standardised' && absent.some(Boolean);
  const measured = gaps ? await worker.call('transformRows', copy(), recipe) : null;
  const shown = await worker.call(
    showing === 'measured' ? 'transformRows' : 'standardise',
    slice,
    recipe,
  );
  const values = new Float32Array(shown.values);
  // Standardising fills the gaps, which a picture of the data must not hide.
  measured?.values.forEach((value, i) => {
    if (Number.isNaN(value)) values[i] = NaN;
  });
  const { rows, columns } = shown;
  return {
    means,
    values: Array.from({ length: rows }, (_, i) => values.subarray(i * columns, (i + 1) * columns)),
  };
}

/** From most raised to most lowered. Among several groups, by the one in which a gene is highest. */
async function orderByChange(work: Work, { genes, plan }: Study): Promise<number[] | null> {
  if (!plan) return null;
  const parts = await spreadRows(work, 'Ordering genes', genes.rows, (worker, slice) =>
    worker.call('measureGeneChanges', slice, genes.recipe, plan.design),
  );
  const changes = parts.flatMap(rowsOf);
  const highest = Float64Array.from(changes, (change) => Math.max(...change));
  const group = Int32Array.from(changes, (change, gene) => change.indexOf(at(highest, gene)));
  await breathe(work);
  return indicesOf(changes).sort(
    (a, b) => at(group, a) - at(group, b) || at(highest, b) - at(highest, a),
  );
}

export async function readGenes(work: Work, study: Study, showing: Showing): Promise<GeneMatrix> {
  const recipe = {
    ...study.genes.recipe,
    ranks: false,
    blocks: new Int32Array(),
    covariates: undefined,
  };
  const parts = await spreadRows(work, 'Reading genes', study.genes.rows, (worker, slice) =>
    readSlice(worker, slice, recipe, showing),
  );
  const means = joined(parts.map((part) => part.means));
  const order =
    (await orderByChange(work, study)) ??
    indicesOf(means).sort((a, b) => at(means, b) - at(means, a));
  await breathe(work);
  return { study, showing, values: parts.flatMap((part) => part.values), means, order };
}

/** The middle 98% of the values, judged from at most some 10,000 of them, to a round figure. */
export function usualRange({ values }: GeneMatrix): { low: number; high: number } {
  const width = values[0]?.length ?? 1;
  const step = Math.max(1, (values.length * width) / 10_007);
  const some = Float64Array.from({ length: Math.min(values.length * width, 10_007) }, (_, i) => {
    const cell = Math.floor(i * step);
    return at(at(values, Math.floor(cell / width)), cell % width);
  })
    .filter(Number.isFinite)
    .sort();
  const ends = [0.01, 0.99].map((share) => Math.round(share * (some.length - 1)));
  const [low = 0, high = 0] = pick(some, ends);
  const unit = 10 ** Math.floor(Math.log10((high - low || 1) / 4));
  return { low: unit * Math.floor(low / unit), high: unit * (Math.floor(high / unit) + 1) };
}
