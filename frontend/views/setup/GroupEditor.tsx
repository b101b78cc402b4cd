import { useId, useState } from 'react';
import { at, indicesOf, positionsOf } from '../../collections.ts';
import { counted } from '../../messages.ts';
import type { Samples } from '../../study/columns.ts';
import { NAME_COLUMN } from '../../study/join.ts';
import { Search, Select } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { LongList } from '../common/LongList.tsx';
import { addTypedSheet } from '../state/files.ts';

const TYPED = 'typed group';

function save(samples: string[], labels: string[]): void {
  const columns = [
    { name: NAME_COLUMN, cells: samples },
    { name: TYPED, cells: labels.map((label) => label.trim()) },
  ];
  addTypedSheet('Typed groups', columns);
}

/** Gives samples their groups with no file, or corrects a copy of a sheet's column. */
export function GroupEditor({ samples, onClose }: { samples: Samples; onClose: () => void }) {
  const { names, columns } = samples;
  const copyOf = (name: string) =>
    names.map((_, j) => columns.find((column) => column.name === name)?.labels[j] ?? '');
  const [labels, setLabels] = useState(() => copyOf(TYPED));
  const [query, setQuery] = useState('');
  const [group, setGroup] = useState('');
  const known = useId();

  // Accession numbers say nothing, so GEO's titles stand beside them.
  const titles = copyOf('title');
  const describe = (j: number) => `${at(names, j)} ${at(titles, j)}`.trim();
  const shown = indicesOf(names).filter((j) =>
    describe(j).toLowerCase().includes(query.toLowerCase()),
  );
  const assign = (chosen: Set<number>, label: string) =>
    setLabels(labels.map((old, j) => (chosen.has(j) ? label : old)));
  const groups = [...positionsOf(labels.map((label) => label.trim()))];
  const others = columns.filter(({ name }) => name !== NAME_COLUMN && name !== TYPED);

  return (
    <Dialog title="Type groups" onClose={onClose}>
      {others.length > 0 && (
        <Select
          label="Start from"
          placeholder="A copy of a column…"
          value=""
          options={others.map(({ name }) => [name, name])}
          onChange={(name) => setLabels(copyOf(name))}
        />
      )}
      <div className="spread">
        <Search label="Find samples" value={query} onChange={setQuery} />
        <input
          aria-label="Group to assign"
          placeholder="Group"
          list={known}
          value={group}
          onChange={(event) => setGroup(event.target.value)}
        />
        <button onClick={() => assign(new Set(shown), group)}>
          Assign to {counted(shown.length, 'sample')}
        </button>
      </div>
      <LongList
        label="Samples"
        items={shown}
        rows={11}
        render={(j) => (
          <label className="pair">
            <span title={describe(j)}>{describe(j)}</span>
            <input
              list={known}
              value={labels[j]}
              onChange={(event) => assign(new Set([j]), event.target.value)}
            />
          </label>
        )}
      />
      <datalist id={known}>
        {groups.slice(0, 50).map(([label]) => (
          <option key={label} value={label} />
        ))}
      </datalist>
      <div className="spread">
        <span className="muted small">
          {groups
            .slice(0, 6)
            .map(([label, members]) => `${members.length} ${label}`)
            .join(', ') || `They become the column “${TYPED}”.`}
        </span>
        <button
          className="primary"
          disabled={groups.length === 0}
          onClick={() => {
            save(names, labels);
            onClose();
          }}
        >
          Save groups
        </button>
      </div>
    </Dialog>
  );
}
