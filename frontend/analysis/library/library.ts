// A library of signatures, and what can be done to one. Its order follows from its content alone,
// so the same signatures make the same file however they were brought together.
import { at, byCode, byName, positionsOf, unique } from '../../collections.ts';
import { counted, InputError, noteOn, whole, type Note } from '../../messages.ts';
import { breathe, mapGently, type Work } from '../../work.ts';
import type { SampleSignature } from '../signature/signature.ts';
import {
  bitmapOf,
  compareBytes,
  decode,
  encode,
  LABELS,
  labelsOf,
  nameOf,
  perBitmap,
  positionsIn,
  sameBytes,
  sameSignature,
  type Entry,
  type Labels,
} from './entry.ts';

export interface Pathway {
  name: string;
  title: string;
  /** The file or built-in collection that it came from. */
  collection: string;
  /** All that it lists, measured or not. */
  genes: readonly string[];
}

/** Never changed in place. */
export interface Library {
  /** In the order of `keyOf`; each is tested by some entry. */
  pathways: readonly Pathway[];
  /** By study, then by sample. */
  entries: readonly Entry[];
}

/** Signatures with a value for each of `sets`. */
export interface Unpacked {
  sets: readonly Pathway[];
  signatures: SampleSignature[];
}

export interface Merged {
  library: Library;
  notes: Note[];
}

export const EMPTY_LIBRARY: Library = { pathways: [], entries: [] };
export const MOST_PATHWAYS = 65_535;

export function keyOf({ name, collection, title, genes }: Pathway): string {
  return [name, collection, title, ...genes].join('\t');
}

function naturally(a: string, b: string): number {
  return a === b ? 0 : byName(a, b) || byCode(a, b);
}

function requireRoom(pathways: number): void {
  if (pathways <= MOST_PATHWAYS) return;
  throw new InputError(
    `A library holds at most ${whole(MOST_PATHWAYS)} pathways, and this would have ${whole(pathways)}. Keep a library for each gene-set collection.`,
  );
}

export function studiesOf(entries: readonly Entry[]): Map<string, Entry[]> {
  const studies = new Map<string, Entry[]>();
  for (const entry of entries) {
    const study = studies.get(entry.study);
    if (study) study.push(entry);
    else studies.set(entry.study, [entry]);
  }
  return studies;
}

/** Sorts entries and drops repeats, of which the first is kept. */
async function arrange(work: Work, all: Entry[]): Promise<{ entries: Entry[]; notes: Note[] }> {
  const entries: Entry[] = [];
  const [repeats, reworded, namesakes]: [string[], string[], string[]] = [[], [], []];
  for (const [, study] of [...studiesOf(all)].sort(([a], [b]) => naturally(a, b))) {
    await breathe(work);
    study.sort(
      (a, b) =>
        naturally(a.sample, b.sample) ||
        compareBytes(a.values, b.values) ||
        compareBytes(a.tested, b.tested),
    );
    for (const entry of study) {
      const last = entries.at(-1);
      if (last && sameSignature(last, entry) && sameBytes(last.tested, entry.tested)) {
        const alike = LABELS.every((label) => last[label] === entry[label]);
        (alike ? repeats : reworded).push(nameOf(entry));
        continue;
      }
      if (last?.sample === entry.sample && last.study === entry.study)
        namesakes.push(nameOf(entry));
      entries.push(entry);
    }
  }
  const signatures = (n: number) => counted(n, 'signature');
  const notes = [
    ...noteOn('samples', repeats, (n) => `${signatures(n)} already there, and kept once.`),
    ...noteOn(
      'samples',
      reworded,
      (n) => `${signatures(n)} already there with other wording. The earlier wording was kept.`,
      true,
    ),
    ...noteOn(
      'samples',
      unique(namesakes),
      (n) =>
        `${counted(n, 'name')} shared by signatures with different values, as when a study is analysed twice. All were kept.`,
      true,
    ),
  ];
  return { entries, notes };
}

interface Slot {
  pathway: Pathway;
  place: number;
}

