import { at, indicesOf, pick } from '../collections.ts';
import type { Genes } from '../study/genes.ts';
import { joined, pack, rowsOf, spreadColumns, spreadRows, type Rows } from '../study/rows.ts';
import type { Work } from '../work.ts';

export interface Quality {
  /** For each sample, its 5th, 25th, 50th, 75th and 95th percentiles. */
  percentiles: Rows;
  /** For each principal component, the samples' coordinates. */
  components: Rows;
  shares: Float64Array;
  /** How many genes the components rest on. */
  genes: number;
}

const MOST_VARIABLE = 1000;
const COMPONENTS = 4;
const PERCENTILES = Float64Array.of(0.05, 0.25, 0.5, 0.75, 0.95);

/** Describes the samples on the scale that is analysed, before genes are standardised. */
export async function assessQuality(work: Work, { rows, recipe }: Genes): Promise<Quality> {
  const step = 'Checking quality';
  const parts = await spreadRows(work, step, rows, (worker, slice) =>
    worker.call('transformRows', slice, recipe),
  );
  const values = parts.flatMap(rowsOf);
  const percentiles = await spreadColumns(work, step, values, (worker, slice) =>
    worker.call('columnQuantiles', slice, PERCENTILES),
  );
  const squares = joined(
    await spreadRows(work, step, values, (worker, slice) => worker.call('rowSquares', slice)),
  );

  const variable = indicesOf(squares)
    .sort((a, b) => at(squares, b) - at(squares, a))
    .slice(0, MOST_VARIABLE);
  const { coordinates, shares } = await work.pool.call(
    'principalComponents',
    pack(pick(values, variable)),
    COMPONENTS,
  );
  return {
    percentiles: percentiles.flatMap(rowsOf),
    components: rowsOf(coordinates),
    shares,
    genes: variable.length,
  };
}
