import { useState } from 'react';
import type { SignatureSet } from '../../analysis/signature/signature.ts';
import { counted, whole } from '../../messages.ts';
import { Check, Search } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { LongList } from '../common/LongList.tsx';
import { setSignature } from './confirm.ts';

interface Props {
  sets: SignatureSet[];
  start: string[] | null;
  onClose: () => void;
}

export function PathwayChooser({ sets, start, onClose }: Props) {
  const [chosen, setChosen] = useState(() => new Set(start));
  const [query, setQuery] = useState('');
  const shown = sets.filter(({ name, title, collection }) =>
    `${title} ${name} ${collection}`.toLowerCase().includes(query.toLowerCase()),
  );
  const mark = (some: SignatureSet[], wanted: boolean) => {
    const next = new Set(chosen);
    for (const { name } of some) {
      if (wanted) next.add(name);
      else next.delete(name);
    }
    setChosen(next);
  };
  const names = sets.map(({ name }) => name).filter((name) => chosen.has(name));
  const all = names.length === 0 || names.length === sets.length;
  return (
    <Dialog title="Choose pathways" onClose={onClose}>
      <p className="muted">
        Only the chosen pathways are tested, and q is adjusted for those alone. Choose them by
        subject: picking those that already stand out makes q look better than it is.
      </p>
      <div className="buttons">
        <Search label="Find pathways" value={query} onChange={setQuery} />
        <button onClick={() => mark(shown, true)}>Tick {whole(shown.length)} shown</button>
        <button onClick={() => mark(shown, false)}>Untick them</button>
      </div>
      <LongList
        label="Pathways"
        items={shown}
        rows={12}
        render={(set) => (
          <Check checked={chosen.has(set.name)} onChange={(wanted) => mark([set], wanted)}>
            {set.title} <span className="muted small">{set.collection}</span>
          </Check>
        )}
      />
      <div className="spread">
        <span className="muted small" role="status">
          {whole(names.length)} of {whole(sets.length)} ticked
        </span>
        <button
          className="primary"
          onClick={() => {
            setSignature({ pathways: all ? null : names });
            onClose();
          }}
        >
          {all ? 'Test all pathways' : `Test ${counted(names.length, 'pathway')}`}
        </button>
      </div>
    </Dialog>
  );
}
