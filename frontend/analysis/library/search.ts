// Finds the signatures of a library that are most like a query, and most unlike it.
import type { Chances } from '../../../wasm/core.ts';
import { ranges } from '../../../wasm/pool.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { learns, type SearchSettings } from '../../settings/search.ts';
import type { Work } from '../../work.ts';
import { positionsIn, recordsOf, sameBytes, sameSignature, type Entry } from './entry.ts';
import type { Library } from './library.ts';
import { SearchIndex, type Sought } from './search-index.ts';
import { kindsAmong, kindsOf, spaceFor, type Kinds, type Space } from './space.ts';

export type SearchOptions = SearchSettings & { seed: number };

/** An entry, with the library that names its pathways. */
export interface Query {
  from: Library;
  entry: Entry;
}

export interface Match {
  entry: Entry;
  /** Negative for an opposite. */
  similarity: number;
  /** How many pathways it was compared on. */
  shared: number;
  /** Of the fingerprints, balanced if the measure's are. It is what `p` and `chance` judge. */
  correlation: number;
  /** Against the query's ratios being assigned to genes at random. */
  p: number;
  /** The same, multiplied by the number of signatures compared (Bonferroni). */
  pAdjusted: number;
  /** The size of correlation that this null exceeds one time in twenty. */
  chance: number;
  /** Standard deviations above the query's mean similarity to the library; NaN in a small one. */
  z: number;
}

/** Why an entry was not compared. */
export type Reason = 'unshared' | 'empty' | 'undefined';

export interface Found {
  library: Library;
  query: Query;
  options: SearchOptions;
  space: Space;
  /** Whether the fingerprints were balanced, which takes a library of some size. */
  balanced: boolean;
  /** How many pathways the query has, and how many of them a match must have. */
  tested: number;
  fewestShared: number;
  compared: number;
  skipped: Record<Reason, Entry[]>;
  similar: Match[];
  opposite: Match[];
}

export function usesFingerprints({ measure }: SearchSettings): boolean {
  return learns({ measure }) || measure === 'fingerprint';
}

/** Blanks the scores of entries that take no part, and tallies them in `found`. */
function sift(
  found: Found,
  entries: readonly Entry[],
  { similar, opposite, shared }: Awaited<ReturnType<SearchIndex['scan']>>,
): void {
  const { entry: query } = found.query;
  const { exclude } = found.options;
  const reasonFor = (entry: Entry, i: number): Reason | 'excluded' | undefined => {
    if (exclude === 'study' && entry.study === query.study) return 'excluded';
    if (exclude === 'self' && sameSignature(entry, query)) return 'excluded';
    if (at(shared, i) < found.fewestShared) return 'unshared';
    if (entry.calls === 0 && query.calls === 0) return 'empty';
    return Number.isNaN(similar[i]) ? 'undefined' : undefined;
  };
  entries.forEach((entry, i) => {
    const reason = reasonFor(entry, i);
    if (!reason) found.compared++;
    else similar[i] = opposite[i] = NaN;
    if (reason && reason !== 'excluded') found.skipped[reason].push(entry);
  });
}

/** The test is of fingerprints, so it lends no support to a similarity that points the other way. */
function judge(found: Found, tests: Chances, i: number, sign: number) {
  const correlation = at(tests.correlation, i);
  const p = sign * correlation > 0 ? at(tests.p, i) : 1;
  return { correlation, p, pAdjusted: Math.min(1, p * found.compared), chance: at(tests.bound, i) };
}

/** How far down the ranking to look for matches that pass `leaningTheSameWay`. */
const MOST_CANDIDATES = 2000;

/**
 * Balancing can set two signatures against each other that agree on all their largest changes. So a
 * match must lean the same way in the raw fingerprints. Returns its place among `candidates`.
 */
async function leaningTheSameWay(
  candidates: readonly Entry[],
  wanted: number,
  lean: (entries: readonly Entry[]) => Promise<Float64Array>,
): Promise<number[]> {
  const kept: number[] = [];
  for (const { begin, end } of ranges(candidates.length, Math.max(wanted, 50))) {
    for (const [i, r] of (await lean(candidates.slice(begin, end))).entries())
      if (r > 0 && kept.push(begin + i) === wanted) return kept;
  }
  return kept;
}

