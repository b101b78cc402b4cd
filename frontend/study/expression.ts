// Expression tables as values: making, measuring and rearranging them. The core does the loops.
import type { CoreWorker } from '../../wasm/core-worker.ts';
import type { Matrix, Profile } from '../../wasm/core.ts';
import { ranges } from '../../wasm/pool.ts';
import { at, indicesOf, pick } from '../collections.ts';
import { spread, type Work } from '../work.ts';
import { checkShape } from './limits.ts';
import { rowsOf, type Rows } from './rows.ts';
import type { Expression, TextColumn } from './source.ts';

const BLOCK_CELLS = 2 ** 17;

/** Rows are made late, since a view for each value would dwarf a file that holds one sample. */
export function expressionOf(
  samples: string[],
  labels: TextColumn[],
  blocks: Matrix[],
): Expression {
  let rows: Rows | undefined;
  return {
    samples,
    labels,
    blocks,
    get rows() {
      return (rows ??= blocks.flatMap(rowsOf));
    },
  };
}

export function heightOf({ blocks }: Expression): number {
  return blocks.reduce((sum, { rows }) => sum + rows, 0);
}

export function pickCells(columns: readonly TextColumn[], rows: readonly number[]): TextColumn[] {
  return columns.map(({ name, cells }) => ({ name, cells: pick(cells, rows) }));
}

/** The table without some rows, given in ascending order. No value is copied. */
export function withoutRows(table: Expression, dropped: readonly number[]): Expression {
  if (dropped.length === 0) return table;
  const blocks: Matrix[] = [];
  let [first, next] = [0, 0];
  for (const { rows, columns, values } of table.blocks) {
    for (let begin = 0; begin < rows;) {
      const end = Math.min(rows, (dropped[next] ?? Infinity) - first);
      const run = values.subarray(begin * columns, end * columns);
      if (end > begin) blocks.push({ rows: end - begin, columns, values: run });
      if (end < rows) next++;
      begin = end + 1;
    }
    first += rows;
  }
  const gone = new Set(dropped);
  const kept = indicesOf({ length: first }).filter((i) => !gone.has(i));
  return expressionOf(table.samples, pickCells(table.labels, kept), blocks);
}

export async function profileOf(work: Work, blocks: readonly Matrix[]): Promise<Profile> {
  let profile: Profile = { sums: new Float64Array(), maximum: -Infinity, counts: true };
  for (const block of blocks) profile = await work.pool.call('extendProfile', profile, block);
  return profile;
}

/** For each of `count` stored positions, where it is in `chosen`, or -1. */
export function targetsOf(chosen: readonly number[], count: number): Int32Array {
  const targets = new Int32Array(count).fill(-1);
  chosen.forEach((position, target) => (targets[position] = target));
  return targets;
}

export async function pourBlocks(worker: CoreWorker, blocks: readonly Matrix[]): Promise<void> {
  let first = 0;
  for (const block of blocks) {
    await worker.call('addBlock', block, first);
    first += block.rows;
  }
}

/** Makes a table from the values that `pour` places and adds in one worker. */
export async function assemble(
  work: Work,
  step: string,
  { samples, labels }: Pick<Expression, 'samples' | 'labels'>,
  pour: (worker: CoreWorker) => Promise<void>,
): Promise<Expression> {
  const [rows, columns] = [at(labels, 0).cells.length, samples.length];
  checkShape('The combined table', rows, columns);
  const bytes = 8 * rows * columns;
  const parts = await spread(work, step, {
    items: [0],
    memory: { each: bytes, total: bytes },
    open: (worker) => worker.call('openAssembly', rows, columns),
    async run(worker) {
      await pour(worker);
      const blocks: Matrix[] = [];
      for (const range of ranges(rows, BLOCK_CELLS / columns))
        blocks.push(await worker.call('assembledRows', range));
      return blocks;
    },
  });
  return expressionOf(samples, labels, parts.flat());
}

/** One column of the table, under a new name. */
export function onlyColumn(
  work: Work,
  table: Expression,
  column: number,
  name: string,
): Promise<Expression> {
  const shape = { samples: [name], labels: table.labels };
  return assemble(work, `Reading ${name}`, shape, async (worker) => {
    await worker.call('placeValues', {
      rows: Int32Array.from(indicesOf({ length: heightOf(table) })),
      columns: targetsOf([column], table.samples.length),
      genesFirst: true,
    });
    await pourBlocks(worker, table.blocks);
  });
}

/** The values of one row, found without making a view of every row. */
export function valuesAt({ blocks }: Expression, row: number): Float64Array {
  for (const { rows, columns, values } of blocks) {
    if (row < rows) return values.subarray(row * columns, (row + 1) * columns);
    row -= rows;
  }
  throw new RangeError('There is no such row.');
}
