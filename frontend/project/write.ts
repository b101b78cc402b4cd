import { BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { version } from '../../package.json';
import type { InputFile } from '../study/source.ts';
import { breathe, type Work } from '../work.ts';
import { FORMAT, MANIFEST, VERSION, type Input, type Manifest } from './manifest.ts';
import type { Project, ProjectStudy } from './project.ts';

const PACKED = /\.(gz|gzip|xlsx|h5|h5ad)$/i;

type Entries = Map<Blob, string>;

function entryOf(entries: Entries, { name, blob }: Pick<InputFile, 'name' | 'blob'>): string {
  const entry =
    entries.get(blob) ?? `files/${entries.size + 1}-${name.replace(/[^\w.-]+/g, '_').slice(-80)}`;
  entries.set(blob, entry);
  return entry;
}

function inputOf(entries: Entries, { source, origin }: ProjectStudy['loaded'][number]): Input {
  const { file, role, format, sheet, sets, notes, parts } = source;
  const common = { name: file.name, role, origin };
  if (origin === 'typed' || (sets && origin !== 'file')) {
    const texts = notes.map(({ text }) => text);
    return { kind: 'contents', ...common, format, notes: texts, columns: sheet?.columns, sets };
  }
  const stored = (list: InputFile) => ({ name: list.name, entry: entryOf(entries, list) });
  const { companions } = file;
  return {
    kind: 'file',
    ...common,
    entry: entryOf(entries, file),
    part: parts?.chosen,
    companions: companions && { genes: stored(companions.genes), cells: stored(companions.cells) },
  };
}

const SLICE_BYTES = 2 ** 18;

/** The browser compresses each piece on this thread, and a blob's own pieces are too large. */
function sliced(work: Work, blob: Blob, onRead: (bytes: number) => void) {
  let read = 0;
  return new ReadableStream<Uint8Array>({
    async pull(stream) {
      await breathe(work);
      onRead(read);
      if (read >= blob.size) stream.close();
      else
        stream.enqueue(new Uint8Array(await blob.slice(read, (read += SLICE_BYTES)).arrayBuffer()));
    },
  });
}

/** A zip of the manifest and the user's files, each as it was given. */
export async function writeProject(work: Work, project: Project): Promise<Blob> {
  const entries: Entries = new Map();
  const loaded = new Map(
    project.studies.flatMap((study) => study.loaded.map((each) => [each.source, each])),
  );
  const sources = [...loaded.keys()];
  const manifest: Manifest = {
    format: FORMAT,
    version: VERSION,
    savedBy: version,
    ...project,
    inputs: [...loaded.values()].map((each) => inputOf(entries, each)),
    studies: project.studies.map(({ name, loaded, settings }) => ({
      name,
      inputs: loaded.map(({ source }) => sources.indexOf(source)),
      settings,
    })),
    kept: Object.fromEntries(
      Object.entries(project.kept).map(([name, blob]) => [name, entryOf(entries, { name, blob })]),
    ),
  };
  entries.set(new Blob([JSON.stringify(manifest)]), MANIFEST);

  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, signal: work.signal });
  const total = [...entries.keys()].reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const [blob, entry] of entries) {
    const readable = sliced(work, blob, (bytes) => {
      work.onProgress?.({ step: 'Saving', share: (done + bytes) / total });
    });
    const reader = { readable, size: blob.size };
    await zip.add(entry, reader, PACKED.test(entry) ? { level: 0 } : {});
    done += blob.size;
  }
  return zip.close();
}
