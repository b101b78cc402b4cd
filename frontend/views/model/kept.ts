// The open model as a file, and with its samples as a part of a project.
import { modelLines, readModel } from '../../analysis/model/file.ts';
import type { Model } from '../../analysis/model/model.ts';
import { MODEL_FILE } from '../../analysis/model/tables.ts';
import { text, unchanged } from '../../analysis/outputs.ts';
import { at } from '../../collections.ts';
import { readProject } from '../../project/read.ts';
import { writeProject } from '../../project/write.ts';
import { blobOf } from '../common/Download.tsx';
import { engine } from '../state/engine.ts';
import { NO_MODEL, TAB_ID, useModel } from './store.ts';

/** Codes for sample names must not touch a gene that is spelled like a sample. */
export function modelBlob(model: Model): Promise<Blob> {
  return blobOf(
    text(() => modelLines(model)),
    unchanged,
  );
}

/** The samples have files and settings as a study has, so they are kept as a project of their own. */
export async function packModel(model: Model): Promise<Blob> {
  const { file, sources, settings, shown } = useModel.getState();
  const loaded = sources.map((source) => ({
    source,
    // A sheet that was typed has no file to keep.
    origin: source.file.blob.size > 0 ? ('file' as const) : ('typed' as const),
  }));
  return writeProject(engine, {
    studies: [{ name: shown, loaded, settings }],
    current: 0,
    view: TAB_ID,
    findings: null,
    kept: { [file ?? MODEL_FILE]: await modelBlob(model) },
  });
}

export async function unpackModel(blob: Blob): Promise<void> {
  const { studies, kept } = await readProject(engine, { name: 'The project’s model', blob });
  const { name: shown, loaded, settings } = at(studies, 0);
  const [file, stored] = at(Object.entries(kept), 0);
  const model = await readModel(engine, { name: file, blob: stored });
  const sources = loaded.map(({ source }) => source);
  useModel.setState({ ...NO_MODEL, model, file, sources, settings, shown });
}
