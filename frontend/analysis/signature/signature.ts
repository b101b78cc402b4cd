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

export interface SignatureSet {
  name: string;
  title: string;
  /** The file or built-in collection that defines it. */
  collection: string;
  /** All that it lists, measured or not. */
  genes: string[];
}

/** Signatures over one list of sets. */
export interface SignatureTable {
  sets: SignatureSet[];
  signatures: SampleSignature[];
}
