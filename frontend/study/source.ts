import type { CoreWorker } from '../../wasm/core-worker.ts';
import type { Matrix } from '../../wasm/core.ts';
import type { Note, Role } from '../messages.ts';
import type { Work } from '../work.ts';
import type { Rows } from './rows.ts';

export interface InputFile {
  name: string;
  blob: Blob;
  /** The sheet to read, in a workbook. */
  part?: string;
  /** The lists that name a MatrixMarket file's rows and columns. */
  companions?: { genes: InputFile; cells: InputFile };
}

export interface TextColumn {
  name: string;
  cells: string[];
}

export interface Expression {
  samples: string[];
  /** Each column that could name the rows; the one that fits the gene sets is chosen later. */
  labels: TextColumn[];
  /** The values, in runs of rows. */
  blocks: Matrix[];
  /** Views of the same values, made when first asked for. */
  readonly rows: Rows;
}

/** Values that stay in their file until it is known how their cells are to be grouped. */
export interface Cells {
  names: string[];
  /** What the file says about each cell. */
  columns: TextColumn[];
  /** The sequencing library, named from the file or its folder. */
  library: string;
  labels: TextColumn[];
  /** The stored position of each labelled row, among `stored`; the others are not genes. */
  genes: { positions: number[]; stored: number };
  /** Whether the file's first axis is genes. */
  genesFirst: boolean;
  /** Counts are summed; other values are averaged. */
  counts: boolean;
  /** Adds every value to the assembly that the worker holds. */
  pour: (work: Work, worker: CoreWorker) => Promise<void>;
}

export type Sheet =
  /** One of the columns names the samples. */
  | { by: 'name'; columns: TextColumn[] }
  /** A CLS file. `byAppearance` is its other reading, if that gives other groups. */
  | { by: 'position'; columns: TextColumn[]; byAppearance?: TextColumn[] };

export interface GeneSet {
  /** Unique in its collection; the name in every output file. */
  name: string;
  /** For people, where `name` is a code. */
  title?: string;
  description: string;
  genes: string[];
}

/** A file's top left corner, as it was understood. */
export interface Preview {
  columns: { name: string; use: 'label' | 'value' | 'ignored' }[];
  rows: string[][];
}

/** What a reader found in a file. */
export interface Contents {
  expression?: Expression;
  /** Whether the file has a row for each sample, and was turned round. */
  turned?: boolean;
  /** In place of `expression`, for formats that may hold single cells. */
  cells?: Cells;
  sheet?: Sheet;
  sets?: GeneSet[];
  /** From probe to gene. */
  annotation?: Map<string, string>;
  /** Why a file that should hold values has none, and where to find them. */
  noValues?: string;
  preview?: Preview;
  /** What sets it apart from other files of its format, such as STAR's strand. */
  variety?: string;
  /** The sheets of a workbook, and the one that was read. */
  parts?: { names: string[]; chosen: string };
  notes: Note[];
}

export interface Source extends Contents {
  file: InputFile;
  format: string;
  role: Role;
}
