// Tells a file's container from its first bytes, and says what to bring instead of the unreadable.
import { InputError } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { checkUnpacked } from '../limits.ts';
import type { InputFile } from '../source.ts';
import { peek, readUnpacked } from './bytes.ts';

export type Kind = 'text' | 'zip' | 'hdf5';

/** Patterns over the first bytes, each as one character. */
/* eslint-disable no-control-regex -- these are binary signatures. */
const UNREADABLE: [RegExp, string][] = [
  [
    /^(\[CEL\]|@\0\0\0\x04\0\0\0|;\x01\0\0\0)/,
    'a raw CEL file. Bring a normalised matrix instead: GEO’s series matrix, or the output of RMA.',
  ],
  [
    /^IDAT/,
    'a raw Illumina IDAT file. Bring a normalised matrix instead, such as GEO’s series matrix.',
  ],
  [
    /^(@.*\r?\n[ACGTN]{8,}\r?\n\+|BAM\x01|CRAM[\x02-\x04]|@(HD|SQ)\t)/,
    'a file of sequencing reads. Bring a table of counts for each gene instead, from STAR, Salmon, featureCounts or HTSeq.',
  ],
  [/^>.*\r?\n[A-Z]{30}/, 'a FASTA file of sequences. Bring a table of expression values instead.'],
  [
    /^\xd0\xcf\x11\xe0/,
    'an old Excel file (.xls), or one with a password. Save it as .xlsx or CSV, with no password.',
  ],
  [
    /^(RD[XA][23]\n|X\n\0\0\0[\x02\x03])/,
    'an R data file. Write the table out from R with write.csv.',
  ],
  [
    /^(%PDF|\x89PNG|\xff\xd8\xff|\{\\rtf)/,
    'a document or picture. Bring the table itself, as .xlsx or CSV.',
  ],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml|table)/i,
    'a web page or XML, perhaps from a download that failed. If it shows a table, save that as .xlsx or CSV.',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the data. Download the file itself.'],
  [
    /^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|[^]{257}ustar[\0 ])/,
    'an archive of a kind other than zip or gzip. Unpack it, and add the files in it.',
  ],
];

export async function kindOf(file: InputFile): Promise<Kind> {
  const start = String.fromCharCode(...(await peek(file)).bytes.subarray(0, 2048));
  if (/^PK(\x03\x04|\x05\x06)/.test(start)) return 'zip';
  if (start.startsWith('\x89HDF\r\n\x1a\n')) return 'hdf5';
  const [, what] = UNREADABLE.find(([pattern]) => pattern.test(start)) ?? [];
  if (what) throw new InputError(`${file.name} is ${what}`);
  return 'text';
}
/* eslint-enable no-control-regex */

/** The file without its gzip wrapping, for formats that are not read from start to end. */
export async function unwrapped(work: Work, file: InputFile): Promise<InputFile> {
  const { gzipped, size } = await peek(file);
  if (!gzipped) return file;
  checkUnpacked(file.name, size);
  const parts: Blob[] = [];
  for await (const chunk of readUnpacked(work, file))
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  return { ...file, blob: new Blob(parts) };
}
