// The .eplib file. docs/library.md gives its layout.
import * as v from 'valibot';
import { ranges } from '../../../wasm/pool.ts';
import { InputError } from '../../messages.ts';
import { wholeBetween } from '../../settings/fields.ts';
import type { InputFile } from '../../study/source.ts';
import { breathe, type Work } from '../../work.ts';
import { binary, type Output } from '../outputs.ts';
import {
  batchesOf,
  countCalls,
  LABELS,
  labelsOf,
  perBitmap,
  positionsIn,
  recordsOf,
  viewOf,
  type Bytes,
  type Entry,
  type Labels,
} from './entry.ts';
import {
  keyOf,
  libraryOf,
  mergeLibraries,
  MOST_PATHWAYS,
  type Library,
  type Merged,
  type Pathway,
  type Unpacked,
} from './library.ts';

/** A transfer that changes line ends changes these too. */
const MAGIC = 'EPLIB\r\n\n';
const VERSION = 1;
const START = MAGIC.length + 4;
const PATHWAYS_A_SECTION = 500;

const countsSchema = v.object({
  pathways: wholeBetween(0, MOST_PATHWAYS),
  signatures: wholeBetween(0),
});
const pathwaysSchema = v.array(
  v.object({
    name: v.string(),
    title: v.string(),
    collection: v.string(),
    genes: v.pipe(v.array(v.string()), v.nonEmpty()),
  }),
);
const labelsSchema = v.array(v.object(v.entriesFromList(LABELS, v.string())));

/** RFC 1950. */
function adler32(bytes: Uint8Array): number {
  let [a, b] = [1, 0];
  // The sums stay within 31 bits for this many bytes.
  for (const { begin, end } of ranges(bytes.length, 3800)) {
    for (let i = begin; i < end; i++) {
      a = (a + (bytes[i] ?? 0)) | 0;
      b = (b + a) | 0;
    }
    a %= 65_521;
    b %= 65_521;
  }
  return b * 65_536 + a;
}

function section(content: Bytes): Blob {
  return new Blob([Uint32Array.of(content.length, adler32(content)), content]);
}

function jsonSection(value: unknown): Blob {
  return section(new TextEncoder().encode(JSON.stringify(value)));
}

export async function writeLibrary(work: Work, { pathways, entries }: Library): Promise<Blob> {
  const parts = [
    MAGIC,
    Uint32Array.of(VERSION),
    jsonSection({ pathways: pathways.length, signatures: entries.length }),
  ];
  for (const { begin, end } of ranges(pathways.length, PATHWAYS_A_SECTION)) {
    parts.push(jsonSection(pathways.slice(begin, end)));
    await breathe(work);
  }
  let done = 0;
  for (const batch of batchesOf(entries)) {
    parts.push(jsonSection(batch.map(labelsOf)), section(recordsOf(batch)));
    work.onProgress?.({
      step: 'Writing the library',
      share: (done += batch.length) / entries.length,
    });
    await breathe(work);
  }
  return new Blob(parts);
}

/** The file for these signatures, made when it is asked for. */
export function libraryOutput(work: Work, table: Unpacked): Output {
  // That may be long after the job that made the signatures has ended.
  const later = { pool: work.pool, assets: work.assets };
  return binary(async (rename) => {
    const signatures = table.signatures.map((signature) => ({
      ...signature,
      ...Object.fromEntries(LABELS.map((label) => [label, rename(signature[label])])),
    }));
    return writeLibrary(later, await libraryOf(later, { sets: table.sets, signatures }));
  });
}

/** Reads a file's sections in turn. */
class Sections {
  readonly #work: Work;
  readonly #file: InputFile;
  #offset = START;

  constructor(work: Work, file: InputFile) {
    this.#work = work;
    this.#file = file;
  }

  get done(): boolean {
    return this.#offset === this.#file.blob.size;
  }

  damaged(how: string): InputError {
    return new InputError(
      `${this.#file.name} is damaged: ${how}. Copy or export the library again.`,
    );
  }

