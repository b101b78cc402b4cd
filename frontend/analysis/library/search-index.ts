// A library made ready for one measure, in workers of its own that keep it between queries.
import { borrow } from '../../../wasm/buffers.ts';
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type { Chances, Scan, SearchOptions } from '../../../wasm/core.ts';
import { ranges, type Pool } from '../../../wasm/pool.ts';
import { at, countOf } from '../../collections.ts';
import { counted, InputError, whole } from '../../messages.ts';
import { learns } from '../../settings/search.ts';
import { joined } from '../../study/rows.ts';
import { mapGently, spread, type Work } from '../../work.ts';
import { batchesOf, perBitmap, positionsIn, recordsOf, type Entry } from './entry.ts';
import type { Library } from './library.ts';
import { numberGenes, type Space } from './space.ts';

/** At two bytes each. */
const MOST_VALUES = 500_000_000;
/** Fewer than this are not worth another worker. */
const VALUES_A_WORKER = 2_000_000;
const MOST_TO_LEARN_FROM = 500;
const STEP = 'Preparing the library for search';

const NO_BALANCE = {
  scales: new Float64Array(),
  pefScales: new Float64Array(),
  loadings: { rows: 0, columns: 0, values: new Float64Array() },
};

/** A query's record, and the places of its library's pathways. */
export type Sought = [record: Uint8Array, columns: Int32Array];

function gather<Part>(parts: Part[], field: (part: Part) => Float64Array | Int32Array) {
  return joined([new Float64Array(), ...parts.map(field)]) as Float64Array;
}

/** Evenly spaced through the library, so that each study has its share. */
async function learnBalance(work: Work, entries: readonly Entry[], space: Space) {
  const count = Math.min(entries.length, MOST_TO_LEARN_FROM);
  const sample = Array.from({ length: count }, (_, i) =>
    at(entries, Math.floor((i * entries.length) / count)),
  );
  const learnt = await spread(work, STEP, {
    items: [sample],
    run: (worker) =>
      worker.call('learnBalance', recordsOf(sample), space.columns, space.pathways.length),
  });
  return at(learnt, 0);
}

export class SearchIndex {
  /** The entries that have any pathway of the search, and those that have none. */
  readonly entries: readonly Entry[];
  readonly strangers: readonly Entry[];
  readonly #options: SearchOptions;
  readonly #shards: { pool: Pool; entries: Entry[] }[];
  #loaded = 0;

  private constructor(pool: Pool, options: SearchOptions, entries: Entry[], strangers: Entry[]) {
    this.entries = entries;
    this.strangers = strangers;
    this.#options = options;
    const values = entries.length * (options.pathways.starts.length - 1);
    const workers = Math.min(pool.size, Math.ceil(values / VALUES_A_WORKER));
    this.#shards = ranges(entries.length, entries.length / workers).map(({ begin, end }) => ({
      pool: pool.apart(),
      entries: entries.slice(begin, end),
    }));
  }

  static async create(
    work: Work,
    library: Library,
    space: Space,
    { measure, seed }: Pick<SearchOptions, 'measure' | 'seed'>,
  ): Promise<SearchIndex> {
    const { columns, pathways } = space;
    const [entries, strangers, teachers]: [Entry[], Entry[], Entry[]] = [[], [], []];
    const cover = perBitmap((bitmap) => countOf(positionsIn(bitmap), (i) => at(columns, i) >= 0));
    await mapGently(work, library.entries, (entry) => {
      (cover(entry.tested) > 0 ? entries : strangers).push(entry);
      if (2 * cover(entry.tested) >= pathways.length) teachers.push(entry);
    });
    if (entries.length * pathways.length > MOST_VALUES) {
      throw new InputError(
        `${counted(entries.length, 'signature')} on ${counted(pathways.length, 'pathway')} are more than the ${whole(MOST_VALUES)} values that one search holds. Search part of the library, or with fewer pathways.`,
      );
    }
    const options = {
      measure,
      seed,
      columns,
      pathways: await numberGenes(work, pathways),
      balance: learns({ measure }) ? await learnBalance(work, teachers, space) : NO_BALANCE,
    };
    return new SearchIndex(work.pool, options, entries, strangers);
  }

  /** Whether the library was large enough to learn from. */
  get balanced(): boolean {
    return this.#options.balance.scales.length > 0;
  }

  close(): void {
    for (const { pool } of this.#shards) pool.close();
  }

  /** Runs on one shard's worker, which is loaded first if it is new. */
  async #on<T>(work: Work, index: number, run: (worker: CoreWorker) => Promise<T>): Promise<T> {
    const shard = at(this.#shards, index);
    const open = async (worker: CoreWorker) => {
      await worker.call('holdIndex', this.#options, shard.entries.length);
      for (const batch of batchesOf(shard.entries)) {
        work.signal?.throwIfAborted();
        await worker.call('addToIndex', recordsOf(batch, borrow));
        this.#loaded += batch.length;
        work.onProgress?.({ step: STEP, share: Math.min(1, this.#loaded / this.entries.length) });
      }
    };
    // A cancel would end the worker and lose what it holds, and a query is soon over anyway.
    const signal = this.#loaded < this.entries.length ? work.signal : undefined;
    return at(await shard.pool.spread({ items: [0], keep: shard, open, run }, { signal }), 0);
  }

  /** One value for each of `entries`. */
  async scan(work: Work, sought: Sought): Promise<Record<keyof Scan, Float64Array>> {
    const parts = await Promise.all(
      this.#shards.map((_, i) =>
        this.#on(work, i, (worker) => worker.call('scanIndex', ...sought)),
      ),
    );
    return {
      similar: gather(parts, (part) => part.similar),
      opposite: gather(parts, (part) => part.opposite),
      shared: gather(parts, (part) => part.shared),
    };
  }

  rank(work: Work, scores: Float64Array, rivals: Float64Array, most: number) {
    return this.#on(work, 0, (worker) => worker.call('rankScores', scores, rivals, most));
  }

  /** Shares the records of these entries among the workers. */
  #share<T>(
    work: Work,
    entries: readonly Entry[],
    run: (worker: CoreWorker, records: Uint8Array) => Promise<T>,
  ): Promise<T[]> {
    return Promise.all(
      ranges(entries.length, entries.length / this.#shards.length).map(({ begin, end }, i) =>
        this.#on(work, i, (worker) => run(worker, recordsOf(entries.slice(begin, end)))),
      ),
    );
  }

  async correlateRaw(work: Work, sought: Sought, entries: readonly Entry[]): Promise<Float64Array> {
    const parts = await this.#share(work, entries, (worker, records) =>
      worker.call('correlateRaw', ...sought, records),
    );
    return gather(parts, (part) => part);
  }

  async test(work: Work, sought: Sought, matches: readonly Entry[]): Promise<Chances> {
    const parts = await this.#share(work, matches, (worker, records) =>
      worker.call('testMatches', ...sought, records),
    );
    return {
      correlation: gather(parts, (part) => part.correlation),
      p: gather(parts, (part) => part.p),
      bound: gather(parts, (part) => part.bound),
    };
  }
}
