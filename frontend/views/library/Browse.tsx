import { useDeferredValue, useMemo, useState } from 'react';
import { LABELS, nameOf, type Entry } from '../../analysis/library/entry.ts';
import { counted, whole } from '../../messages.ts';
import { Search } from '../common/controls.tsx';
import { LongList } from '../common/LongList.tsx';
import { remove, useSeeking } from './actions.ts';
import { EditDialog } from './EditDialog.tsx';
import type { Combined } from './shelves.ts';

const NONE = new Set<Entry>();

function having(entries: readonly Entry[], text: string): readonly Entry[] {
  const words = text.split(/\s+/).filter(Boolean);
  const patterns = words.map((word) => new RegExp(word.replace(/\W/g, '\\$&'), 'i'));
  return entries.filter((entry) =>
    patterns.every((pattern) => LABELS.some((label) => pattern.test(entry[label]))),
  );
}

function wordsFor({ condition, description }: Entry): string {
  return description.includes(condition)
    ? description
    : `${condition} · ${description}`.replace(/ · $/, '');
}

export function Browse({ combined: { searcher, origins } }: { combined: Combined }) {
  const { library } = searcher;
  const [text, setText] = useState('');
  const wanted = useDeferredValue(text);
  const [ticks, setTicks] = useState({ library, ticked: NONE });
  const [editing, setEditing] = useState<Entry[] | null>(null);

  const ticked = ticks.library === library ? ticks.ticked : NONE;
  const tick = (entries: Entry[]) => setTicks({ library, ticked: new Set(entries) });
  const { own, shown } = useMemo(() => {
    const found = having(library.entries, wanted);
    const own = found.filter(({ values }) => !origins.has(values));
    return { own, shown: own.concat(found.filter(({ values }) => origins.has(values))) };
  }, [library, origins, wanted]);
  // What the filter hides is never edited or removed.
  const chosen = useMemo(() => own.filter((entry) => ticked.has(entry)), [own, ticked]);

  const seek = (entry: Entry) => {
    const choices = library.entries.filter(({ study }) => study === entry.study);
    useSeeking.setState({ query: { from: library, choices, entry } });
    scrollTo({ top: 0 });
  };
  const row = (entry: Entry) => (
    <div className="library-row">
      {origins.has(entry.values) ? (
        <span />
      ) : (
        <input
          type="checkbox"
          aria-label={nameOf(entry)}
          checked={ticked.has(entry)}
          onChange={({ target }) =>
            tick(target.checked ? [...ticked, entry] : [...ticked].filter((each) => each !== entry))
          }
        />
      )}
      <span>{entry.study}</span>
      <span>{entry.sample}</span>
      <span>{wordsFor(entry)}</span>
      <span className="minor">{entry.organism}</span>
      <span className="minor">{entry.collection}</span>
      <span className="number">{entry.calls > 0 ? whole(entry.calls) : 'empty'}</span>
      <button
        className="link"
        aria-label={`Search with ${nameOf(entry)}`}
        onClick={() => seek(entry)}
      >
        Search
      </button>
    </div>
  );

  return (
    <section className="card" aria-label="Signatures in the libraries">
      <header className="spread library-bar">
        <h2>{counted(shown.length, 'signature')}</h2>
        <Search label="Find by study, sample or description" value={text} onChange={setText} />
        {own.length > 0 && (
          <div className="buttons">
            <button onClick={() => tick(chosen.length < own.length ? own : [])}>
              {chosen.length < own.length ? `Tick your ${whole(own.length)}` : 'Untick all'}
            </button>
            <button disabled={chosen.length === 0} onClick={() => setEditing(chosen)}>
              Edit…
            </button>
            <button disabled={chosen.length === 0} onClick={() => void remove(library, chosen)}>
              Remove{chosen.length > 0 && ` ${whole(chosen.length)}`}
            </button>
          </div>
        )}
      </header>
      {shown.length === 0 ? (
        <p className="empty">
          {library.entries.length > 0
            ? 'No signature has all those words.'
            : 'There is nothing to search. Add signatures to your library, or tick another above.'}
        </p>
      ) : (
        <div className="library-list">
          <div className="library-row library-head" aria-hidden>
            <span />
            <span>Study</span>
            <span>Sample</span>
            <span>Description</span>
            <span className="minor">Organism</span>
            <span className="minor">Gene sets</span>
            <span className="number">Calls</span>
          </div>
          <LongList label="Signatures" items={shown} rows={14} render={row} />
        </div>
      )}
      {editing && <EditDialog entries={editing} onClose={() => setEditing(null)} />}
    </section>
  );
}
