import { useState } from 'react';
import { counted, whole } from '../../messages.ts';
import type { Filter } from '../../settings.ts';
import { levelsOf, type Samples } from '../../study/columns.ts';
import { describeFilter } from '../../study/filter.ts';
import { Check, RemoveButton, Search, Select } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { LongList } from '../common/LongList.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

interface EditorProps {
  all: Samples;
  initial: Filter;
  onSave: (filter: Filter) => void;
  onClose: () => void;
}

function FilterEditor({ all, initial, onSave, onClose }: EditorProps) {
  const [filter, setFilter] = useState(initial);
  const [query, setQuery] = useState('');
  const column = all.columns.find(({ name }) => name === filter.column);
  const levels = (column ? levelsOf(column) : []).filter(({ label }) =>
    label.toLowerCase().includes(query.toLowerCase()),
  );
  const tick = (labels: string[], on: boolean) =>
    setFilter({
      ...filter,
      values: [...filter.values.filter((value) => !labels.includes(value)), ...(on ? labels : [])],
    });

  return (
    <Dialog title="Filter samples" onClose={onClose}>
      <div className="pair">
        <Select
          label="Action"
          value={filter.keep ? 'keep' : 'remove'}
          options={[
            ['keep', 'Keep only'],
            ['remove', 'Remove'],
          ]}
          onChange={(action) => setFilter({ ...filter, keep: action === 'keep' })}
        />
        <Select
          label="Column"
          placeholder="Choose…"
          value={filter.column}
          options={all.columns.map(({ name }) => [name, name])}
          onChange={(name) => setFilter({ ...filter, column: name, values: [] })}
        />
      </div>
      {column && (
        <>
          <div className="spread">
            <Search label="Find values" value={query} onChange={setQuery} />
            <button
              onClick={() =>
                tick(
                  levels.map(({ label }) => label),
                  true,
                )
              }
            >
              Tick all shown
            </button>
          </div>
          <LongList
            label="Values"
            items={levels}
            rows={10}
            render={({ label, samples }) => (
              <Check checked={filter.values.includes(label)} onChange={(on) => tick([label], on)}>
                {label} <span className="muted">({samples.length})</span>
              </Check>
            )}
          />
        </>
      )}
      <div className="spread">
        <span className="muted small">Samples that are filtered out take no part in anything.</span>
        <button
          className="primary"
          disabled={filter.values.length === 0}
          onClick={() => onSave(filter)}
        >
          Apply
        </button>
      </div>
    </Dialog>
  );
}

export function Filters({ all, kept }: { all: Samples; kept: number }) {
  const filters = useStore((state) => state.settings.filters);
  const [editing, setEditing] = useState<Filter | null>(null);
  const without = (filter: Filter | null) => filters.filter((each) => each !== filter);
  return (
    <section>
      <div className="spread">
        <h2>
          Samples{' '}
          <span className="muted">
            {kept < all.names.length ? `${whole(kept)} of ${whole(all.names.length)}` : whole(kept)}
          </span>
        </h2>
        <button onClick={() => setEditing({ column: '', values: [], keep: true })}>Filter…</button>
      </div>
      {filters.map((filter, i) => {
        const text =
          filter.values.length > 4
            ? `${filter.column} is ${filter.keep ? '' : 'not '}one of ${counted(filter.values.length, 'value')}`
            : describeFilter(filter);
        return (
          <div key={i} className="spread filter">
            <button className="link" onClick={() => setEditing(filter)}>
              {text}
            </button>
            <RemoveButton
              label={`Remove the filter “${text}”`}
              onClick={() => update({ filters: without(filter) })}
            />
          </div>
        );
      })}
      {editing && (
        <FilterEditor
          all={all}
          initial={editing}
          onClose={() => setEditing(null)}
          onSave={(filter) => {
            update({ filters: [...without(editing), filter] });
            setEditing(null);
          }}
        />
      )}
    </section>
  );
}
