import type { Job, Pool } from '../wasm/pool.ts';

export interface Progress {
  step: string;
  share: number;
}

/** What every long operation takes: where to compute, when to stop and whom to tell. */
export interface Work {
  pool: Pool;
  /** Gives a file of the shipped data by its name. */
  assets: (file: string) => Promise<Blob>;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export function spread<Item, Part>(
  work: Work,
  step: string,
  job: Job<Item, Part>,
): Promise<Part[]> {
  const onProgress = (share: number) => work.onProgress?.({ step, share });
  onProgress(0);
  return work.pool.spread(job, { signal: work.signal, onProgress });
}

const SLICE_MS = 25;
let sliceStart = 0;

/** Lets the page draw, and notices a cancel, if this thread has been busy for a while. */
export async function breathe(work: Pick<Work, 'signal'>): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  // A message, unlike a timer, is not slowed down in a background tab.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  work.signal?.throwIfAborted();
  sliceStart = performance.now();
}

/** `items.map`, in slices short enough to keep the page responsive. */
export async function mapGently<T, U>(
  work: Work,
  items: readonly T[],
  convert: (item: T, index: number) => U,
): Promise<U[]> {
  const results: U[] = [];
  for (const item of items) {
    if (results.length % 64 === 0) await breathe(work);
    results.push(convert(item, results.length));
  }
  return results;
}
