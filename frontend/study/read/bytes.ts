import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../messages.ts';
import { breathe, type Work } from '../../work.ts';
import { checkUnpacked, LIMITS, megabytes } from '../limits.ts';
import type { InputFile } from '../source.ts';

type Chunks = AsyncIterable<Uint8Array>;

const PIECE_BYTES = 2 ** 20;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

export function concatenate(
  chunks: readonly Uint8Array[],
  allocate = (size: number) => new ArrayBuffer(size),
): Uint8Array {
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const bytes = new Uint8Array(allocate(size), 0, size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

function unreadable(name: string): never {
  throw new InputError(`${name} could not be read. If it has changed or moved, add it again.`);
}

function damaged(name: string): never {
  throw new InputError(`${name} is a damaged or incomplete gzip file. Download it again.`);
}

interface Glimpse {
  /** The first bytes, unpacked. */
  bytes: Uint8Array;
  gzipped: boolean;
  /** Unpacked. For a gzip file it is an estimate. */
  size: number;
}

const glimpses = new WeakMap<Blob, Promise<Glimpse>>();

async function glimpse({ name, blob }: InputFile): Promise<Glimpse> {
  const read = async (begin: number, end?: number) =>
    new Uint8Array(
      await blob
        .slice(begin, end)
        .arrayBuffer()
        .catch(() => unreadable(name)),
    );
  const start = await read(0, 2 ** 13);
  if (start[0] !== 0x1f || start[1] !== 0x8b)
    return { bytes: start, gzipped: false, size: blob.size };

  const { Gunzip } = await import('fflate');
  const parts: Uint8Array[] = [];
  try {
    new Gunzip((part) => parts.push(part)).push(start, start.length === blob.size);
  } catch {
    damaged(name);
  }
  const bytes = concatenate(parts);
  // The trailer gives the size modulo 4 GB, and is any number at all in a file that was cut short,
  // so it is believed only if it is near what the start suggests.
  const estimate = Math.max(1, bytes.length / start.length) * blob.size;
  const trailer = new DataView((await read(blob.size - 4)).buffer).getUint32(0, true);
  const size =
    trailer > 2 * estimate || estimate > 2 ** 34 ? estimate : Math.max(trailer, blob.size);
  return { bytes: bytes.slice(0, 2 ** 13), gzipped: true, size };
}

/** What a file's two ends show, without reading the rest. */
export function peek(file: InputFile): Promise<Glimpse> {
  const known = glimpses.get(file.blob) ?? glimpse(file);
  glimpses.set(file.blob, known);
  return known;
}

async function* readStored(work: Work, { name, blob }: InputFile): Chunks {
  const reader = blob.stream().getReader();
  try {
    for (let read = 0; ;) {
      const { done, value } = await reader.read().catch(() => unreadable(name));
      if (done) return;
      read += value.length;
      work.onProgress?.({ step: `Reading ${name}`, share: read / blob.size });
      yield value;
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

async function* gunzip(work: Work, name: string, chunks: Chunks): Chunks {
  const { Gunzip } = await import('fflate');
  const ready: Uint8Array[] = [];
  const stream = new Gunzip((bytes) => ready.push(bytes));
  const push = (bytes: Uint8Array, last: boolean) => {
    try {
      stream.push(bytes, last);
    } catch {
      damaged(name);
    }
    return ready.splice(0);
  };
  // Deflate can grow a thousandfold, so small steps bound both memory and the time between breaths.
  const step = 2 ** 15;
  for await (const chunk of chunks) {
    for (let i = 0; i < chunk.length; i += step) {
      yield* push(chunk.subarray(i, i + step), false);
      await breathe(work);
    }
  }
  yield* push(new Uint8Array(), true);
}

/** A file's bytes, without any gzip wrapping. */
export async function* readUnpacked(work: Work, file: InputFile): Chunks {
  const { gzipped, size } = await peek(file);
  checkUnpacked(file.name, size);
  const stored = readStored(work, file);
  let total = 0;
  for await (const chunk of gzipped ? gunzip(work, file.name, stored) : stored) {
    checkUnpacked(file.name, (total += chunk.length));
    yield chunk;
  }
}

/** Passes unmarked text through as UTF-8, and converts text that has a byte-order mark. */
async function* asUtf8(chunks: Chunks): Chunks {
  let decoder: TextDecoder | null | undefined;
  for await (const chunk of chunks) {
    if (chunk.length === 0) continue;
    if (decoder === undefined) {
      const encoding = getBOMEncoding(chunk);
      decoder = encoding && new TextDecoder(encoding);
    }
    yield decoder ? new TextEncoder().encode(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

/** The length of the whole lines at the start. A final CR may be half of a CRLF, so it waits. */
function wholeLines(bytes: Uint8Array): number {
  const end = bytes.lastIndexOf(LINE_FEED);
  return 1 + (end >= 0 ? end : bytes.lastIndexOf(CARRIAGE_RETURN, -2));
}

/** A file's text as UTF-8, unpacked, in pieces of up to about a megabyte that end at line ends. */
export async function* readPieces(work: Work, file: InputFile): AsyncGenerator<Uint8Array, void> {
  let waiting: Uint8Array[] = [];
  let waitingBytes = 0;
  for await (const chunk of asUtf8(readUnpacked(work, file))) {
    for (let i = 0; i < chunk.length; i += PIECE_BYTES) {
      const part = chunk.subarray(i, i + PIECE_BYTES);
      const end = waitingBytes + part.length >= PIECE_BYTES / 2 ? wholeLines(part) : 0;
      if (end > 0) {
        // Only the line that spans two chunks is copied.
        const seam = waitingBytes > 0 ? part.indexOf(LINE_FEED) + 1 || end : 0;
        if (seam > 0) yield concatenate([...waiting, part.subarray(0, seam)]);
        if (seam < end) yield part.subarray(seam, end);
        [waiting, waitingBytes] = [[], 0];
      }
      waiting.push(part.subarray(end));
      waitingBytes += part.length - end;
      if (waitingBytes > LIMITS.lineBytes) {
        throw new InputError(
          `${file.name} has a line longer than the limit of ${megabytes(LIMITS.lineBytes)}. Save it as a table with one gene on each line.`,
        );
      }
    }
  }
  if (waitingBytes > 0) yield concatenate(waiting);
}

/** As `readPieces`, from a byte of the unpacked text on. */
export async function* readPiecesFrom(
  work: Work,
  file: InputFile,
  offset: number,
): AsyncGenerator<Uint8Array, void> {
  let skip = offset;
  for await (const piece of readPieces(work, file)) {
    if (skip < piece.length) yield piece.subarray(skip);
    skip = Math.max(0, skip - piece.length);
  }
}
