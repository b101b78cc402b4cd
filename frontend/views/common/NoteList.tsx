import { useState } from 'react';
import { examples, type Note } from '../../messages.ts';
import { LongList } from './LongList.tsx';

function NoteItem({ note: { text, names = [], important } }: { note: Note }) {
  const [open, setOpen] = useState(false);
  const few = names.length <= 3;
  return (
    <li className={important ? 'important' : undefined}>
      {text} {few && names.length > 0 && <span className="muted">{examples(names)}</span>}
      {!few && (
        <button className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Hide' : 'Show which'}
        </button>
      )}
      {open && !few && (
        <LongList label={text} items={names} rows={7} render={(name) => <span>{name}</span>} />
      )}
    </li>
  );
}

export function NoteList({ notes }: { notes: readonly Note[] }) {
  return notes.length === 0 ? null : (
    <ul className="notes">
      {notes.map((note, i) => (
        <NoteItem key={`${i} ${note.text}`} note={note} />
      ))}
    </ul>
  );
}
