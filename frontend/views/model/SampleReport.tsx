import { useCallback, useDeferredValue, useMemo, useState } from 'react';
import { levelSample, type Placed } from '../../analysis/model/place.ts';
import { cautionsFor, furthestOut, reportOn, type ReportRow } from '../../analysis/model/report.ts';
import { placedOutputs, sampleOutputs } from '../../analysis/model/tables.ts';
import { describeSample, isExtreme } from '../../analysis/model/wording.ts';
import { at, countOf } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { percentilePlot } from '../../figures/percentile-plot.ts';
import { counted, quoted, whole } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Search, Select } from '../common/controls.tsx';
import { Download } from '../common/Download.tsx';
import { NoteList } from '../common/NoteList.tsx';
import type { Themes } from '../results/FindingsTable.tsx';
import { search } from '../results/entries.ts';
import { SortedTable } from '../results/SortedTable.tsx';
import { useComputed } from '../state/useComputed.ts';
import { COLUMNS } from './columns.tsx';
import { openForModel } from './files.ts';
import { PathwayGenes } from './PathwayGenes.tsx';
import { PickFiles } from './PickFiles.tsx';
import { useModel } from './store.ts';

const THEMES: Themes<ReportRow> = {
  of: ({ theme }) => theme,
  isHit: ({ percentile }) => isExtreme(percentile),
  hit: 'unusual pathway',
};

function Overview({ rows, sample }: { rows: ReportRow[]; sample: string }) {
  const { shown, options } = useMemo(() => {
    const chosen = furthestOut(rows);
    return { shown: chosen.length, options: percentilePlot(chosen) };
  }, [rows]);
  if (shown === 0) return null;
  return (
    <section className="card">
      <h2>{shown < rows.length ? `The ${shown} pathways furthest out` : 'Each pathway’s place'}</h2>
      <p className="muted">
        Percentile 90 means a higher score than 90% of samples like the cohort’s. The inner band
        holds the middle half of them, and the outer band nine in ten.
        {shown < rows.length && ' Pathways that share most of their genes are shown once.'}
      </p>
      <Figure
        name={`Percentiles of ${sample}`}
        options={options}
        title={sample}
        notes={['Inner band: the middle half of the cohort. Outer band: nine in ten.']}
      />
    </section>
  );
}

function Pathways({ placed, sample }: { placed: Placed; sample: number }) {
  const report = useComputed(
    useCallback(
      (work: Work) =>
        Promise.all([reportOn(work, placed, sample), levelSample(work, placed, sample)]),
      [placed, sample],
    ),
  );
  const [query, setQuery] = useState('');
  const [selected, setSelected] = useState<number>();
  const wanted = useDeferredValue(query);
  const genes = useMemo(() => placed.model.genes.map(({ name }) => name), [placed]);
  const found = useMemo(() => search(report?.[0] ?? [], wanted, genes), [report, wanted, genes]);
  if (!report) return null;
  const [rows, values] = report;
  const chosen = rows.find(({ set }) => set === selected) ?? at(rows, 0);
  return (
    <>
      <Overview rows={rows} sample={at(placed.samples, sample)} />
      <section className="card">
        <div className="spread">
          <Search label="Find a pathway or gene" value={query} onChange={setQuery} />
          <span className="muted small">
            {counted(found.length, 'pathway')}. Select one to see its genes.
          </span>
        </div>
        {found.length === 0 ? (
          <p className="empty">No pathway matches {quoted(wanted)}.</p>
        ) : (
          <SortedTable
            entries={found}
            columns={COLUMNS}
            themes={THEMES}
            minWidth={640}
            selected={chosen.set}
            onSelect={setSelected}
          />
        )}
      </section>
      <PathwayGenes model={placed.model} row={chosen} values={values} />
    </>
  );
}

export function SampleReport({ placed }: { placed: Placed }) {
  const { model, samples, placings, notes } = placed;
  const sample = Math.max(0, samples.indexOf(useModel((state) => state.shown)));
  const name = at(samples, sample);
  const placing = at(placings, sample);
  const withheld = countOf([...placing.percentiles], Number.isNaN);
  const several = samples.length > 1;
  return (
    <>
      <section className="summary">
        <div className="spread model-head">
          <h1>{name}</h1>
          <div className="buttons">
            {several && (
              <Select
                label="Sample"
                value={name}
                options={samples.map((each) => [each, each])}
                onChange={(shown) => useModel.setState({ shown })}
              />
            )}
            <PickFiles onPick={openForModel}>Score another file…</PickFiles>
            <Download
              outputs={{ ...(several && sampleOutputs(placed, sample)), ...placedOutputs(placed) }}
            />
          </div>
        </div>
        <p className="verdict">{describeSample(placing)}</p>
        <p className="muted small">
          {whole(Math.round(placing.traits.coverage * model.genes.length))} of the model’s{' '}
          {counted(model.genes.length, 'gene')} are measured, on the cohort’s scale.{' '}
          {withheld > 0 && `Too few for a percentile in ${counted(withheld, 'pathway')}. `}A
          percentile follows the pattern that varied most in the cohort, and can miss a change of
          another kind. It is not a diagnosis; for research use.
        </p>
        <NoteList notes={cautionsFor(placed, sample)} />
      </section>
      <Pathways placed={placed} sample={sample} />
      {notes.some(({ important }) => !important) && (
        <section className="card">
          <h2>How the file was read</h2>
          <NoteList notes={notes.filter(({ important }) => !important)} />
        </section>
      )}
    </>
  );
}
