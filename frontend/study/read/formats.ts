// From files to sources: the way in for the page and the command line.
import { at, countOf, indicesOf } from '../../collections.ts';
import { counted, examples, InputError, noteOn, quoted, type Role } from '../../messages.ts';
import type { Work } from '../../work.ts';
import type { Contents, InputFile, Source, TextColumn } from '../source.ts';
import { expand, groupMarkets, isWorkbook } from './containers.ts';
import { kindOf, unwrapped } from './kinds.ts';
import { previewOf } from './preview.ts';
import { recognise } from './recognise.ts';
import { namesSamples } from './table.ts';
import { openText, type Context, type TextFile } from './text.ts';
import type { Worksheet } from './workbook.ts';
import { listZip } from './zip.ts';

function contextOf(sources: readonly Source[]): Context {
  const labels = sources.find(({ expression }) => expression)?.expression?.labels;
  let rows: Set<string> | undefined;
  return {
    samples: sources.flatMap(({ expression }) => expression?.samples ?? []),
    get rows() {
      return (rows ??= new Set(labels?.[0]?.cells));
    },
  };
}

function noteGarbled(file: string, { expression, sheet }: Contents) {
  const names = [
    expression?.samples ?? [],
    ...(sheet?.columns.map(({ name, cells }) => [name, ...cells]) ?? []),
  ];
  const garbled = new Set(names.flatMap((some) => some.filter((name) => name.includes('\ufffd'))));
  const text = `${file} is not in UTF-8, so some letters could not be read. Save it as “CSV UTF-8” to keep them.`;
  return noteOn('files', [...garbled], () => text, true);
}

function sourceOf(file: InputFile, format: string, role: Role, contents: Contents): Source {
  const { variety, expression, sheet, notes } = contents;
  if (role === 'samples' && !sheet)
    throw new InputError(`${file.name} says nothing about its samples. Add a sample sheet.`);
  const kept = role !== 'expression' && expression ? { sheet, notes } : contents;
  return {
    ...kept,
    file,
    role,
    format: variety ? `${format}, ${variety}` : format,
    preview: previewOf(kept),
    notes: [...notes, ...noteGarbled(file.name, kept)],
  };
}

async function readText(file: InputFile, text: TextFile, role?: Role): Promise<Source> {
  const format = await recognise(text, role);
  return sourceOf(file, format.name, role ?? format.roles[0], await format.read(text));
}

/** Reads the chosen sheet or, with none chosen, the first that fits the role. */
async function readWorkbook(
  work: Work,
  file: InputFile,
  sheets: Worksheet[],
  context: Context,
  role?: Role,
): Promise<Source> {
  const names = sheets.map(({ name }) => name);
  const { part } = file;
  const candidates = sheets.filter(({ name, hidden }) =>
    part === undefined ? !hidden : name === part,
  );
  if (part !== undefined && candidates.length === 0) {
    throw new InputError(
      `${file.name} has no sheet ${quoted(part)}. Its sheets are ${examples(names, 12)}.`,
    );
  }

  let best: { name: string; text: TextFile; fit: number } | undefined;
  for (const { name, read } of candidates) {
    const { blob, decimals } = await read();
    if (blob.size === 0) continue;
    const shown = sheets.length > 1 ? `${file.name} (${name})` : file.name;
    const text = await openText(work, { name: shown, blob }, context, { decimals });
    const { roles } = await recognise(text);
    const tabular = countOf(text.head, ({ cells }) => countOf(cells, Boolean) > 1) > 2;
    const fits = roles.includes(role ?? 'expression');
    const sure = fits && (role !== 'samples' || context.samples.length === 0 || namesSamples(text));
    const fit = Number(tabular || role === 'sets') + Number(fits) + Number(sure);
    if (fit > (best?.fit ?? -1)) best = { name, text, fit };
    if (fit === 3) break;
  }
  if (!best)
    throw new InputError(
      `${file.name}${part === undefined ? '' : ` (${part})`} is empty. Check that it was saved whole.`,
    );

  const { name: chosen, text } = best;
  const source = await readText(file, text, role);
  const others = names.filter((name) => name !== chosen);
  source.notes.push(
    ...noteOn(
      'files',
      others,
      () => `${file.name}: sheet ${quoted(chosen)} is read as ${source.role}, and not these.`,
      part === undefined,
    ),
  );
  return { ...source, format: `${source.format} (xlsx)`, parts: { names, chosen } };
}

