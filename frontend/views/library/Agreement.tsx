import { nameOf } from '../../analysis/library/entry.ts';
import { MOVED, type Pairing } from '../../analysis/library/matches.ts';
import { usesFingerprints, type Found, type Match } from '../../analysis/library/search.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { counted, whole } from '../../messages.ts';
import { LongList } from '../common/LongList.tsx';

interface Props {
  found: Found;
  match: Match;
  agree: Pairing[];
  disagree: Pairing[];
}

function Value({ value, of }: { value: number; of: string }) {
  return (
    <span
      className={`number ${value > 0 ? 'up' : 'down'}`}
      role="img"
      aria-label={`${of} ${formatSigned(value, 1)}`}
    >
      {formatSigned(value, 1)}
    </span>
  );
}

function Pairings({ verb, items }: { verb: string; items: Pairing[] }) {
  const heading = `${verb} on ${items.length > 0 ? counted(items.length, 'pathway') : 'no pathway'}`;
  return (
    <div className="library-list">
      <div className="pairing library-head">
        <h4>{heading}</h4>
        {items.length > 0 && (
          <>
            <span className="number">Query</span>
            <span className="number">Match</span>
          </>
        )}
      </div>
      {items.length > 0 && (
        <LongList
          label={heading}
          items={items}
          rows={5}
          render={({ pathway, query, match }) => (
            <div className="pairing">
              <span title={pathway.name}>{pathway.title}</span>
              <Value of="query" value={query} />
              <Value of="match" value={match} />
            </div>
          )}
        />
      )}
    </div>
  );
}

/** One match, and the pathways behind it. */
export function Agreement({ found, match, agree, disagree }: Props) {
  const { entry, shared, correlation, chance, similarity } = match;
  const lists = [
    <Pairings key="agree" verb="They agree" items={agree} />,
    <Pairings key="disagree" verb="They disagree" items={disagree} />,
  ];
  return (
    <section className="library-match" aria-label="The chosen match">
      <header>
        <h3>{nameOf(entry)}</h3>
        <p>{entry.description}</p>
        <p className="small muted">
          {[entry.organism, entry.collection].filter(Boolean).join(' · ')}
        </p>
        <p className="small">
          Compared on {whole(shared)} of the query’s {counted(found.tested, 'pathway')}.
          {chance >= 0 &&
            ` Their fingerprints correlate at ${formatSigned(correlation)}; shuffled genes stay within ±${chance.toFixed(2)}, 19 times in 20.`}
        </p>
      </header>
      {similarity > 0 ? lists : lists.toReversed()}
      <p className="small muted">
        {usesFingerprints(found.options)
          ? `Pathways whose fingerprint (a z-score) is beyond ±${MOVED} in both.`
          : 'Pathways that both barcodes call, with their enrichment factors (PEF).'}
      </p>
    </section>
  );
}
