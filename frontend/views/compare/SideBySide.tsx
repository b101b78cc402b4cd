import { useDeferredValue, useMemo, useState } from 'react';
import {
  isHit,
  type ComparedSet,
  type Comparison,
  type Consensus,
  type Verdict,
} from '../../analysis/compare/compare.ts';
import {
  CHOOSE_FIRST,
  comparisonOutputs,
  describeAgreement,
  explainSet,
} from '../../analysis/compare/tables.ts';
import { METHOD_HINTS, METHOD_NAMES } from '../../analysis/score/wording.ts';
import { describeQuestion, formatP, formatSigned } from '../../analysis/wording.ts';
import { counted, whole } from '../../messages.ts';
import { Search, Select } from '../common/controls.tsx';
import { Download } from '../common/Download.tsx';
import { NoteList } from '../common/NoteList.tsx';
import type { TableColumn } from '../results/columns.tsx';
import { sortBy } from '../results/entries.ts';
import { FindingsTable, type Sort } from '../results/FindingsTable.tsx';
import { selectPathways, useSelection } from '../state/selection.ts';
import { Agreement } from './Agreement.tsx';

const SHOWN = {
  every: ['All pathways', ['all', 'some', 'opposite', 'none']],
  agreed: ['Significant by every method', ['all']],
  differing: ['Where the methods differ', ['some', 'opposite']],
  opposite: ['In opposite directions', ['opposite']],
} satisfies Record<string, [string, Consensus[]]>;
type Shown = keyof typeof SHOWN;

function Rank({ verdict }: { verdict: Verdict | undefined }) {
  if (!verdict) return <span className="muted">–</span>;
  const rank = whole(verdict.rank);
  if (!isHit(verdict)) return <span className="muted">{rank}</span>;
  const { direction, change } = verdict;
  return (
    <span className={`change ${direction}`} role="img" aria-label={`${rank}, ${change}`}>
      {rank}
    </span>
  );
}

function columnsOf({ methods }: Comparison): TableColumn<ComparedSet>[] {
  return [
    {
      title: 'Pathway',
      className: 'text pathway-column',
      key: ({ title }) => title,
      cell: ({ title, consensus }) => (
        <>
          <span title={title}>{title}</span>
          {consensus === 'opposite' && <i className="flag">opposite</i>}
        </>
      ),
    },
    {
      title: 'Found by',
      term: 'methods',
      className: 'number',
      descending: true,
      key: ({ hits }) => hits,
      cell: ({ hits, verdicts }) => `${hits} of ${verdicts.filter(Boolean).length}`,
    },
    ...methods.map(({ method }, m): TableColumn<ComparedSet> => ({
      title: METHOD_NAMES[method],
      term: 'rank',
      className: method === 'zscore' ? 'number wide' : 'number',
      key: ({ verdicts }) => verdicts[m]?.rank ?? Number.MAX_VALUE,
      cell: ({ verdicts }) => <Rank verdict={verdicts[m]} />,
    })),
  ];
}

function Verdicts({ comparison, set }: { comparison: Comparison; set: ComparedSet }) {
  return (
    <section className="card pathway" aria-label="Selected pathway">
      <header>
        <h2>{set.title}</h2>
        <p>
          {counted(set.size, 'gene')} measured. {explainSet(comparison, set)}
        </p>
      </header>
      <table className="verdicts">
        <thead>
          <tr>
            {['Method', 'Change', 'Rank', 'Statistic', 'Adjusted p', 'q (FDR)'].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {comparison.methods.map(({ method, name }, m) => {
            const verdict = set.verdicts[m];
            const unsure = isHit(verdict) ? '' : ' unsure';
            return (
              <tr key={method}>
                <th scope="row">
                  {name} <small className="muted">{METHOD_HINTS[method]}</small>
                </th>
                {verdict ? (
                  <>
                    <td className={`change ${verdict.direction}${unsure}`}>{verdict.change}</td>
                    <td>{whole(verdict.rank)}</td>
                    <td>
                      {method === 'gsea' && 'NES '}
                      {formatSigned(verdict.statistic)}
                    </td>
                    <td>{formatP(verdict.pFwer)}</td>
                    <td>{verdict.qText}</td>
                  </>
                ) : (
                  <td colSpan={5} className="muted">
                    Not tested by this method
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

export function SideBySide({ comparison }: { comparison: Comparison }) {
  const { plan, sets, notes, methodNotes } = comparison;
  const [query, setQuery] = useState('');
  const [shown, setShown] = useState<Shown>('every');
  const [sort, setSort] = useState<Sort | null>(null);
  const selected = useSelection((state) => state.pathways);

  const columns = useMemo(() => columnsOf(comparison), [comparison]);
  const wanted = useDeferredValue(query);
  const rows = useMemo(() => {
    const words = wanted.toLowerCase().split(/\s+/);
    const kinds: Consensus[] = SHOWN[shown][1];
    const found = sets.filter(({ name, title, consensus }) => {
      const text = `${title} ${name}`.toLowerCase();
      return kinds.includes(consensus) && words.every((word) => text.includes(word));
    });
    const column = columns.find(({ title }) => title === sort?.title);
    return column && sort ? sortBy(found, column.key, sort.descending) : found;
  }, [sets, wanted, shown, columns, sort]);
  const chosen = rows.find(({ name }) => selected.has(name)) ?? rows[0];
  const cautions = methodNotes.filter(({ important }) => important);

  return (
    <>
      <section className="summary">
        <div className="spread">
          <h1>By each method: {describeQuestion(plan)}</h1>
          <Download outputs={comparisonOutputs(comparison)} />
        </div>
        <p className="verdict">{describeAgreement(comparison)}</p>
        <p className="muted small">{CHOOSE_FIRST}</p>
        <NoteList notes={notes.filter(({ important }) => important)} />
        {cautions.length > 0 && (
          <details>
            <summary className="small">
              {counted(cautions.length, 'note')} on single methods
            </summary>
            <NoteList notes={cautions} />
          </details>
        )}
      </section>
      <section className="card">
        <div className="buttons">
          <Search label="Find a pathway" value={query} onChange={setQuery} />
          <Select
            label="Show"
            value={shown}
            options={(Object.keys(SHOWN) as Shown[]).map((key) => [key, SHOWN[key][0]])}
            onChange={setShown}
          />
          <span className="muted small">
            {counted(rows.length, 'pathway')}. Marked if significant: ▲ up, ▼ down, ◆ mixed.
          </span>
        </div>
        {chosen ? (
          <FindingsTable
            entries={rows}
            columns={columns}
            sort={sort}
            onSort={setSort}
            selected={chosen.set}
            onSelect={(set) =>
              selectPathways(rows.flatMap((row) => (row.set === set ? row.name : [])))
            }
            minWidth={110 + 72 * columns.length}
          />
        ) : (
          <p className="empty">No pathway fits.</p>
        )}
      </section>
      <Agreement comparison={comparison} chosen={chosen} />
      {chosen && <Verdicts comparison={comparison} set={chosen} />}
    </>
  );
}
