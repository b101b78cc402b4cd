import { useState } from 'react';
import { ChooseFiles } from '../common/ChooseFiles.tsx';
import { addFiles } from '../state/files.ts';
import { getState } from '../state/store.ts';

/** A name that no loaded file has, so that one pasted list does not replace another. */
function fileNameFor(title: string): string {
  const taken = new Set(getState().loaded.map(({ source }) => source.file.name));
  const stem = title.trim().replace(/[/\\]/g, '-') || 'Pasted list';
  let name = `${stem}.grp`;
  for (let copy = 2; taken.has(name); copy++) name = `${stem} ${copy}.grp`;
  return name;
}

export function OwnSets({ onClose }: { onClose: () => void }) {
  const [title, setTitle] = useState('');
  const [genes, setGenes] = useState('');
  const add = () => {
    void addFiles([{ name: fileNameFor(title), blob: new Blob([genes]) }], { role: 'sets' });
    onClose();
  };
  return (
    <>
      <div className="spread">
        <p>GMT, GMX, GRP, or a table of sets and genes. Any organism works.</p>
        <ChooseFiles role="sets" onChosen={onClose}>
          Choose files…
        </ChooseFiles>
      </div>
      <h3>Or paste a list</h3>
      <textarea
        aria-label="Genes"
        placeholder="STAT1, IRF7, MX1…"
        rows={6}
        value={genes}
        onChange={(event) => setGenes(event.target.value)}
      />
      <div className="spread">
        <input
          aria-label="Name of the set"
          placeholder="Name of the set"
          value={title}
          onChange={(event) => setTitle(event.target.value)}
        />
        <button className="primary" disabled={!genes.trim()} onClick={add}>
          Add the list
        </button>
      </div>
    </>
  );
}
