import { useStore } from '../state/store.ts';
import { cancel } from '../state/tasks.ts';

export function TaskProgress() {
  const task = useStore((state) => state.task);
  if (!task) return null;
  return (
    <div className="task" role="status">
      <span>{task.step}…</span>
      <progress aria-label={task.step} value={task.share} />
      <button onClick={() => cancel()}>Cancel</button>
    </div>
  );
}
