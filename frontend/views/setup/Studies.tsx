import { useId, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { at } from '../../collections.ts';
import { quoted } from '../../messages.ts';
import { Select } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { setState, useStore } from '../state/store.ts';
import { listStudies, removeStudy, studiesIn, switchStudy } from '../state/studies.ts';

function Rename({ name, taken, onClose }: { name: string; taken: string[]; onClose: () => void }) {
  const [typed, setTyped] = useState(name);
  const wanted = typed.trim();
  const clash = wanted !== name && taken.includes(wanted);
  const id = useId();
  return (
    <Dialog title="Rename the study" onClose={onClose}>
      <form
        className="buttons"
        onSubmit={(event) => {
          event.preventDefault();
          setState({ name: wanted });
          onClose();
        }}
      >
        <label htmlFor={id}>Name</label>
        <input id={id} size={40} value={typed} onChange={({ target }) => setTyped(target.value)} />
        <button className="primary" disabled={!wanted || clash}>
          Rename
        </button>
      </form>
      {clash && <p role="alert">Another study has that name.</p>}
    </Dialog>
  );
}

/** Switches between the studies, once there are several. */
export function Studies() {
  const state = useStore(useShallow(studiesIn));
  const [renaming, setRenaming] = useState(false);
  const names = listStudies(state).map(({ name }) => name);
  const name = at(names, state.place);
  const several = names.length > 1;
  const remove = () => {
    if (confirm(`Remove ${quoted(name)}, with its files and settings?`)) removeStudy();
  };
  return (
    <section>
      <div className="spread">
        <h2>{several ? `Study ${state.place + 1} of ${names.length}` : 'Study'}</h2>
        <span className="buttons small">
          <button className="link" onClick={() => setRenaming(true)}>
            Rename…
          </button>
          {several && (
            <button className="link" aria-label="Remove this study" onClick={remove}>
              Remove
            </button>
          )}
        </span>
      </div>
      {several ? (
        <Select
          bare
          label="Study"
          value={String(state.place)}
          options={names.map((each, place) => [String(place), each])}
          onChange={(place) => switchStudy(Number(place))}
        />
      ) : (
        <p style={{ overflowWrap: 'anywhere' }}>{name}</p>
      )}
      {renaming && <Rename name={name} taken={names} onClose={() => setRenaming(false)} />}
    </section>
  );
}
