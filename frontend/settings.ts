export type Question =
  /** Group `a` minus group `b`. */
  | { kind: 'compare'; column: string; a: string; b: string; pooled: boolean }
  | { kind: 'anova'; column: string }
  | { kind: 'correlate'; column: string; method: 'pearson' | 'spearman'; signedMaxima: boolean };

/** What to do about people or animals that gave several samples. */
export type Subjects =
  | { kind: 'unstated' }
  | { kind: 'independent' }
  | { kind: 'subject'; column: string }
  | { kind: 'pair'; column: string };

/** Keeps, or removes, the samples that have one of these values. */
export interface Filter {
  column: string;
  values: string[];
  keep: boolean;
}

/** All that decides a result besides the files. It is plain data, so it can be saved as JSON. */
export interface Settings {
  /** Which way the expression table lies. */
  samplesIn: 'auto' | 'columns' | 'rows';
  /** The columns by which single cells are summed. With none, each cell is a sample; null asks. */
  pseudobulk: string[] | null;
  /** The sheet's column of sample names, where two would fit. */
  sampleColumn: string | null;
  /** How to read CLS labels such as 0 and 1 when the two conventions disagree. */
  clsLabels: 'ask' | 'index' | 'appearance';
  /** Which samples to use when a patient's row fits several barcodes, such as 01, 11 or "all". */
  sampleType: string | null;
  /** Whether labels that differ only in letter case or punctuation are one group. */
  labelCase: 'ask' | 'merge' | 'keep';
  filters: Filter[];
  scale: 'auto' | 'as-is' | 'log2' | 'counts';
  ids: 'auto' | 'literal';
  minSize: number;
  maxSize: number | null;
  ranks: boolean;
  question: Question | null;
  subjects: Subjects;
  permutations: number;
  guard: boolean;
  seed: number;
}

export const DEFAULT_SETTINGS: Settings = {
  samplesIn: 'auto',
  pseudobulk: null,
  sampleColumn: null,
  clsLabels: 'ask',
  sampleType: null,
  labelCase: 'ask',
  filters: [],
  scale: 'auto',
  ids: 'auto',
  minSize: 3,
  maxSize: null,
  ranks: false,
  question: null,
  subjects: { kind: 'unstated' },
  permutations: 10_000,
  guard: true,
  seed: 1,
};

export const MOST_PERMUTATIONS = 1_000_000;
export const LARGEST_SEED = 2 ** 32 - 1;
