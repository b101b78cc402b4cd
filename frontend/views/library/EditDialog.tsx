import { useState } from 'react';
import { LABELS, type Entry, type Labels } from '../../analysis/library/entry.ts';
import { counted } from '../../messages.ts';
import { Dialog } from '../common/Dialog.tsx';
import { edit } from './actions.ts';
import { LABEL_WORDS } from './words.ts';

/** Changes only the fields that the user types in, for all of `entries`. */
export function EditDialog({ entries, onClose }: { entries: Entry[]; onClose: () => void }) {
  const [typed, setTyped] = useState<Partial<Labels>>({});
  const common = (label: keyof Labels) =>
    entries.every((entry) => entry[label] === entries[0]?.[label])
      ? entries[0]?.[label]
      : undefined;
  const save = () => {
    const labels = Object.entries(typed).map(([label, text]) => [label, text.trim()] as const);
    if (labels.length > 0) void edit(entries, Object.fromEntries(labels));
    onClose();
  };
  return (
    <Dialog title={`Edit ${counted(entries.length, 'signature')}`} onClose={onClose}>
      <form className="library-form" action={save}>
        {LABELS.filter((label) => label !== 'sample' || entries.length === 1).map((label) => (
          <label key={label} className="field">
            <span>{LABEL_WORDS[label]}</span>
            <input
              value={typed[label] ?? common(label) ?? ''}
              placeholder={
                common(label) === undefined && !(label in typed) ? 'Several; left as they are' : ''
              }
              {...(['sample', 'study'].includes(label) &&
                label in typed && { required: true, pattern: '.*\\S.*' })}
              onChange={({ target }) => setTyped({ ...typed, [label]: target.value })}
            />
          </label>
        ))}
        <button className="primary">Save</button>
      </form>
    </Dialog>
  );
}
