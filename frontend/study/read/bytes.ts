import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../messages.ts';
import { breathe, type Work } from '../../work.ts';
import { LIMITS, megabytes } from '../limits.ts';
import type { InputFile } from '../source.ts';

type Chunks = AsyncIterable<Uint8Array>;

const PIECE_BYTES = 2 ** 20;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

export function concatenate(chunks: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export async function startsWith(blob: Blob, magic: readonly number[]): Promise<boolean> {
  const start = new Uint8Array(await blob.slice(0, magic.length).arrayBuffer());
  return magic.every((byte, i) => start[i] === byte);
}

async function* readStored(work: Work, { name, blob }: InputFile): Chunks {
  const reader = blob.stream().getReader();
  try {
    for (let read = 0; ;) {
      const { done, value } = await reader.read().catch(() => {
        throw new InputError(
          `${name} could not be read. If it has changed or moved, add it again.`,
        );
      });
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
      throw new InputError(`${name} is a damaged or incomplete gzip file. Download it again.`);
    }
    return ready.splice(0);
  };
  // Deflate can grow a thousandfold, so small steps bound both memory and the time between breaths.
  const step = 2 ** 16;
  for await (const chunk of chunks) {
    for (let i = 0; i < chunk.length; i += step) {
      yield* push(chunk.subarray(i, i + step), false);
      await breathe(work);
    }
  }
  yield* push(new Uint8Array(), true);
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

/** A file's text as UTF-8, unpacked, in pieces of about a megabyte that end at line ends. */
export async function* readPieces(work: Work, file: InputFile): AsyncGenerator<Uint8Array, void> {
  const tooLarge = () =>
    new InputError(
      `${file.name} holds more than the limit of ${megabytes(LIMITS.unpackedBytes)} of text. Split it by samples.`,
    );
  if (file.blob.size > LIMITS.unpackedBytes) throw tooLarge();
  const stored = readStored(work, file);
  const gzipped = await startsWith(file.blob, [0x1f, 0x8b]);

  let total = 0;
  let waiting: Uint8Array[] = [];
  let waitingBytes = 0;
  for await (const chunk of asUtf8(gzipped ? gunzip(work, file.name, stored) : stored)) {
    total += chunk.length;
    if (total > LIMITS.unpackedBytes) throw tooLarge();
    for (let i = 0; i < chunk.length; i += PIECE_BYTES) {
      const part = chunk.subarray(i, i + PIECE_BYTES);
      const end = waitingBytes + part.length >= PIECE_BYTES ? wholeLines(part) : 0;
      if (end > 0) {
        yield concatenate([...waiting, part.subarray(0, end)]);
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
