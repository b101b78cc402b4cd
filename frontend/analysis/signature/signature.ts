/** One treated sample against its control, set by set. NaN is a set that was not tested. */
export interface SampleSignature {
  /** Unique within its study. */
  sample: string;
  study: string;
  /** The treatment, as the sheet words it; empty if unknown. */
  condition: string;
  /** What was compared with what, for people. */
  description: string;
  organism: string;
  /** The gene-set files or collections that it was tested with. */
  collection: string;
  pef: Float64Array;
  sbef: Float64Array;
  fingerprint: Float64Array;
}

/** Signatures over one list of sets. */
export interface SignatureTable {
  sets: { name: string; title: string }[];
  signatures: SampleSignature[];
}
