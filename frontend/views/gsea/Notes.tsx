import { counted, type Note } from '../../messages.ts';
import { NoteList } from '../common/NoteList.tsx';

/** The notes that bear on the result, with the others folded away. */
export function Notes({ notes }: { notes: readonly Note[] }) {
  const others = notes.filter(({ important }) => !important);
  return (
    <>
      <NoteList notes={notes.filter(({ important }) => important)} />
      <details className="small">
        <summary className="muted">{counted(others.length, 'note')} on what was done</summary>
        <NoteList notes={others} />
      </details>
    </>
  );
}