  async #take(count: number): Promise<Bytes> {
    const { name, blob } = this.#file;
    if (this.#offset + count > blob.size) throw this.damaged('it ends too soon');
    const slice = blob.slice(this.#offset, (this.#offset += count));
    this.#work.signal?.throwIfAborted();
    this.#work.onProgress?.({ step: `Reading ${name}`, share: this.#offset / blob.size });
    return new Uint8Array(await slice.arrayBuffer());
  }

  async bytes(): Promise<Bytes> {
    const head = viewOf(await this.#take(8));
    const content = await this.#take(head.getUint32(0, true));
    if (adler32(content) !== head.getUint32(4, true))
      throw this.damaged('its content does not match its checksum');
    return content;
  }

  async json<T>(schema: v.GenericSchema<unknown, T>, what: string): Promise<T> {
    const text = new TextDecoder().decode(await this.bytes());
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
    if (!parsed.success) throw this.damaged(`its ${what} cannot be read`);
    return parsed.output;
  }
}

async function requireLibrary({ name, blob }: InputFile): Promise<void> {
  const start = new Uint8Array(await blob.slice(0, START).arrayBuffer());
  const text = new TextDecoder().decode(start);
  if (start.length < START || !text.startsWith(MAGIC)) {
    throw new InputError(
      text.startsWith('EPLIB')
        ? `${name} is damaged: it was cut short, or copied as text. Copy or export the library again.`
        : `${name} is not a signature library. Give an .eplib file, not compressed, as the Library tab exports it or \`eigenpath signatures\` writes it.`,
    );
  }
  const version = viewOf(start).getUint32(MAGIC.length, true);
  if (version !== VERSION) {
    throw new InputError(
      `${name} is a library of format ${version}, and this Eigenpath reads format ${VERSION}. Open it with a newer Eigenpath.`,
    );
  }
}

async function readPathways(sections: Sections, count: number): Promise<Pathway[]> {
  const pathways: Pathway[] = [];
  let last = '';
  while (pathways.length < count) {
    for (const pathway of await sections.json(pathwaysSchema, 'list of pathways')) {
      const key = keyOf(pathway);
      if (key <= last) throw sections.damaged('its pathways are out of order');
      pathways.push(pathway);
      last = key;
    }
  }
  return pathways;
}

/** The entries are views of `records`. */
function entriesIn(sections: Sections, records: Bytes, all: Labels[], pathways: number): Entry[] {
  const view = viewOf(records);
  const unsound = () => sections.damaged('a signature’s values do not fit its pathways');
  const survey = perBitmap((tested) => {
    const positions = positionsIn(tested);
    if ((positions.at(-1) ?? -1) >= pathways) throw unsound();
    return { tested, count: positions.length };
  });
  let end = 0;
  const entries = all.map((labels) => {
    const begin = end + Math.ceil(pathways / 8) + 4;
    if (begin > records.length) throw unsound();
    const { tested, count } = survey(records.subarray(end, begin - 4));
    end = begin + view.getUint32(begin - 4, true);
    const values = records.subarray(begin, end);
    const calls = countCalls(values, count);
    if (calls === undefined) throw unsound();
    return { ...labels, tested, values, calls };
  });
  if (end !== records.length) throw unsound();
  return entries;
}

export async function readLibrary(work: Work, file: InputFile): Promise<Library> {
  await requireLibrary(file);
  const sections = new Sections(work, file);
  const counts = await sections.json(countsSchema, 'header');
  const pathways = await readPathways(sections, counts.pathways);
  const entries: Entry[] = [];
  while (entries.length < counts.signatures) {
    const labels = await sections.json(labelsSchema, 'list of signatures');
    for (const entry of entriesIn(sections, await sections.bytes(), labels, pathways.length))
      entries.push(entry);
  }
  if (!sections.done || entries.length > counts.signatures || pathways.length > counts.pathways)
    throw sections.damaged(
      'it holds more than its header says, as when files are joined end to end',
    );
  return { pathways, entries };
}

/** Several files as one library. */
export function readLibraries(work: Work, files: readonly InputFile[]): Promise<Merged> {
  return mergeLibraries(
    work,
    (async function* () {
      for (const file of files) yield await readLibrary(work, file);
    })(),
  );
}
