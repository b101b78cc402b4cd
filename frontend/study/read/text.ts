import { at } from '../../collections.ts';
import { InputError } from '../../messages.ts';
import { mapGently, type Work } from '../../work.ts';
import { LIMITS, megabytes } from '../limits.ts';
import type { InputFile } from '../source.ts';
import { concatenate, readPieces } from './bytes.ts';

/** The core joins cells and records with these. */
export const CELL_MARK = '\x1f';
export const RECORD_MARK = '\x1e';

export const TAB = '\t'.charCodeAt(0);
export const SPACE = ' '.charCodeAt(0);

export interface TextRecord {
  cells: string[];
  line: number;
  /** The byte of the unpacked text at which it starts. */
  offset: number;
}

/** A text file with its start already read, for recognising what it is. */
export interface TextFile extends InputFile {
  work: Work;
  start: Uint8Array;
  separator: number;
  /** The first records. Blank lines are left out, here and in every list of records. */
  head: TextRecord[];
}

const HEAD_RECORDS = 400;

export function unjoin(joined: string): string[] {
  return joined.split(RECORD_MARK).slice(0, -1);
}

export async function splitRecords(
  work: Work,
  text: Uint8Array,
  separator: number,
  limit = 2 ** 31 - 1,
): Promise<TextRecord[]> {
  const { cells, lines, offsets } = await work.pool.call('splitRecords', text, separator, limit);
  return mapGently(work, unjoin(cells), (record, i) => ({
    cells: record.split(CELL_MARK),
    line: at(lines, i),
    offset: at(offsets, i),
  }));
}

/** The file's text from its start until `enough` says so, within the limit for tables. */
export async function readStart(
  work: Work,
  file: InputFile,
  enough: (piece: Uint8Array) => boolean,
): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of readPieces(work, file)) {
    size += piece.length;
    if (size > LIMITS.tableBytes) {
      throw new InputError(
        `${file.name} is above the limit of ${megabytes(LIMITS.tableBytes)} for sample sheets, gene sets and annotations. Remove the columns that you do not need.`,
      );
    }
    pieces.push(piece);
    if (enough(piece)) break;
  }
  return concatenate(pieces);
}

export async function openText(work: Work, file: InputFile): Promise<TextFile> {
  const start = await readStart(work, file, () => true);
  if (start.subarray(0, 4096).includes(0)) {
    throw new InputError(`${file.name} is not a text table. Save it as CSV or TSV, in UTF-8.`);
  }
  const separator = await work.pool.call('guessSeparator', start);
  const head = await splitRecords(work, start, separator, HEAD_RECORDS);
  if (head.length === 0)
    throw new InputError(`${file.name} is empty. Check that it was saved whole.`);
  return { name: file.name, blob: file.blob, work, start, separator, head };
}

export async function allRecords(
  text: TextFile,
  separator = text.separator,
): Promise<TextRecord[]> {
  return splitRecords(text.work, await readStart(text.work, text, () => false), separator);
}

export function firstCell(record: TextRecord | undefined): string {
  return record?.cells[0] ?? '';
}

export function filled(record: TextRecord): string[] {
  return record.cells.filter(Boolean);
}

export function hasExtension(file: InputFile, extension: string): boolean {
  return new RegExp(`\\.${extension}(\\.txt)?(\\.gz)?$`, 'i').test(file.name);
}