async function fill(work: Work, found: Found, index: SearchIndex): Promise<Found> {
  const sought: Sought = [recordsOf([found.query.entry]), found.space.queryColumns];
  const scan = await index.scan(work, sought);
  sift(found, index.entries, scan);
  const { top } = found.options;
  const side = async (sign: number, scores: Float64Array, rivals: Float64Array) => {
    const { best, z } = await index.rank(
      work,
      scores,
      rivals,
      index.balanced ? MOST_CANDIDATES : top,
    );
    const lean = async (entries: readonly Entry[]) =>
      (await index.correlateRaw(work, sought, entries)).map((r) => sign * r);
    const places = index.balanced
      ? await leaningTheSameWay(pick(index.entries, best), top, lean)
      : indicesOf(best);
    const rows = pick(best, places);
    const tests = await index.test(work, sought, pick(index.entries, rows));
    return rows.map((row, i) => ({
      entry: at(index.entries, row),
      similarity: sign * at(scores, row),
      shared: at(scan.shared, row),
      z: at(z, at(places, i)),
      ...judge(found, tests, i, sign),
    }));
  };
  const [similar, opposite] = await Promise.all([
    side(1, scan.similar, scan.opposite),
    side(-1, scan.opposite, scan.similar),
  ]);
  return { ...found, similar, opposite };
}

/** Searches one library. It keeps its last index in workers until it is closed. */
export class Searcher {
  readonly library: Library;
  #kinds: Kinds | undefined;
  readonly #queryKinds = new WeakMap<Library, number[]>();
  #last: { index: SearchIndex; space: Space; options: SearchOptions } | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(library: Library) {
    this.library = library;
  }

  /** Searches take turns, since one may replace the index of another. */
  search(work: Work, query: Query, options: SearchOptions): Promise<Found> {
    const result = this.#turn.then(() => this.#search(work, query, options));
    this.#turn = result.catch(() => undefined);
    return result;
  }

  /** Frees the workers once the searches under way have ended. A later search starts new ones. */
  close(): void {
    this.#turn = this.#turn.then(() => {
      this.#forget();
    });
  }

  #forget(): void {
    this.#last?.index.close();
    this.#last = undefined;
  }

  async #index(work: Work, space: Space, options: SearchOptions): Promise<SearchIndex> {
    const last = this.#last;
    const bytes = ({ columns }: Space) => new Uint8Array(columns.buffer);
    if (
      last?.options.measure === options.measure &&
      last.options.seed === options.seed &&
      sameBytes(bytes(last.space), bytes(space))
    )
      return last.index;
    this.#forget();
    const index = await SearchIndex.create(work, this.library, space, options);
    this.#last = { index, space, options };
    return index;
  }

  async #search(work: Work, query: Query, options: SearchOptions): Promise<Found> {
    work.signal?.throwIfAborted();
    const { library } = this;
    const kinds = (this.#kinds ??= await kindsOf(work, library));
    const queryKinds =
      this.#queryKinds.get(query.from) ?? (await kindsAmong(work, kinds, query.from));
    this.#queryKinds.set(query.from, queryKinds);

    const space = spaceFor(library, kinds, queryKinds, query.entry);
    const tested = positionsIn(query.entry.tested).length;
    // On a handful of pathways, chance alone would give the best similarities.
    const fewestShared = Math.min(10, Math.max(3, Math.ceil(tested / 2)));
    const index =
      space.covered < fewestShared ? undefined : await this.#index(work, space, options);
    const found: Found = {
      library,
      query,
      options,
      space,
      balanced: index?.balanced ?? false,
      tested,
      fewestShared,
      compared: 0,
      skipped: { unshared: [...(index?.strangers ?? library.entries)], empty: [], undefined: [] },
      similar: [],
      opposite: [],
    };
    return index ? fill(work, found, index) : found;
  }
}
