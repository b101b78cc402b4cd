// Hands the samples' ratios to the core.
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type {
  Cutoff,
  FisherOptions,
  FisherSignatures,
  FisherSummary,
  GeneSets,
  Matrix,
} from '../../../wasm/core.ts';
import { ranges } from '../../../wasm/pool.ts';
import { at } from '../../collections.ts';
import type { SignatureRules } from '../../settings/signature.ts';
import { packSlice, rowsOf, widthOf, type Rows } from '../../study/rows.ts';
import { spread, type Work } from '../../work.ts';

/** One sample's part of the core's result. */
export type Test = FisherSummary &
  Omit<FisherSignatures, 'pef' | 'sbef' | 'samples'> & { pef: Float64Array; sbef: Float64Array };

/** As many as fit a borrowed buffer. */
const CELLS_PER_CALL = 2 ** 18;

export function cutoffOf({ cutoff, sigmas, up, down }: SignatureRules): Cutoff {
  return { kind: cutoff, sigmas, up, down };
}

function bySample(all: FisherSignatures): Test[] {
  const [pef, sbef] = [rowsOf(all.pef), rowsOf(all.sbef)];
  let end = 0;
  return all.samples.map((summary, j) => {
    const range = [end, (end += summary.calls)];
    return {
      ...summary,
      pef: at(pef, j),
      sbef: at(sbef, j),
      called: all.called.subarray(...range),
      calledSize: all.calledSize.subarray(...range),
      calledUp: all.calledUp.subarray(...range),
      calledDown: all.calledDown.subarray(...range),
      calledLog10P: all.calledLog10P.subarray(...range),
    };
  });
}

async function overSamples<T>(
  work: Work,
  step: string,
  ratios: Rows,
  open: (worker: CoreWorker) => Promise<void>,
  run: (worker: CoreWorker, some: Matrix) => Promise<T[]>,
): Promise<T[]> {
  const parts = await spread(work, step, {
    items: ranges(ratios.length, Math.min(32, Math.floor(CELLS_PER_CALL / widthOf(ratios)))),
    open,
    run: (worker, range) => run(worker, packSlice(ratios, range)),
  });
  return parts.flat();
}

/** `ratios` is samples by all measured genes, among which `sets` give their members. */
export function testRatios(
  work: Work,
  ratios: Rows,
  sets: GeneSets,
  options: FisherOptions,
): Promise<Test[]> {
  return overSamples(
    work,
    'Testing pathways',
    ratios,
    (worker) => worker.call('holdFisherTest', sets, widthOf(ratios), options),
    async (worker, some) => bySample(await worker.call('testRatios', some)),
  );
}

export function fingerprintRatios(
  work: Work,
  ratios: Rows,
  sets: GeneSets,
  minSize: number,
): Promise<Float64Array[]> {
  return overSamples(
    work,
    'Taking fingerprints',
    ratios,
    (worker) => worker.call('holdFingerprinter', sets, widthOf(ratios), minSize),
    async (worker, some) => rowsOf(await worker.call('fingerprintRatios', some)),
  );
}
