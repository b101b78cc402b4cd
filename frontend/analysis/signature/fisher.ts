// Hands columns of ratios to the core.
import { borrow } from '../../../wasm/buffers.ts';
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type {
  Cutoff,
  FisherOptions,
  FisherSignature,
  GeneSets,
  Matrix,
  Range,
} from '../../../wasm/core.ts';
import { ranges } from '../../../wasm/pool.ts';
import type { SignatureRules } from '../../settings/signature.ts';
import { rowsOf, widthOf, type Rows } from '../../study/rows.ts';
import { spread, type Work } from '../../work.ts';

/** A block of columns this large stays in the processor's cache, and fits a borrowed buffer. */
const BLOCK_CELLS = 2 ** 18;

export function cutoffOf({ cutoff, sigmas, up, down }: SignatureRules): Cutoff {
  return { kind: cutoff, sigmas, up, down };
}

/** As `pack`, but for so few columns that a view of each row would cost more than the copy. */
export function packColumns(rows: Rows, { begin, end }: Range): Matrix {
  const cells = rows.length * (end - begin);
  const values = new Float64Array(borrow(8 * cells), 0, cells);
  let cell = 0;
  for (const row of rows) for (let j = begin; j < end; j++) values[cell++] = row[j] as number;
  return { rows: rows.length, columns: end - begin, values };
}

async function overColumns<T>(
  work: Work,
  step: string,
  ratios: Rows,
  open: (worker: CoreWorker) => Promise<void>,
  run: (worker: CoreWorker, block: Matrix) => Promise<T[]>,
): Promise<T[]> {
  const parts = await spread(work, step, {
    items: ranges(widthOf(ratios), Math.min(32, Math.floor(BLOCK_CELLS / ratios.length))),
    open,
    run: (worker, range) => run(worker, packColumns(ratios, range)),
  });
  return parts.flat();
}

/** The members of `sets` are rows of `ratios`, which holds every gene that was measured. */
export function testRatios(
  work: Work,
  ratios: Rows,
  sets: GeneSets,
  options: FisherOptions,
): Promise<FisherSignature[]> {
  return overColumns(
    work,
    'Testing pathways',
    ratios,
    (worker) => worker.call('holdFisherTest', sets, ratios.length, options),
    (worker, block) => worker.call('testRatios', block),
  );
}

export function fingerprintRatios(
  work: Work,
  ratios: Rows,
  sets: GeneSets,
  minSize: number,
): Promise<Float64Array[]> {
  return overColumns(
    work,
    'Taking fingerprints',
    ratios,
    (worker) => worker.call('holdFingerprinter', sets, ratios.length, minSize),
    async (worker, block) => rowsOf(await worker.call('fingerprintRatios', block)),
  );
}
