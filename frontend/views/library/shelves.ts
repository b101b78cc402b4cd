// The libraries that come with the site, and all that is searched as one library.
import { readLibrary } from '../../analysis/library/file.ts';
import { mergeLibraries, type Library } from '../../analysis/library/library.ts';
import { Searcher } from '../../analysis/library/search.ts';
import { STARTER_LIBRARY } from '../../catalogue.ts';
import { HOST_FILE } from '../../host.ts';
import { mapGently, type Work } from '../../work.ts';
import { engine } from '../state/engine.ts';
import { hostConfiguration } from '../state/host.ts';

/** A library that the user can search but not change. */
export interface Shelf {
  title: string;
  summary: string;
  credit: string;
  library: Library;
}

export interface Shelves {
  shelves: Shelf[];
  problems: string[];
}

async function fetchHosted(file: string): Promise<Blob> {
  const response = await fetch(file, { priority: 'low', cache: 'no-cache' }).catch(() => undefined);
  if (response?.ok) return response.blob();
  throw new Error(`${file}, which this site’s ${HOST_FILE} lists, could not be downloaded.`);
}

async function fetchStarter(): Promise<Blob> {
  const packed = await engine.assets(STARTER_LIBRARY.file);
  return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
}

const downloads = new Map<string, Promise<Blob>>();

function download(file: string): Promise<Blob> {
  const started = downloads.get(file) ?? fetchHosted(file);
  downloads.set(file, started);
  return started;
}

/** Fetches the host's libraries whatever the user does, so that no request reveals a choice. */
export async function fetchShelves(): Promise<void> {
  const configuration = await hostConfiguration().catch(() => undefined);
  await Promise.allSettled(configuration?.libraries.map(({ file }) => download(file)) ?? []);
}

let opened: Shelves | undefined;

/** One that cannot be read leaves the others usable. */
export async function openShelves(work: Work): Promise<Shelves> {
  if (opened) return opened;
  const { shelves, problems }: Shelves = { shelves: [], problems: [] };
  const report = (error: unknown) => {
    work.signal?.throwIfAborted();
    problems.push((error as Error).message);
  };
  const shelve = async ({ file, ...words }: typeof STARTER_LIBRARY, blob: Promise<Blob>) => {
    shelves.push({ ...words, library: await readLibrary(work, { name: file, blob: await blob }) });
  };
  await shelve(STARTER_LIBRARY, fetchStarter()).catch(report);
  const configuration = await hostConfiguration().catch(report);
  if (configuration?.warning) problems.push(configuration.warning);
  for (const hosted of configuration?.libraries ?? [])
    await shelve(hosted, download(hosted.file)).catch(report);
  return (opened ??= { shelves, problems });
}

export interface Combined {
  searcher: Searcher;
  /** By an entry's values, the shelf that it is from. The user's own entries have none. */
  origins: Map<Uint8Array, Shelf>;
}

let last: { parts: Library[]; combined: Combined } | undefined;

export function forgetCombined(): void {
  last?.combined.searcher.close();
  last = undefined;
}

/** The same libraries give the same searcher, so that its index outlasts a change of view. */
export async function combine(work: Work, own: Library, shelves: Shelf[]): Promise<Combined> {
  const parts = [own, ...shelves.map(({ library }) => library)];
  if (last?.parts.length === parts.length && last.parts.every((part, i) => part === parts[i]))
    return last.combined;
  const { library } = await mergeLibraries(work, parts);
  const origins: Combined['origins'] = new Map();
  for (const shelf of shelves)
    await mapGently(work, shelf.library.entries, ({ values }) => origins.set(values, shelf));
  work.signal?.throwIfAborted();
  forgetCombined();
  last = { parts, combined: { searcher: new Searcher(library), origins } };
  return last.combined;
}
