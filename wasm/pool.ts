import { CoreWorker, type Host } from './core-worker.ts';
import type { Core, Output, Range } from './core.ts';

export interface Job<Item, Part> {
  items: readonly Item[] | AsyncIterable<Item>;
  /** Gives a worker what all items share, before its first item. */
  open?: (worker: CoreWorker) => Promise<void>;
  /** Names what `open` loads. A worker then keeps it, and is not opened again for the same. */
  keep?: object;
  /** May run again for the same item if a worker dies. */
  run: (worker: CoreWorker, item: Item) => Promise<Part>;
  /** What each worker holds, and what all of them together may. */
  memory?: { each: number; total: number };
}

export interface Control {
  signal?: AbortSignal | undefined;
  /** The share of the items that are done, when their number is known. */
  onProgress?: ((share: number) => void) | undefined;
}

/** WebAssembly memory never shrinks, so a worker that has held more than this is replaced. */
const MOST_BYTES_KEPT = 256 * 2 ** 20;
const ATTEMPTS = 3;

/** Cuts 0 to `count` into ranges of at most `size`. */
export function ranges(count: number, size: number): Range[] {
  const step = Math.max(1, Math.ceil(size));
  return Array.from({ length: Math.ceil(count / step) }, (_, i) => ({
    begin: i * step,
    end: Math.min(count, (i + 1) * step),
  }));
}

/** Spreads jobs over workers that hold nothing a job cannot load again, so any of them can be replaced. */
export class Pool {
  readonly size: number;
  readonly #host: Host;
  /** Workers not in use; `undefined` is room for one that has not been started. */
  readonly #idle: (CoreWorker | undefined)[];
  readonly #waiting: ((worker: CoreWorker | undefined) => void)[] = [];
  readonly #kept = new WeakMap<CoreWorker, object | undefined>();
  readonly #apart = new Set<Pool>();
  #closed = false;

  constructor(host: Host, size = Math.min(host.cores, 16)) {
    this.#host = host;
    this.size = size;
    this.#idle = Array.from({ length: size }, () => undefined);
  }

  /** Starts the workers ahead of the first job. */
  warm(): void {
    this.#idle.forEach((worker, i) => (this.#idle[i] = worker ?? new CoreWorker(this.#host)));
  }

  /** Stops the idle workers now, and the others as their jobs end. */
  close(): void {
    this.#closed = true;
    for (const worker of this.#idle) worker?.stop();
    for (const pool of this.#apart) pool.close();
  }

  /** One more worker, which no other job disturbs, for jobs that `keep`. It closes with this pool. */
  apart(): Pool {
    for (const pool of this.#apart) if (pool.#closed) this.#apart.delete(pool);
    const pool = new Pool(this.#host, 1);
    this.#apart.add(pool);
    if (this.#closed) pool.close();
    return pool;
  }

  async call<Name extends keyof Core>(
    name: Name,
    ...args: Parameters<Core[Name]>
  ): Promise<Output<Name>> {
    const [result] = await this.spread({ items: [0], run: (worker) => worker.call(name, ...args) });
    return result as Output<Name>;
  }

  /** Returns the parts in the order of the items, whichever worker made them. */
  async spread<Item, Part>(job: Job<Item, Part>, control: Control = {}): Promise<Part[]> {
    const { signal, onProgress } = control;
    signal?.throwIfAborted();
    const count = 'length' in job.items ? job.items.length : Infinity;
    const affordable = job.memory ? Math.floor(job.memory.total / job.memory.each) : Infinity;
    const width = Math.min(this.size, count, Math.max(1, affordable));

    const parts: Part[] = [];
    const queue = numbered(job.items);
    const stop = new AbortController();
    const cancel = () => {
      stop.abort(signal?.reason);
    };
    let done = 0;
    const finish = (index: number, part: Part) => {
      parts[index] = part;
      if (count < Infinity) onProgress?.(++done / count);
    };

    signal?.addEventListener('abort', cancel);
    try {
      await new Promise((resolve, reject) => {
        stop.signal.onabort = () => {
          reject(stop.signal.reason as Error);
        };
        const lanes = Array.from({ length: width }, () =>
          this.#lane(job, queue, stop.signal, finish),
        );
        Promise.all(lanes).then(resolve, (error: unknown) => {
          stop.abort(error);
        });
      });
      return parts;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Takes one worker and feeds it items until there are none left. */
  async #lane<Item, Part>(
    job: Job<Item, Part>,
    queue: AsyncGenerator<[number, Item], void>,
    stop: AbortSignal,
    finish: (index: number, part: Part) => void,
  ): Promise<void> {
    let worker = await this.#acquire();
    let opened: CoreWorker | undefined;
    const terminate = () => worker?.stop();

    const attempt = async (item: Item, left: number): Promise<Part> => {
      stop.throwIfAborted();
      if (!worker?.alive) worker = new CoreWorker(this.#host);
      try {
        if (opened !== worker) await this.#open(job, worker);
        opened = worker;
        return await job.run(worker, item);
      } catch (error) {
        // An exception that left WebAssembly has not unwound its stack, so the worker goes.
        terminate();
        if (error instanceof Error && error.name === 'InputError') throw error;
        if (left > 1) return attempt(item, left - 1);
        const cause = error instanceof Error ? error.message : String(error);
        throw new Error(
          `The computation failed ${ATTEMPTS} times (${cause}). Close other tabs or use fewer samples, then try again.`,
          { cause: error },
        );
      }
    };

    stop.addEventListener('abort', terminate);
    try {
      for await (const [index, item] of queue) finish(index, await attempt(item, ATTEMPTS));
      if ((job.memory?.each ?? 0) > MOST_BYTES_KEPT) terminate();
      else if (job.open && !job.keep) opened?.call('release').catch(terminate);
    } finally {
      stop.removeEventListener('abort', terminate);
      this.#release(worker);
    }
  }

  async #open<Item, Part>({ open, keep }: Job<Item, Part>, worker: CoreWorker): Promise<void> {
    if (!open || (keep && this.#kept.get(worker) === keep)) return;
    await open(worker);
    this.#kept.set(worker, keep);
  }

  async #acquire(): Promise<CoreWorker | undefined> {
    if (this.#idle.length > 0) return this.#idle.pop();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #release(worker: CoreWorker | undefined): void {
    if (this.#closed) worker?.stop();
    const next = this.#waiting.shift();
    if (next) next(worker);
    else this.#idle.push(worker);
  }
}

/** Asks for each item while the one before is worked on, so that no worker waits for a disk. */
async function* numbered<Item>(
  items: readonly Item[] | AsyncIterable<Item>,
): AsyncGenerator<[number, Item], void> {
  const source = (async function* () {
    yield* items;
  })();
  try {
    let coming = source.next();
    for (let index = 0, next = await coming; !next.done; next = await coming) {
      coming = source.next();
      coming.catch(() => undefined);
      yield [index++, next.value];
    }
  } finally {
    void source.return().catch(() => undefined);
  }
}
