// What the user, and other views, can do with the library.
import { create } from 'zustand';
import type { Entry, Labels } from '../../analysis/library/entry.ts';
import { readLibraries, writeLibrary } from '../../analysis/library/file.ts';
import {
  editEntries,
  libraryOf,
  mergeLibraries,
  removeEntries,
  withoutNames,
  type Library,
  type Merged,
  type Unpacked,
} from '../../analysis/library/library.ts';
import { counted, type Note } from '../../messages.ts';
import type { InputFile } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { save } from '../export/save.ts';
import { engine } from '../state/engine.ts';
import { setState } from '../state/store.ts';
import { change, inTurn, useOwn } from './own.ts';
import type { Shelf } from './shelves.ts';

export interface Seeking {
  /** The signatures on offer as queries, and the one in use. */
  query: { from: Library; choices: readonly Entry[]; entry: Entry } | null;
  /** The shelves that the user has unticked. */
  hidden: Shelf[];
}

export const useSeeking = create<Seeking>(() => ({ query: null, hidden: [] }));

export function showLibrary(): void {
  setState({ tab: 'library' });
}

function did(verb: string, count: number): Note {
  return { topic: 'samples', text: `${verb} ${counted(count, 'signature')}.` };
}

async function add(work: Work, own: Library, added: Merged): Promise<Merged> {
  const { library, notes } = await mergeLibraries(work, [own, added.library]);
  const count = library.entries.length - own.entries.length;
  return { library, notes: [did('Added', count), ...added.notes, ...notes] };
}

export function addToLibrary(table: Unpacked): Promise<boolean> {
  return change(async (work, own) =>
    add(work, own, { library: await libraryOf(work, table), notes: [] }),
  );
}

export function importLibraries(files: readonly InputFile[]): Promise<boolean> {
  return change(async (work, own) => ({
    ...(await add(work, own, await readLibraries(work, files))),
    // The file that it came from is all there is to lose.
    exported: own.entries.length === 0 && files.length === 1,
  }));
}

export function edit(entries: readonly Entry[], labels: Partial<Labels>): Promise<boolean> {
  return change(async (work, own) => {
    const { library, notes } = await editEntries(work, own, entries, labels);
    return { library, notes: [did('Edited', entries.length), ...notes] };
  });
}

/** `entries` belong to `from`. */
export function remove(from: Library, entries: readonly Entry[]): Promise<boolean> {
  return change(async (work, own) => ({
    library: (await removeEntries(work, own, entries)).library,
    notes: [did('Removed', entries.length)],
    removed: { ...from, entries },
  }));
}

export function putBack(removed: Library): Promise<boolean> {
  return change((work, own) => add(work, own, { library: removed, notes: [] }));
}

export function exportLibrary(named: boolean): Promise<boolean> {
  return inTurn(async (work) => {
    const { library } = useOwn.getState();
    save('library.eplib', await writeLibrary(work, named ? library : withoutNames(library)));
    if (named) useOwn.setState({ exported: true });
  });
}

/** The user's library as an .eplib file, or null if it is empty. */
export async function giveLibrary(): Promise<Blob | null> {
  const { library } = useOwn.getState();
  return library.entries.length > 0 ? writeLibrary(engine, library) : null;
}

/** Adds such a file to the user's library. */
export async function takeLibrary(blob: Blob): Promise<void> {
  if (await importLibraries([{ name: 'The project’s library', blob }])) return;
  throw useOwn.getState().problem ?? new Error('Opening the project’s library was cancelled.');
}

/** Shows the library, searched with one of these signatures. They are not added to it. */
export async function searchWith(table: Unpacked, first = table.signatures[0]): Promise<void> {
  await inTurn(async (work) => {
    const from = await libraryOf(work, table);
    const entry = from.entries.find(
      ({ sample, study }) => sample === first?.sample && study === first.study,
    );
    if (entry) useSeeking.setState({ query: { from, choices: from.entries, entry } });
  });
  showLibrary();
}