/** Takes the libraries one at a time, so that thousands of files need not be open at once. */
export async function mergeLibraries(
  work: Work,
  libraries: Iterable<Library> | AsyncIterable<Library>,
): Promise<Merged> {
  const known = new Map<string, Slot>();
  const parts: { slots: (Slot | undefined)[]; entries: readonly Entry[] }[] = [];
  for await (const { pathways, entries } of libraries as AsyncIterable<Library>) {
    const used = new Uint8Array(pathways.length);
    const use = perBitmap((bitmap) => {
      for (const i of positionsIn(bitmap)) used[i] = 1;
    });
    await mapGently(work, entries, ({ tested }) => {
      use(tested);
    });
    const slots = await mapGently(work, pathways, (pathway, i) => {
      if (!used[i]) return undefined;
      const key = keyOf(pathway);
      if (!known.has(key)) known.set(key, { pathway, place: 0 });
      return known.get(key);
    });
    requireRoom(known.size);
    parts.push({ slots, entries });
  }

  const sorted = [...known].sort(([a], [b]) => byCode(a, b)).map(([, slot]) => slot);
  sorted.forEach((slot, place) => (slot.place = place));
  // Pathways keep their order, so only the bitmaps change and no value moves.
  const moved: Entry[] = [];
  for (const { slots, entries } of parts) {
    const move = perBitmap((bitmap) =>
      bitmapOf(
        positionsIn(bitmap).map((i) => slots[i]?.place ?? 0),
        sorted.length,
      ),
    );
    await mapGently(work, entries, (entry) => moved.push({ ...entry, tested: move(entry.tested) }));
  }
  const { entries, notes } = await arrange(work, moved);
  return { library: { pathways: sorted.map(({ pathway }) => pathway), entries }, notes };
}

/** A library of these signatures. */
export async function libraryOf(work: Work, { sets, signatures }: Unpacked): Promise<Library> {
  requireRoom(sets.length);
  const tidy = await mapGently(work, sets, ({ name, title, collection, genes }) => ({
    name,
    title,
    collection,
    genes: unique(genes).sort(),
  }));
  const places = [...positionsOf(await mapGently(work, tidy, keyOf))]
    .sort(([a], [b]) => byCode(a, b))
    .map(([, columns]) => columns);
  const entries = await mapGently(work, signatures, (signature) => {
    const [positions, columns]: [number[], number[]] = [[], []];
    const isTested = (column: number) => !Number.isNaN(signature.fingerprint[column]);
    places.forEach((candidates, position) => {
      const column = candidates.find(isTested);
      if (column === undefined) return;
      positions.push(position);
      columns.push(column);
    });
    const tested = bitmapOf(positions, places.length);
    return { ...labelsOf(signature), tested, ...encode(signature, columns) };
  });
  const pathways = places.map((columns) => at(tidy, at(columns, 0)));
  return (await mergeLibraries(work, [{ pathways, entries }])).library;
}

export function unpack({ pathways, entries }: Library): Unpacked {
  return {
    sets: pathways,
    signatures: entries.map((entry) => ({ ...labelsOf(entry), ...decode(entry, pathways.length) })),
  };
}

/** Which entries are among `chosen`. They are known by content, so also in a copy of the library. */
async function among(
  work: Work,
  { entries }: Library,
  chosen: readonly Entry[],
): Promise<boolean[]> {
  const named = new Map<string, Entry[]>();
  const namesakes = (entry: Entry) => named.get(nameOf(entry)) ?? [];
  await mapGently(work, chosen, (entry) => named.set(nameOf(entry), [...namesakes(entry), entry]));
  return mapGently(work, entries, (entry) =>
    namesakes(entry).some((each) => sameSignature(each, entry)),
  );
}

export async function removeEntries(
  work: Work,
  from: Library,
  gone: readonly Entry[],
): Promise<Merged> {
  const isGone = await among(work, from, gone);
  return mergeLibraries(work, [{ ...from, entries: from.entries.filter((_, i) => !isGone[i]) }]);
}

export async function editEntries(
  work: Work,
  library: Library,
  chosen: readonly Entry[],
  labels: Partial<Labels>,
): Promise<Merged> {
  const isChosen = await among(work, library, chosen);
  const entries = await mapGently(work, library.entries, (each, i) =>
    isChosen[i] ? { ...each, ...labels } : each,
  );
  return mergeLibraries(work, [{ ...library, entries }]);
}

/** Numbers in place of the samples' names, and no descriptions, which name their controls. */
export function withoutNames({ pathways, entries }: Library): Library {
  return {
    pathways,
    entries: entries.map((entry, i) => ({ ...entry, sample: `S${i + 1}`, description: '' })),
  };
}

export function describeLibrary({ pathways, entries }: Library): string {
  const studies = new Set(entries.map(({ study }) => study)).size;
  return `${counted(entries.length, 'signature')} from ${counted(studies, 'study', 'studies')}, on ${counted(pathways.length, 'pathway')}`;
}
