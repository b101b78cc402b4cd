// The user's own library: changes to it, and keeping it in step with the browser's copy.
import { create } from 'zustand';
import { readLibrary, writeLibrary } from '../../analysis/library/file.ts';
import {
  EMPTY_LIBRARY,
  mergeLibraries,
  type Library,
  type Merged,
} from '../../analysis/library/library.ts';
import type { Note } from '../../messages.ts';
import type { Progress, Work } from '../../work.ts';
import { engine } from '../state/engine.ts';
import { eraseStored, readStored, store } from './storage.ts';

export interface Own {
  library: Library;
  /** Whether the user has asked for it to be kept in this browser. */
  keeping: boolean;
  /** Whether the browser's copy, or a file, has the library as it now is. */
  stored: boolean;
  exported: boolean;
  /** On the last change. */
  notes: Note[];
  /** What the last change removed, so that it can be put back. */
  removed: Library | null;
  problem: Error | null;
  task: { progress: Progress; cancel: () => void } | null;
}

const FRESH: Own = {
  library: EMPTY_LIBRARY,
  keeping: false,
  stored: false,
  exported: false,
  notes: [],
  removed: null,
  problem: null,
  task: null,
};

export const useOwn = create<Own>(() => FRESH);
const { getState, setState } = useOwn;

/** Of the browser's copy, when this tab last read or wrote it. */
let revision: string | undefined;
let turn: Promise<unknown> = Promise.resolve();
const otherTabs = new BroadcastChannel('eigenpath-library');

export function atRisk({ library, stored, exported }: Own = getState()): boolean {
  return library.entries.length > 0 && !stored && !exported;
}

/** Runs jobs one after another, with progress and cancel. Resolves to whether this one succeeded. */
export function inTurn(job: (work: Work) => Promise<void>): Promise<boolean> {
  const result = turn.then(async () => {
    const controller = new AbortController();
    const cancel = () => controller.abort();
    const onProgress = (progress: Progress) => setState({ task: { progress, cancel } });
    try {
      await job({ ...engine, signal: controller.signal, onProgress });
      return true;
    } catch (error) {
      if (!controller.signal.aborted) setState({ problem: error as Error });
      return false;
    } finally {
      setState({ task: null });
    }
  });
  return (turn = result);
}

/** Takes in what other tabs have done. Changes that only this tab has are added to theirs. */
async function catchUp(work: Work, asked = false): Promise<void> {
  const { library, keeping, stored } = getState();
  // What this tab holds is not stored just because another tab's library is.
  if (!asked && !keeping && library.entries.length > 0) return;
  const copy = await readStored();
  if (copy?.revision === revision) return;
  if (!copy) {
    revision = undefined;
    const text = 'The copy in this browser has been erased. This tab still has the library.';
    setState({ keeping: false, stored: false, notes: [{ topic: 'files', text, important: true }] });
    return;
  }
  const name = 'The library kept in this browser';
  const theirs = await readLibrary(work, { name, blob: copy.file }).catch((cause: unknown) => {
    work.signal?.throwIfAborted();
    const remedy = 'It has been left as it is; “Save and report” can erase it.';
    const problem = new Error(`${(cause as Error).message} ${remedy}`, { cause });
    // It must not be overwritten, but a library that is not being kept can do without it.
    if (asked || keeping) throw problem;
    setState({ problem });
  });
  if (!theirs) return;
  const nothingNew = stored || library.entries.length === 0;
  const merged = nothingNew ? theirs : (await mergeLibraries(work, [library, theirs])).library;
  revision = copy.revision;
  setState({ library: merged, keeping: true, stored: nothingNew, exported: false });
}

function storageProblem(cause: unknown): Error {
  const full = cause instanceof DOMException && cause.name === 'QuotaExceededError';
  const why = full
    ? 'The browser’s storage is full. Free some disk space or remove signatures'
    : 'The browser refused to store it, as it may in a private window';
  return new Error(
    `The library as it now is could not be kept. ${why}. This tab still has all of it: export it before you leave.`,
    { cause },
  );
}

/** 'overtaken' if another tab wrote first. */
async function save(work: Work, library: Library): Promise<boolean | 'overtaken'> {
  const file = await writeLibrary(work, library);
  try {
    const written = await store(file, revision);
    if (!written) return 'overtaken';
    revision = written;
    otherTabs.postMessage(null);
    return true;
  } catch (error) {
    setState({ problem: storageProblem(error) });
    return false;
  }
}

type Change = (work: Work, library: Library) => Promise<Merged & Partial<Own>>;

async function apply(work: Work, make: Change, asked: boolean): Promise<void> {
  setState({ problem: null });
  await catchUp(work, asked);
  const keeping = asked || getState().keeping;
  const changed = await make(work, getState().library);
  const stored = keeping && (await save(work, changed.library));
  if (stored === 'overtaken') return apply(work, make, asked);
  setState({ removed: null, exported: false, ...changed, keeping, stored });
}

/** `make` is run again on the newer library if another tab changes it meanwhile. */
export function change(make: Change): Promise<boolean> {
  return inTurn((work) => apply(work, make, false));
}

export function keepInBrowser(): Promise<boolean> {
  const same: Change = (_, library) =>
    Promise.resolve({ library, notes: [], exported: getState().exported });
  return inTurn((work) => apply(work, same, true));
}

/** Erases the browser's copy. The library stays in this tab. */
export function eraseKeptLibrary(): Promise<boolean> {
  return inTurn(async () => {
    await eraseStored();
    revision = undefined;
    otherTabs.postMessage(null);
    setState({ keeping: false, stored: false, problem: null });
  });
}

/** Opens the library kept earlier, if there is one, and follows other tabs from then on. */
export function followBrowsersCopy(): void {
  const follow = () => void inTurn(catchUp);
  otherTabs.onmessage = follow;
  // Clearing the browser's data sends no message.
  addEventListener('focus', () => getState().keeping && follow());
  follow();
}

/** Forgets a library that the user has not asked to keep. */
export function forgetUnkept(): void {
  getState().task?.cancel();
  void inTurn(async (work) => {
    // The copy may just have been erased.
    if (getState().keeping) await catchUp(work);
    setState(getState().keeping ? { notes: [], removed: null } : FRESH);
    await catchUp(work);
  });
}
