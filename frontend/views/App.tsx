import { useState, type DragEvent } from 'react';
import { Alerts } from './Alerts.tsx';
import { Boundary } from './common/Boundary.tsx';
import { TaskProgress } from './common/TaskProgress.tsx';
import { Header } from './Header.tsx';
import { Setup } from './setup/Setup.tsx';
import { addDropped } from './state/dropped.ts';
import { useStore } from './state/store.ts';
import { allTabs } from './tabs.ts';
import { Welcome } from './welcome/Welcome.tsx';
import { Workspace } from './Workspace.tsx';

export function App() {
  const loaded = useStore((state) => state.loaded.length > 0);
  const tab = useStore((state) => state.tab);
  const shown = allTabs().find(({ id }) => id === tab);
  const started = loaded || shown?.standalone;
  const beside = loaded && shown?.section !== 'Learn';
  const [dragging, setDragging] = useState(false);

  const over = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(true);
  };
  const drop = (event: DragEvent) => {
    setDragging(false);
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    void addDropped(event.dataTransfer);
  };

  return (
    <div
      className="app"
      onDragEnter={over}
      onDragOver={over}
      onDragLeave={(event) => setDragging(dragging && event.relatedTarget !== null)}
      onDrop={drop}
    >
      <Header />
      {started ? (
        <div className={beside ? 'bench' : 'bench bare'}>
          <Alerts />
          <Boundary>
            {beside ? (
              <Setup />
            ) : (
              <div className="rerunning">
                <TaskProgress />
              </div>
            )}
          </Boundary>
          <Workspace />
        </div>
      ) : (
        <Welcome />
      )}
      {dragging && <div className="drop-veil">Drop to open</div>}
    </div>
  );
}
