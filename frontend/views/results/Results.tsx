import { useDeferredValue, useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { at } from '../../collections.ts';
import { bandsFor } from '../../figures/bands.ts';
import { counted, quoted } from '../../messages.ts';
import { Search } from '../common/controls.tsx';
import { selectPathways } from '../state/selection.ts';
import { useStore } from '../state/store.ts';
import { tableColumns } from './columns.tsx';
import { entriesOf, search, sortBy } from './entries.ts';
import { FindingsTable, type Sort } from './FindingsTable.tsx';
import { Pathway } from './Pathway.tsx';
import { Summary } from './Summary.tsx';
import { FINDING_THEMES } from './themes.ts';
import { Volcano } from './Volcano.tsx';
import './results.css';
import './volcano.css';

export function Results({ result }: { result: Result }) {
  const { study, activity, answer } = result;
  const selected = useStore((state) => state.selected);
  const [query, setQuery] = useState('');
  const [sort, setSort] = useState<Sort | null>(null);

  const all = useMemo(() => entriesOf(result), [result]);
  const columns = useMemo(() => tableColumns(answer, activity.method), [answer, activity]);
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
      <div className="results-head">
        <Summary result={result} />
        {answer && <Volcano answer={answer} entries={all} listed={entries} />}
      </div>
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
            themes={answer ? FINDING_THEMES : undefined}
            sort={sort}
            onSort={setSort}
            selected={selected}
            onSelect={(set) => selectPathways([at(study.pathways.sets, set).name])}
          />
        )}
      </section>
      {chosen && <Pathway result={result} entry={chosen} bands={bands} />}
    </>
  );
}
