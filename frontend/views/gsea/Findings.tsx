import { useDeferredValue, useMemo, useState } from 'react';
import type { Gsea } from '../../analysis/gsea/gsea.ts';
import { gseaOutputsOf } from '../../analysis/gsea/tables.ts';
import { describeRun, describeVerdict } from '../../analysis/gsea/wording.ts';
import { counted, quoted } from '../../messages.ts';
import { Search } from '../common/controls.tsx';
import { Download } from '../common/Download.tsx';
import { search } from '../results/entries.ts';
import { SortedTable } from '../results/SortedTable.tsx';
import { selectPathways } from '../state/selection.ts';
import { gseaColumns } from './columns.tsx';
import { EnrichedSet } from './EnrichedSet.tsx';
import { Notes } from './Notes.tsx';

export function Findings({ result }: { result: Gsea }) {
  const { findings, genes, notes, title } = result;
  const [query, setQuery] = useState('');
  // By name, so that the choice outlasts a change of options.
  const [selected, setSelected] = useState<string>();
  const columns = useMemo(() => gseaColumns(result), [result]);
  const wanted = useDeferredValue(query);
  const rows = useMemo(() => search(findings, wanted, genes), [findings, wanted, genes]);
  const chosen = findings.find(({ name }) => name === selected) ?? findings[0];
  const select = (set: number) => {
    const names = findings.filter((each) => each.set === set).map(({ name }) => name);
    setSelected(names[0]);
    selectPathways(names);
  };

  return (
    <>
      <header className="summary">
        <div className="spread">
          <h1>Enrichment: {title}</h1>
          <Download outputs={gseaOutputsOf(result)} />
        </div>
        <p className="verdict" role="status">
          {describeVerdict(result)}
        </p>
        <p className="muted small">{describeRun(result)}</p>
        <Notes notes={notes} />
      </header>
      <section className="card">
        <div className="spread">
          <Search label="Find a gene set or gene" value={query} onChange={setQuery} />
          <span className="muted small">
            {counted(rows.length, 'gene set')}. Select one to see its running sum.
          </span>
        </div>
        {rows.length === 0 ? (
          <p className="empty">No gene set matches {quoted(wanted)}.</p>
        ) : (
          <SortedTable
            entries={rows}
            columns={columns}
            minWidth={860}
            selected={chosen?.set ?? -1}
            onSelect={select}
          />
        )}
      </section>
      {chosen && <EnrichedSet result={result} finding={chosen} />}
    </>
  );
}
