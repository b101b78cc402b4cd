import { useDeferredValue, useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { formatP } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { bandsFor } from '../../figures/bands.ts';
import { Heatmap } from '../../figures/Heatmap.tsx';
import { counted, quoted } from '../../messages.ts';
import { Search } from '../common/controls.tsx';
import { setState, useStore } from '../state/store.ts';
import { Change, percent, tableColumns } from './columns.tsx';
import { entriesOf, search, sortBy } from './entries.ts';
import { FindingsTable, type Sort } from './FindingsTable.tsx';
import { Pathway } from './Pathway.tsx';
import { Summary } from './Summary.tsx';
import './results.css';

function select(set: number): void {
  setState({ selected: set });
}

export function Results({ result, view }: { result: Result; view: 'results' | 'heatmap' }) {
  const { study, activity, answer } = result;
  const stale = useStore((state) => state.stale);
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
      {stale && (
        <p className="stale" role="status">
          The data or settings have changed since these results. Run the analysis to update them.
        </p>
      )}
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
        ) : view === 'results' ? (
          <FindingsTable
            entries={entries}
            columns={columns}
            sort={sort}
            onSort={setSort}
            selected={selected}
            onSelect={select}
          />
        ) : (
          <Heatmap
            name="Pathway activity"
            rows={entries.map(({ title, set }) => ({
              label: title,
              values: at(activity.scores, set),
            }))}
            bands={bands}
            samples={study.samples.names}
            limit={2.5 / Math.sqrt(study.samples.names.length)}
            unit="Activity (its sign is arbitrary for a mixed pathway)"
            rowHeight={20}
            labelWidth="25%"
            side={{
              title: answer ? 'Adjusted p and change' : 'Explained',
              width: answer ? 'min(220px, 28%)' : '64px',
              render(row) {
                const entry = at(entries, row);
                return entry.finding ? (
                  <>
                    <span className="side-p">{formatP(entry.finding.pFwer)}</span>
                    <Change entry={entry} />
                  </>
                ) : (
                  percent(entry.explained)
                );
              },
            }}
            selected={entries.findIndex(({ set }) => set === selected)}
            onSelect={(row) => select(at(entries, row).set)}
          />
        )}
      </section>
      {chosen && <Pathway result={result} entry={chosen} bands={bands} />}
    </>
  );
}
