import { at } from '../../collections.ts';
import { InputError, whole } from '../../messages.ts';
import { mapGently, type Work } from '../../work.ts';
import { checkShape, checkUnpacked, LIMITS } from '../limits.ts';
import type { InputFile } from '../source.ts';
import { concatenate, peek, readPieces } from './bytes.ts';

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

/** Names from the other files, which help to tell what a table of text is for. */
export interface Context {
  samples: string[];
  rows: ReadonlySet<string>;
}

/** A text file with its start already read, for recognising what it is. */
export interface TextFile extends InputFile {
  work: Work;
  context: Context;
  /** Roughly, in unpacked bytes. */
  size: number;
  start: Uint8Array;
  separator: number;
  /** Whether it is known to have numbers with a decimal point. */
  decimals: boolean;
  /** The first records. Blank lines are left out, here and in every list of records. */
  head: TextRecord[];
}

const HEAD_RECORDS = 400;

const KINDS = { n: 'number', a: 'absent', p: 'placeholder', t: 'text' } as const;
export type CellKind = (typeof KINDS)[keyof typeof KINDS];

/** Reads cells that belong together, so share a way of writing numbers. */
export async function readCells(work: Work, cells: readonly string[]) {
  const read = await work.pool.call('readCells', cells.join(CELL_MARK));
  const kinds = Array.from(read.kinds, (letter) => KINDS[letter as keyof typeof KINDS]);
  return { ...read, kinds };
}

export function unjoin(joined: string): string[] {
  return joined.split(RECORD_MARK).slice(0, -1);
}

export async function splitRecords(
  work: Work,
  text: Uint8Array,
  separator: number,
  limit = LIMITS.rows + 1,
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
    checkUnpacked(file.name, (size += piece.length), LIMITS.tableBytes);
    pieces.push(piece);
    if (enough(piece)) break;
  }
  return concatenate(pieces);
}

function isLineEnd(byte: number | undefined): boolean {
  return byte === 10 || byte === 13;
}

/** The file's text from its start, with at least `count` lines if it has as many. */
async function readLines(work: Work, file: InputFile, count: number): Promise<Uint8Array> {
  let lines = 0;
  return readStart(work, file, (piece) => {
    for (let i = 0; i < piece.length && lines < count; i++)
      if (isLineEnd(piece[i]) && !isLineEnd(piece[i + 1])) lines++;
    return lines >= count;
  });
}

/** Enough whole lines to recognise a file by. Splitting more would delay a large one. */
function opening(start: Uint8Array): Uint8Array {
  let [end, lines] = [0, 0];
  while (end < start.length && (end < 2 ** 17 || lines < 48)) {
    end = start.indexOf(10, end) + 1 || start.length;
    lines++;
  }
  return start.subarray(0, end);
}

/** The first `count` records, where the head may hold fewer. */
export async function firstRecords(text: TextFile, count: number): Promise<TextRecord[]> {
  if (count <= text.head.length) return text.head;
  return splitRecords(text.work, await readLines(text.work, text, count), text.separator, count);
}

/** `known` is for text that was made from a workbook. */
export async function openText(
  work: Work,
  file: InputFile,
  context: Context = { samples: [], rows: new Set() },
  known?: { decimals: boolean },
): Promise<TextFile> {
  // With a row for each sample, a single line can fill a piece.
  const start = await readLines(work, file, 8);
  if (start.subarray(0, 4096).includes(0)) {
    throw new InputError(`${file.name} is not a text table. Save it as CSV or TSV, in UTF-8.`);
  }
  const first = opening(start).slice();
  const separator = known ? TAB : await work.pool.call('guessSeparator', first);
  const head = await splitRecords(work, first, separator, HEAD_RECORDS);
  if (head.length === 0)
    throw new InputError(`${file.name} is empty. Check that it was saved whole.`);
  checkShape(file.name, 1, Math.max(...head.map(({ cells }) => cells.length)));
  const { size } = await peek(file);
  return {
    ...file,
    work,
    context,
    size,
    start,
    separator,
    decimals: known?.decimals ?? false,
    head,
  };
}

export async function allRecords(
  text: TextFile,
  separator = text.separator,
): Promise<TextRecord[]> {
  checkUnpacked(text.name, text.size, LIMITS.tableBytes);
  const records = await splitRecords(
    text.work,
    await readStart(text.work, text, () => false),
    separator,
  );
  if (records.length <= LIMITS.rows) return records;
  throw new InputError(
    `${text.name} has more than the limit of ${whole(LIMITS.rows)} rows. Remove those that you do not need.`,
  );
}

/** The file's first records, through the one that holds `marker` and well beyond it. */
export async function recordsThrough(text: TextFile, marker: string): Promise<TextRecord[]> {
  let [seen, beyond] = [false, 0];
  const start = await readStart(text.work, text, (piece) => {
    if (seen) beyond += piece.length;
    seen ||= new TextDecoder().decode(piece).includes(marker);
    return beyond >= 2 ** 19;
  });
  return splitRecords(text.work, start, text.separator, 20_000);
}

export function columnOf(records: readonly TextRecord[], column: number): string[] {
  return records.map(({ cells }) => cells[column] ?? '');
}

export function isComment(record: TextRecord): boolean {
  return /^[#!]/.test(firstCell(record));
}

export function firstCell(record: TextRecord | undefined): string {
  return record?.cells[0] ?? '';
}

export function filled(record: TextRecord): string[] {
  return record.cells.filter(Boolean);
}

/** Roughly how many records the whole file has, from the length of these. */
export function estimateRecords(text: TextFile, records = text.head): number {
  const bytes = (records.at(-1)?.offset ?? 0) - (records[0]?.offset ?? 0);
  return bytes > 0 ? (text.size * (records.length - 1)) / bytes : records.length;
}
