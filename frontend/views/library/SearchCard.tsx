import { useCallback, useMemo } from 'react';
import { MEASURE_WORDS } from '../../analysis/library/matches.ts';
import { at } from '../../collections.ts';
import { MEASURES, MOST_MATCHES, type SearchSettings } from '../../settings/search.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Check, RemoveButton, Select, WholeNumber } from '../common/controls.tsx';
import { configure } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { useSeeking, type Seeking } from './actions.ts';
import { Matches } from './Matches.tsx';
import type { Combined } from './shelves.ts';

interface Props {
  query: NonNullable<Seeking['query']>;
  combined: Combined;
}

/** A menu of more is of no use, and slow to draw. */
const MOST_CHOICES = 2000;

export function SearchCard({ query, combined: { searcher } }: Props) {
  const search = useStore((state) => state.settings.search);
  const seed = useStore((state) => state.settings.seed);
  const set = (patch: Partial<SearchSettings>) => configure({ search: { ...search, ...patch } });
  const job = useJob(
    useCallback(
      (work: Work) => searcher.search(work, query, { ...search, seed }),
      [searcher, query, search, seed],
    ),
  );
  const place = query.choices.indexOf(query.entry);
  const options = useMemo(() => {
    const first = Math.max(0, place - MOST_CHOICES / 2);
    return query.choices
      .slice(first, first + MOST_CHOICES)
      .map((entry, i) => [String(first + i), `${entry.sample} · ${entry.study}`] as const);
  }, [query.choices, place]);

  return (
    <section className="card" aria-label="Search">
      <header className="spread">
        <div>
          <h2>What looks like {query.entry.sample}?</h2>
          <p className="muted">{query.entry.description}</p>
        </div>
        <RemoveButton
          label="Close the search"
          onClick={() => useSeeking.setState({ query: null })}
        />
      </header>
      <div className="library-controls">
        <Select
          label="Query"
          value={String(place)}
          options={options}
          onChange={(i) =>
            useSeeking.setState({ query: { ...query, entry: at(query.choices, Number(i)) } })
          }
        />
        <Select
          label="Measure"
          value={search.measure}
          options={MEASURES.map((measure) => [measure, MEASURE_WORDS[measure].label])}
          onChange={(measure) => set({ measure })}
        />
        <WholeNumber
          label="List"
          value={search.top}
          min={1}
          max={MOST_MATCHES}
          onChange={(top) => top && set({ top })}
        />
        <Check
          checked={search.exclude === 'study'}
          onChange={(on) => set({ exclude: on ? 'study' : 'self' })}
        >
          Other studies only
        </Check>
      </div>
      <Awaited job={job}>{(found) => <Matches found={found} />}</Awaited>
    </section>
  );
}
