import { at, indicesOf, pick } from '../../collections.ts';
import type { SignatureSettings } from '../../settings/signature.ts';
import { mapGently, type Work } from '../../work.ts';
import type { Profiles } from '../tree/build.ts';
import type { Signatures } from './make.ts';

export interface SignatureProfiles extends Profiles {
  /** The set behind each row. */
  sets: number[];
}

/** Pathways by signatures. As in the paper, sBEF and PEF leave out pathways that none calls. */
export async function profilesOf(
  work: Work,
  { sets, signatures, origins }: Signatures,
  kind: SignatureSettings['values'],
): Promise<SignatureProfiles> {
  const called = new Set(
    origins.flatMap(({ study, test }) => pick(study.sets, test.called).map(({ name }) => name)),
  );
  const kept = indicesOf(sets).filter(
    (set) => kind === 'fingerprint' || called.has(at(sets, set).name),
  );
  return {
    noun: 'signature',
    sets: kept,
    pathways: pick(sets, kept).map(({ name }) => name),
    samples: origins.map(({ label }) => label),
    values: await mapGently(
      work,
      kept,
      (set) => new Float64Array(signatures.map((signature) => at(signature[kind], set))),
    ),
  };
}
