import { useDeferredValue, useMemo, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { titleOf } from '../../analysis/outlook/metapathways.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { counted, quoted } from '../../messages.ts';
import { Search } from '../common/controls.tsx';
import { percent, type TableColumn } from '../results/columns.tsx';
import { search } from '../results/entries.ts';
import { SortedTable, TITLE_COLUMN } from '../results/SortedTable.tsx';
import { selectPathways } from '../state/selection.ts';
import { useStore } from '../state/store.ts';
import type { Shown } from './found.ts';
import { loadingPlot } from './plots.ts';

export function LoadingBars({ result, metapathway }: { result: Result; metapathway: Shown }) {
  const { name, unstable } = metapathway;
  const options = useMemo(() => loadingPlot(result, metapathway), [result, metapathway]);
  return (
    <div>
      <h3>
        {name} {unstable && <i className="flag">unstable</i>}
      </h3>
      <Figure
        name={`Loadings of ${name.toLowerCase()}`}
        options={options}
        notes={['± marks a mixed pathway, whose sign is arbitrary.']}
      />
    </div>
  );
}

export function LoadingTable({ result, all }: { result: Result; all: Shown[] }) {
  const { sets, genes } = result.study.pathways;
  const [query, setQuery] = useState('');
  const selected = useStore((state) => state.selected);
  const wanted = useDeferredValue(query);
  const rows = useMemo(() => {
    const { correlations } = at(all, 0);
    return sets
      .map((each, set) => ({ ...each, set, title: titleOf(result, set), change: '' }))
      .sort((a, b) => at(correlations, b.set) - at(correlations, a.set));
  }, [result, sets, all]);
  const found = useMemo(() => search(rows, wanted, genes.names), [rows, wanted, genes]);
  const columns = useMemo(
    (): TableColumn<(typeof rows)[number]>[] => [
      TITLE_COLUMN,
      ...all.map(({ correlations, share }, k) => ({
        title: `No. ${k + 1}`,
        term: percent(share),
        className: 'number',
        descending: true,
        key: ({ set }: { set: number }) => at(correlations, set),
        cell: ({ set }: { set: number }) => formatSigned(at(correlations, set)),
      })),
    ],
    [all],
  );
  return (
    <section className="card">
      <div className="spread outlook-head">
        <Search label="Find a pathway or gene" value={query} onChange={setQuery} />
        <span className="muted small">
          {counted(found.length, 'pathway')}, with the correlation of each with each metapathway.
        </span>
      </div>
      {found.length === 0 ? (
        <p className="empty">No pathway matches {quoted(wanted)}.</p>
      ) : (
        <SortedTable
          entries={found}
          columns={columns}
          minWidth={680}
          selected={selected}
          onSelect={(set) => selectPathways([at(sets, set).name])}
        />
      )}
    </section>
  );
}
