import type { Note, Role } from '../messages.ts';
import type { Rows } from './rows.ts';

export interface InputFile {
  name: string;
  blob: Blob;
  /** The sheet to read, in a workbook. */
  part?: string;
}

export interface TextColumn {
  name: string;
  cells: string[];
}

export interface Expression {
  samples: string[];
  /** Each column that could name the rows; the one that fits the gene sets is chosen later. */
  labels: TextColumn[];
  rows: Rows;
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
  sheet?: Sheet;
  sets?: GeneSet[];
  /** From probe to gene. */
  annotation?: Map<string, string>;
  /** Why a file that should hold values has none, and where to find them. */
  noValues?: string;
  preview?: Preview;
  /** The sheets of a workbook, and the one that was read. */
  parts?: { names: string[]; chosen: string };
  notes: Note[];
}

export interface Source extends Contents {
  file: InputFile;
  format: string;
  role: Role;
}
