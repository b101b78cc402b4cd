import { useDeferredValue, useMemo, useState } from 'react';
import type { Study } from '../../analysis/analyser.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { barPlot, longest } from '../../figures/bar-plot.ts';
import { Figure } from '../../figures/Figure.tsx';
import { counted, quoted } from '../../messages.ts';
import { Search } from '../common/controls.tsx';
import { percent, type TableColumn } from '../results/columns.tsx';
import { search } from '../results/entries.ts';
import { SortedTable, TITLE_COLUMN } from '../results/SortedTable.tsx';
import type { Shown } from './SampleMap.tsx';

const IN_FIGURE = 12;

export function LoadingBars({ study, metapathway }: { study: Study; metapathway: Shown }) {
  const { name, correlations, unstable } = metapathway;
  const options = useMemo(() => {
    const bars = study.pathways.sets.map(({ title }, set) => ({
      label: title,
      value: at(correlations, set),
    }));
    return barPlot(longest(bars, IN_FIGURE), `Correlation with ${name.toLowerCase()}`, 290);
  }, [study, name, correlations]);
  return (
    <div>
      <h3>
        {name} {unstable && <i className="flag">unstable</i>}
      </h3>
      <Figure name={`Loadings of ${name.toLowerCase()}`} options={options} />
    </div>
  );
}

export function LoadingTable({ study, all }: { study: Study; all: Shown[] }) {
  const { sets, genes } = study.pathways;
  const [query, setQuery] = useState('');
  const [selected, setSelected] = useState(-1);
  const wanted = useDeferredValue(query);
  const rows = useMemo(() => {
    const { correlations } = at(all, 0);
    return sets
      .map((each, set) => ({ ...each, set, change: '' }))
      .sort((a, b) => at(correlations, b.set) - at(correlations, a.set));
  }, [sets, all]);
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
          onSelect={setSelected}
        />
      )}
    </section>
  );
}
