import { useState } from 'react';
import { setState } from '../state/store.ts';
import { eraseEverything, useKept } from './kept.ts';
import { openProject } from './projects.ts';

export function EraseButton() {
  const [erased, setErased] = useState(false);
  const erase = () =>
    eraseEverything().then(
      () => setErased(true),
      (error: unknown) => setState({ failures: [error as Error] }),
    );
  return (
    <>
      <button onClick={() => confirm('Erase the kept project and library?') && void erase()}>
        Erase everything kept here
      </button>
      <span role="status">{erased && 'This browser now holds nothing of Eigenpath’s.'}</span>
    </>
  );
}

/** Offers the project that the user asked this browser to keep. */
export function KeptProject() {
  const { kept } = useKept();
  if (!kept) return null;
  const when = kept.saved.toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
  return (
    <section className="card" aria-label="Kept project">
      <div className="buttons">
        <p>This browser keeps a project, saved on {when}.</p>
        <button
          className="primary"
          onClick={() => void openProject({ name: 'The kept project', blob: kept.blob })}
        >
          Continue it
        </button>
        <EraseButton />
      </div>
    </section>
  );
}
