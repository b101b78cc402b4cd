import { useDeferredValue, useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { bandsFor } from '../../figures/bands.ts';
import { counted, quoted } from '../../messages.ts';
import { Search } from '../common/controls.tsx';
import { setState, useStore } from '../state/store.ts';
import { tableColumns } from './columns.tsx';
import { entriesOf, search, sortBy } from './entries.ts';
import { FindingsTable, type Sort } from './FindingsTable.tsx';
import { Pathway } from './Pathway.tsx';
import { Summary } from './Summary.tsx';
import './results.css';

function select(set: number): void {
  setState({ selected: set });
}

export function Results({ result }: { result: Result }) {
  const { study, answer } = result;
  const selected = useStore((state) => state.selected);
  const [query, setQuery] = useState('');
  const [sort, setSort] = useState<Sort | null>(null);

  const all = useMemo(() => entriesOf(result), [result]);
  const columns = useMemo(() => tableColumns(answer), [answer]);
  const bands = useMemo(() => bandsFor(study.samples, study.plan), [study]);
  const wanted = useDeferredValue(query);
  const entries = useMemo(() => {
    const found = search(all, wanted, study.pathways.genes.names);
    const column = columns.find(({ title }) => title === sort?.title);
    return column && sort ? sortBy(found, column.key, sort.descending) : found;
  }, [all, wanted, study, columns, sort]);
  const chosen = all.find(({ set }) => set === selected);

  return (
    <>
      <Summary result={result} />
      <section className="card">
        <div className="spread">
          <Search label="Find a pathway or gene" value={query} onChange={setQuery} />
          <span className="muted small">
            {counted(entries.length, 'pathway')}. Select one to see its genes.
          </span>
        </div>
        {entries.length === 0 ? (
          <p className="empty">No pathway matches {quoted(wanted)}.</p>
        ) : (
          <FindingsTable
            entries={entries}
            columns={columns}
            sort={sort}
            onSort={setSort}
            selected={selected}
            onSelect={select}
          />
        )}
      </section>
      {chosen && <Pathway result={result} entry={chosen} bands={bands} />}
    </>
  );
}
