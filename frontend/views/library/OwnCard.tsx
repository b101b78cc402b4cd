import { useRef, useState } from 'react';
import { describeLibrary } from '../../analysis/library/library.ts';
import { Check, RemoveButton } from '../common/controls.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { ProgressBar } from '../common/TaskProgress.tsx';
import { importLibraries, putBack } from './actions.ts';
import { ExportDialog } from './ExportDialog.tsx';
import { atRisk, eraseKeptLibrary, keepInBrowser, useOwn, type Own } from './own.ts';

function Import() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>Import…</button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = Array.from(target.files ?? [], (blob) => ({ name: blob.name, blob }));
          if (files.length > 0) void importLibraries(files);
          target.value = '';
        }}
      />
    </>
  );
}

function safety(own: Own): string {
  if (own.library.entries.length === 0)
    return 'Add a study from the Signatures view, or import .eplib files, which are merged into one library.';
  if (atRisk(own))
    return 'Not saved. Your library is lost when this tab closes, unless you export it.';
  return own.stored
    ? 'Kept in this browser. Clearing the browser’s data erases it, so export a copy too.'
    : 'Saved as a file, and not kept here. Import that file when you come back.';
}

export function OwnCard() {
  const own = useOwn();
  const { library, keeping, notes, removed, problem, task } = own;
  const [exporting, setExporting] = useState(false);
  const empty = library.entries.length === 0;
  return (
    <section className="card" aria-label="Your library">
      <header className="spread">
        <div>
          <h2>Your library</h2>
          <p className="muted">{empty ? 'Empty' : describeLibrary(library)}</p>
        </div>
        <div className="buttons">
          <Import />
          <button
            className={atRisk(own) ? 'primary' : undefined}
            disabled={empty}
            onClick={() => setExporting(true)}
          >
            Export…
          </button>
        </div>
      </header>
      <div className="library-status" role="status">
        <NoteList
          notes={[{ topic: 'files', text: safety(own), important: atRisk(own) }, ...notes]}
        />
        {removed && (
          <button className="link" onClick={() => void putBack(removed)}>
            Undo
          </button>
        )}
      </div>
      {problem && (
        <div className="alert" role="alert">
          <p>{problem.message}</p>
          <RemoveButton label="Dismiss" onClick={() => useOwn.setState({ problem: null })} />
        </div>
      )}
      {task && (
        <div className="rerunning">
          <ProgressBar progress={task.progress} onCancel={task.cancel} />
        </div>
      )}
      <div className="shelf">
        <Check
          checked={keeping}
          onChange={(on) => void (on ? keepInBrowser() : eraseKeptLibrary())}
        >
          Keep it in this browser
        </Check>
        <p className="small muted">
          Whoever uses this browser can then open it; unticking erases that copy. A patient’s
          signature is patient data, with or without a name.
        </p>
      </div>
      {exporting && <ExportDialog library={library} onClose={() => setExporting(false)} />}
    </section>
  );
}
