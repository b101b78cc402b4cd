import { useDeferredValue, useMemo, useState } from 'react';
import { COLLECTIONS, readShipped } from '../../catalogue.ts';
import { counted, whole } from '../../messages.ts';
import type { GeneSet, Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { Check, Search } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { LongList } from '../common/LongList.tsx';
import { chooseCollections } from '../state/files.ts';
import { getState } from '../state/store.ts';
import { useComputed } from '../state/useComputed.ts';
import { OwnSets } from './OwnSets.tsx';
import './sets.css';

let library: Source[] | undefined;

async function readLibrary(work: Work): Promise<Source[]> {
  library ??= await Promise.all(COLLECTIONS.map((collection) => readShipped(work, collection)));
  return library;
}

function namesInUse(): Set<string> {
  const builtIn = getState().loaded.filter(
    ({ origin }) => origin === 'collection' || origin === 'default',
  );
  return new Set(builtIn.flatMap(({ source }) => source.sets ?? []).map(({ name }) => name));
}

function Picker({ sources, onClose }: { sources: Source[]; onClose: () => void }) {
  const [picked, setPicked] = useState(namesInUse);
  const [query, setQuery] = useState('');
  const wanted = useDeferredValue(query).trim();

  const found = useMemo(() => {
    const words = wanted.toLowerCase().split(/\s+/);
    const matches = ({ name, title, genes }: GeneSet) =>
      words.every((word) => `${title ?? ''} ${name}`.toLowerCase().includes(word)) ||
      genes.includes(wanted.toUpperCase());
    return sources.flatMap(({ file, sets = [] }) =>
      sets.filter(matches).map((set) => ({ set, from: file.name })),
    );
  }, [sources, wanted]);

  const tick = (sets: readonly GeneSet[], on: boolean) => {
    const next = new Set(picked);
    for (const { name } of sets) next[on ? 'add' : 'delete'](name);
    setPicked(next);
  };
  const chosen = sources.map((source) => ({
    ...source,
    sets: source.sets?.filter(({ name }) => picked.has(name)),
  }));

  return (
    <>
      <div className="collections">
        {COLLECTIONS.map(({ title, summary, count, version, licence, credit }, i) => {
          const used = chosen[i]?.sets?.length ?? 0;
          return (
            <Check
              key={title}
              checked={used > 0}
              onChange={(on) => tick(sources[i]?.sets ?? [], on)}
            >
              <b>{title}</b>{' '}
              <span className="muted">
                {used > 0 && used < count && `${whole(used)} of `}
                {counted(count, 'set')}
              </span>
              <p className="small">{summary}</p>
              <p className="small muted" title={credit}>
                {version} · {licence}
              </p>
            </Check>
          );
        })}
      </div>
      <div className="spread">
        <Search label="Find sets by name or gene" value={query} onChange={setQuery} />
        <button
          disabled={found.length === 0}
          onClick={() =>
            tick(
              found.map(({ set }) => set),
              true,
            )
          }
        >
          Tick these {whole(found.length)}
        </button>
      </div>
      <LongList
        label="Built-in sets"
        items={found}
        rows={7}
        render={({ set, from }) => (
          <div className="spread" title={set.description}>
            <Check checked={picked.has(set.name)} onChange={(on) => tick([set], on)}>
              {set.title}
            </Check>
            <span className="muted set-origin">
              {from} · {counted(set.genes.length, 'gene')}
            </span>
          </div>
        )}
      />
      <div className="spread">
        <span className="muted small">The more sets are tested, the stricter the adjusted p.</span>
        <button
          className="primary"
          onClick={() => {
            chooseCollections(chosen.filter(({ sets }) => sets?.length));
            onClose();
          }}
        >
          Use {counted(picked.size, 'set')}
        </button>
      </div>
    </>
  );
}

export function SetBrowser({ onClose }: { onClose: () => void }) {
  const sources = useComputed(readLibrary);
  const [own, setOwn] = useState(false);
  return (
    <Dialog title="Gene sets" onClose={onClose}>
      <nav className="tabs" aria-label="Kinds of gene set">
        <button aria-current={!own} onClick={() => setOwn(false)}>
          Built in
        </button>
        <button aria-current={own} onClick={() => setOwn(true)}>
          Your own
        </button>
      </nav>
      {own ? (
        <OwnSets onClose={onClose} />
      ) : sources ? (
        <Picker sources={sources} onClose={onClose} />
      ) : (
        <p className="empty" role="status">
          Opening…
        </p>
      )}
    </Dialog>
  );
}
