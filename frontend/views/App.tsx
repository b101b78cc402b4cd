import { useState, type DragEvent } from 'react';
import { Alerts } from './Alerts.tsx';
import { inputsFrom } from './common/ChooseFiles.tsx';
import { Header } from './Header.tsx';
import { Setup } from './setup/Setup.tsx';
import { addFiles } from './state/files.ts';
import { useStore } from './state/store.ts';
import { Welcome } from './welcome/Welcome.tsx';
import { Workspace } from './Workspace.tsx';

export function App() {
  const started = useStore((state) => state.loaded.length > 0);
  const [dragging, setDragging] = useState(false);

  const over = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(true);
  };
  const drop = (event: DragEvent) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    setDragging(false);
    void addFiles(inputsFrom(event.dataTransfer.files));
  };

  return (
    <div className="app" onDragOver={over} onDrop={drop}>
      <Header />
      {started ? (
        <div className="bench">
          <Alerts />
          <Setup />
          <Workspace />
        </div>
      ) : (
        <Welcome />
      )}
      {dragging && (
        <div
          className="drop-veil"
          onDragLeave={() => setDragging(false)}
          onClick={() => setDragging(false)}
        >
          Drop to open
        </div>
      )}
    </div>
  );
}
