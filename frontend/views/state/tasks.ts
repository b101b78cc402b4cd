import type { Work } from '../../work.ts';
import { engine } from './engine.ts';
import { setState, type State } from './store.ts';

type Kind = NonNullable<State['task']>['kind'];

/** Changes the state, unless the job has been cancelled. */
export type Commit = (patch: Partial<State>) => void;

const running = new Map<AbortController, NonNullable<State['task']>>();
let drawing = false;

/** Shows the oldest task's progress, at most once a frame. */
function show(): void {
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    setState({ task: running.values().next().value ?? null });
  });
}

export function cancel(kinds: Kind[] = ['read', 'prepare', 'run']): void {
  for (const [controller, { kind }] of running) {
    if (kinds.includes(kind)) controller.abort();
  }
}

/** Runs a job with progress and cancel. A cancelled job changes nothing, and resolves to false. */
export async function perform(
  kind: Kind,
  job: (work: Work, commit: Commit) => Promise<void>,
): Promise<boolean> {
  const controller = new AbortController();
  const { signal } = controller;
  running.set(controller, { kind, step: 'Starting', share: 0 });
  setState({ task: running.values().next().value ?? null });

  const commit = (patch: Partial<State>) => {
    signal.throwIfAborted();
    setState(patch);
  };
  const onProgress: Work['onProgress'] = (progress) => {
    if (running.has(controller)) running.set(controller, { kind, ...progress });
    show();
  };
  try {
    await job({ ...engine, signal, onProgress }, commit);
    return true;
  } catch (error) {
    if (!signal.aborted)
      setState(kind === 'read' ? { failures: [error as Error] } : { problem: error as Error });
    return false;
  } finally {
    running.delete(controller);
    setState({ task: running.values().next().value ?? null });
  }
}
