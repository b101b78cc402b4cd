import { useCallback } from 'react';
import { describeLibrary } from '../../analysis/library/library.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Check } from '../common/controls.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { useJob } from '../state/useJob.ts';
import { useSeeking } from './actions.ts';
import { Browse } from './Browse.tsx';
import './library.css';
import { useOwn } from './own.ts';
import { OwnCard } from './OwnCard.tsx';
import { SearchCard } from './SearchCard.tsx';
import { combine, openShelves, type Shelves } from './shelves.ts';

function ShelfCard({ shelves, problems }: Shelves) {
  const hidden = useSeeking((state) => state.hidden);
  return (
    <section className="card" aria-label="Other libraries">
      <h2>Also search</h2>
      {shelves.map((shelf, i) => (
        <div key={i} className="shelf">
          <Check
            checked={!hidden.includes(shelf)}
            onChange={(on) =>
              useSeeking.setState({
                hidden: on ? hidden.filter((each) => each !== shelf) : [...hidden, shelf],
              })
            }
          >
            <b>{shelf.title}</b> <span className="muted">{describeLibrary(shelf.library)}</span>
          </Check>
          <p className="small">{shelf.summary}</p>
          <p className="small muted">{shelf.credit}</p>
        </div>
      ))}
      <NoteList notes={problems.map((text) => ({ topic: 'files', text, important: true }))} />
    </section>
  );
}

export function LibraryView() {
  const own = useOwn((state) => state.library);
  const { query, hidden } = useSeeking();
  const job = useJob(
    useCallback(
      async (work: Work) => {
        const shelved = await openShelves(work);
        const shown = shelved.shelves.filter((shelf) => !hidden.includes(shelf));
        return { shelved, combined: await combine(work, own, shown) };
      },
      [own, hidden],
    ),
  );
  return (
    <>
      <div className="library-sources">
        <OwnCard />
        {job.value && <ShelfCard {...job.value.shelved} />}
      </div>
      <Awaited job={job}>
        {({ combined }) => (
          <>
            {query && <SearchCard query={query} combined={combined} />}
            <Browse combined={combined} />
          </>
        )}
      </Awaited>
    </>
  );
}