async function readFile(
  work: Work,
  given: InputFile,
  context: Context,
  role?: Role,
): Promise<Source> {
  const kind = await kindOf(given);
  if (kind === 'text') return readText(given, await openText(work, given, context), role);
  const file = await unwrapped(work, given);
  if (kind === 'hdf5') {
    if (role && role !== 'expression')
      throw new InputError(`${file.name} can only be read as expression.`);
    const { format, ...contents } = await (await import('./anndata.ts')).readHdf5(work, file);
    return sourceOf(file, format, 'expression', contents);
  }
  const entries = await listZip(work, file);
  if (!isWorkbook(entries))
    throw new InputError(`${file.name} is a zip file within a zip file. Unpack it first.`);
  const { listSheets } = await import('./workbook.ts');
  return readWorkbook(work, file, await listSheets(work, file.name, entries), context, role);
}

/** Reads a file as `role` or, without one, as whatever its content shows it to be. */
export async function readSource(work: Work, file: InputFile, role?: Role): Promise<Source> {
  const files = await groupMarkets((await expand(work, file)).files);
  if (files.length > 1)
    throw new InputError(
      `${file.name} holds ${counted(files.length, 'file')}, where one was expected. Unpack it.`,
    );
  return readFile(work, at(files, 0), contextOf([]), role);
}

/** A workbook that was read for its expression may describe the samples on another sheet. */
async function samplesBeside(work: Work, source: Source): Promise<Source | undefined> {
  const context = contextOf([source]);
  const { listSheets } = await import('./workbook.ts');
  const { file, parts } = source;
  const sheets = await listSheets(work, file.name, await listZip(work, file));
  for (const { name, hidden, size } of sheets) {
    // A sheet of samples is far smaller than the values that it describes.
    if (hidden || name === parts?.chosen || size > 2 ** 23) continue;
    const found = await readWorkbook(
      work,
      { ...file, name: `${file.name}, samples`, part: name },
      sheets,
      context,
    ).catch(() => work.signal?.throwIfAborted());
    const known = new Set(context.samples);
    if (
      found?.role === 'samples' &&
      found.sheet?.columns.some(({ cells }) => cells.some((cell) => known.has(cell)))
    )
      return found;
  }
  return undefined;
}

/** Hundreds of files of one sample each name the same genes, so they share one copy of the names. */
function shareLabels(source: Source, earlier: Source | undefined): void {
  const [ours, theirs] = [source.expression ?? source.cells, earlier?.expression ?? earlier?.cells];
  const same = ({ cells }: TextColumn, j: number) => {
    const other = theirs?.labels[j]?.cells;
    return cells.length === other?.length && cells.every((cell, i) => cell === other[i]);
  };
  if (ours && ours.labels.length === theirs?.labels.length && ours.labels.every(same))
    ours.labels = theirs.labels;
}

export interface Batch {
  sources: Source[];
  /** One for each file that could not be read. The others are still in `sources`. */
  errors: Error[];
}

/** Reads files that were given together. `loaded` are earlier ones, which help to tell roles. */
export async function readSources(
  work: Work,
  given: readonly InputFile[],
  { role, loaded = [] }: { role?: Role; loaded?: readonly Source[] } = {},
): Promise<Batch> {
  const errors: Error[] = [];
  const fail = (error: unknown): undefined => {
    work.signal?.throwIfAborted();
    errors.push(error as Error);
  };
  const unpacked: InputFile[] = [];
  const skipped: string[] = [];
  const mixed = new Set<Blob>();
  for (const file of given) {
    const found = await expand(work, file).catch(fail);
    unpacked.push(...(found?.files ?? []));
    skipped.push(...(found?.skipped ?? []));
    // A zip that is given as expression may hold the whole study.
    if (role === 'expression' && found && found.files.length > 1)
      for (const { blob } of found.files) mixed.add(blob);
  }
  const files = await groupMarkets(unpacked);

  // The largest file is nearly always the expression, whose names help to tell what the others are.
  const order = indicesOf(files).sort((a, b) => at(files, b).blob.size - at(files, a).blob.size);
  const read: Source[][] = files.map(() => []);
  const known = [...loaded];
  for (const i of order) {
    const file = at(files, i);
    const serves = mixed.has(file.blob) ? undefined : role;
    const source = await readFile(work, file, contextOf(known), serves).catch(fail);
    if (!source) continue;
    shareLabels(
      source,
      known.findLast((each) => each.role === 'expression'),
    );
    const several = !serves && source.expression && (source.parts?.names.length ?? 0) > 1;
    const beside = several ? await samplesBeside(work, source) : undefined;
    read[i] = beside ? [source, beside] : [source];
    known.push(source);
  }
  const sources = read.flat();
  sources[0]?.notes.push(
    ...noteOn(
      'files',
      skipped,
      (n) => `${counted(n, 'file')} in the zip skipped for not being data.`,
    ),
  );
  return { sources, errors };
}
