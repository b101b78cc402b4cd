// A model and the samples that are scored against it, as a part of a project file.
import { at } from '../../collections.ts';
import { readProject } from '../../project/read.ts';
import { writeProject } from '../../project/write.ts';
import type { Settings } from '../../settings.ts';
import type { Source } from '../../study/source.ts';
import { breathe, type Work } from '../../work.ts';
import { piecesOf } from '../outputs.ts';
import { modelLines, readModel } from './file.ts';
import type { Model } from './model.ts';

export interface KeptModel {
  model: Model;
  /** The name of the model's file. */
  file: string;
  sources: Source[];
  settings: Settings;
  /** The sample whose report is shown. */
  shown: string;
}

/** Never with codes for sample names, which could touch a gene that is spelled like a sample. */
export async function modelBlob(work: Work, model: Model): Promise<Blob> {
  const parts: Blob[] = [];
  for (const piece of piecesOf({ kind: 'text', lines: () => modelLines(model) })) {
    parts.push(new Blob([piece]));
    await breathe(work);
  }
  return new Blob(parts);
}

/** The samples have files and settings as a study has, so they are kept as a project of their own. */
export async function packModel(work: Work, kept: KeptModel): Promise<Blob> {
  const { model, file, sources, settings, shown } = kept;
  const loaded = sources.map((source) => ({
    source,
    // A sheet that was typed has no file to keep.
    origin: source.file.blob.size > 0 ? ('file' as const) : ('typed' as const),
  }));
  return writeProject(work, {
    studies: [{ name: shown, loaded, settings }],
    current: 0,
    view: '',
    findings: null,
    kept: { [file]: await modelBlob(work, model) },
  });
}

export async function unpackModel(work: Work, blob: Blob): Promise<KeptModel> {
  const { studies, kept } = await readProject(work, { name: 'The project’s model', blob });
  const { name: shown, loaded, settings } = at(studies, 0);
  const [file, stored] = at(Object.entries(kept), 0);
  const model = await readModel(work, { name: file, blob: stored });
  return { model, file, sources: loaded.map(({ source }) => source), settings, shown };
}
