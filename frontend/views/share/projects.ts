// The page's work as a project, and back.
import { CHANGED_FINDINGS, findingsOf, type Project } from '../../project/project.ts';
import type { InputFile } from '../../study/source.ts';
import { run } from '../state/analysis.ts';
import { getState, setState } from '../state/store.ts';
import { listStudies, restoreStudies } from '../state/studies.ts';
import { perform } from '../state/tasks.ts';
import { allTabs, closeEverything, mayDiscardWork } from '../tabs.ts';

async function currentProject(): Promise<Project> {
  const { result, stale, tab, place } = getState();
  const kept: Project['kept'] = {};
  for (const { id, keep } of allTabs()) {
    const blob = await keep?.give();
    if (blob) kept[id] = blob;
  }
  const findings = result && !stale ? findingsOf(result) : null;
  return { studies: listStudies(), current: place, view: tab, findings, kept };
}

/** Hands the project file to `use`, unless that is cancelled or fails. */
export async function withProjectFile(use: (file: Blob) => void | Promise<void>): Promise<void> {
  await perform('read', async (work) => {
    const { writeProject } = await import('../../project/write.ts');
    await use(await writeProject(work, await currentProject()));
  });
}

/** What was open is closed only once the whole project has been read. */
export async function openProject(file: InputFile): Promise<void> {
  let read: Project | undefined;
  await perform('read', async (work) => {
    read = await (await import('../../project/read.ts')).readProject(work, file);
  });
  if (!read || !mayDiscardWork()) return;
  const { studies, current, view, findings, kept } = read;
  closeEverything();
  const ready =
    studies.some(({ loaded }) => loaded.length > 0) && (await restoreStudies(studies, current));
  for (const { id, keep } of allTabs()) if (kept[id]) await keep?.take(kept[id]);
  if (ready && findings !== null) await run();

  const { result } = getState();
  if (result && findingsOf(result) !== findings) {
    const note = { topic: 'test' as const, text: CHANGED_FINDINGS, important: true };
    setState({ result: { ...result, notes: [note, ...result.notes] } });
  }
  if (view !== 'share' && allTabs().some(({ id }) => id === view)) setState({ tab: view });
}
