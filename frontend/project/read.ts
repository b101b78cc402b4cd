import { at, indicesOf } from '../collections.ts';
import { InputError } from '../messages.ts';
import { checkUnpacked } from '../study/limits.ts';
import { readSources } from '../study/read/formats.ts';
import { listZip } from '../study/read/zip.ts';
import type { InputFile, Source } from '../study/source.ts';
import type { Work } from '../work.ts';
import { damaged, MANIFEST, parseManifest, type Input } from './manifest.ts';
import type { Project, ProjectStudy } from './project.ts';

type Unpack = (entry: string) => Promise<Blob>;

async function openArchive(work: Work, file: InputFile): Promise<Unpack> {
  const explain = (error: unknown): never => {
    throw error instanceof InputError
      ? damaged(file.name, 'it is cut short, altered or no project')
      : error;
  };
  const entries = await listZip(work, file).catch(explain);
  checkUnpacked(
    file.name,
    entries.reduce((sum, { size }) => sum + size, 0),
  );
  const unpacked = new Map<string, Promise<Blob>>();
  return (path) => {
    const entry = entries.find((each) => each.path === path);
    if (!entry) throw damaged(file.name, `${path} is missing`);
    const blob = unpacked.get(path) ?? entry.blob().catch(explain);
    unpacked.set(path, blob);
    return blob;
  };
}

async function sourceOf(
  work: Work,
  unpack: Unpack,
  input: Input,
  loaded: Source[],
): Promise<Source> {
  const { name, role } = input;
  if (input.kind === 'contents') {
    const { format, columns, sets, notes } = input;
    return {
      file: { name, blob: new Blob() },
      role,
      format,
      sets,
      sheet: columns && { by: 'name', columns },
      notes: notes.map((text) => ({ topic: sets ? 'sets' : 'samples', text })),
    };
  }
  const open = async (stored: { name: string; entry: string }) => ({
    name: stored.name,
    blob: await unpack(stored.entry),
  });
  const { companions, part } = input;
  const file = {
    ...(await open(input)),
    part,
    companions: companions && {
      genes: await open(companions.genes),
      cells: await open(companions.cells),
    },
  };
  const { sources, errors } = await readSources(work, [file], { role, loaded });
  if (errors[0]) throw errors[0];
  return at(sources, 0);
}

export async function readProject(work: Work, file: InputFile): Promise<Project> {
  const unpack = await openArchive(work, file);
  const manifest = parseManifest(file.name, await (await unpack(MANIFEST)).text());
  const read = new Map<Input, Source>();
  const studies: ProjectStudy[] = [];
  for (const { name, settings, inputs: positions } of manifest.studies) {
    if (positions.some((i) => i >= manifest.inputs.length))
      throw damaged(file.name, 'an input is missing');
    const inputs = positions.map((i) => at(manifest.inputs, i));
    // The expression's names help to read the other files.
    const late = (i: number) => Number(at(inputs, i).role !== 'expression');
    const known: Source[] = [];
    for (const i of indicesOf(inputs).sort((a, b) => late(a) - late(b))) {
      const input = at(inputs, i);
      const source = read.get(input) ?? (await sourceOf(work, unpack, input, known));
      read.set(input, source);
      known.push(source);
    }
    const loaded = inputs.map((input) => ({
      source: read.get(input) as Source,
      origin: input.origin,
    }));
    studies.push({ name, settings, loaded });
  }
  const { current, view, findings } = manifest;
  if (current >= studies.length) throw damaged(file.name, 'a study is missing');
  const kept: Project['kept'] = {};
  for (const [name, entry] of Object.entries(manifest.kept)) kept[name] = await unpack(entry);
  return { studies, current, view, findings, kept };
}
