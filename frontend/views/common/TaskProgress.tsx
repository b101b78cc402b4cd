import type { Progress } from '../../work.ts';
import { useStore } from '../state/store.ts';
import { cancel } from '../state/tasks.ts';

export function ProgressBar({ progress, onCancel }: { progress: Progress; onCancel: () => void }) {
  return (
    <div className="task" role="status">
      <span>{progress.step}…</span>
      <progress aria-label={progress.step} value={progress.share} />
      <button onClick={onCancel}>Cancel</button>
    </div>
  );
}

export function TaskProgress() {
  const task = useStore((state) => state.task);
  return task && <ProgressBar progress={task} onCancel={() => cancel()} />;
}
