import { useMemo } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { formatP } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { bandsFor } from '../../figures/bands.ts';
import { Heatmap } from '../../figures/Heatmap.tsx';
import { percent } from '../results/columns.tsx';
import { entriesOf } from '../results/entries.ts';
import { Pathway } from '../results/Pathway.tsx';
import { Summary } from '../results/Summary.tsx';
import { Change } from '../results/test-columns.tsx';
import { setState, useStore } from '../state/store.ts';

export function ActivityHeatmap({ result }: { result: Result }) {
  const { study, activity, answer } = result;
  const selected = useStore((state) => state.selected);
  const entries = useMemo(() => entriesOf(result), [result]);
  const bands = useMemo(() => bandsFor(study.samples, study.plan), [study]);
  const chosen = entries.find(({ set }) => set === selected);
  return (
    <>
      <Summary result={result} />
      <section className="card">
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
          onSelect={(row) => setState({ selected: at(entries, row).set })}
        />
      </section>
      {chosen && <Pathway result={result} entry={chosen} bands={bands} />}
    </>
  );
}
