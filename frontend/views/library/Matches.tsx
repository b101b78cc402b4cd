import { useMemo, useState } from 'react';
import type { Entry } from '../../analysis/library/entry.ts';
import {
  agreementIn,
  searchMethods,
  searchNotes,
  searchOutputs,
} from '../../analysis/library/matches.ts';
import type { Found, Match } from '../../analysis/library/search.ts';
import { notesOutput } from '../../analysis/outputs.ts';
import { formatP, formatSigned } from '../../analysis/wording.ts';
import { countOf } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import { Download } from '../common/Download.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { Agreement } from './Agreement.tsx';

const SIDES = { similar: 'Alike', opposite: 'Opposite' } as const;
type Side = keyof typeof SIDES;

const percent = (share: number) => `${100 * Math.abs(share)}%`;

function Heading({ term, children }: { term: string; children: string }) {
  return (
    <th scope="col" className="number">
      {children} <small>{term}</small>
    </th>
  );
}

function Row({ match, rank, chosen, onChoose }: RowProps) {
  const { entry, similarity, pAdjusted, z, shared } = match;
  return (
    <tr className={chosen ? 'chosen' : undefined} onClick={onChoose}>
      <td className="number muted">{rank}</td>
      <th scope="row">
        <button className="link" aria-pressed={chosen}>
          {entry.sample}
        </button>{' '}
        {entry.condition}
        <small>{entry.study}</small>
      </th>
      <td className="number">
        {formatSigned(similarity)}
        <div className="similarity" aria-hidden>
          <i style={{ width: percent(similarity) }} />
        </div>
      </td>
      <td className={pAdjusted < 0.05 ? 'number' : 'number muted'}>{formatP(pAdjusted)}</td>
      <td className="number">{Number.isNaN(z) ? '–' : z.toFixed(1)}</td>
      <td className="number">{whole(shared)}</td>
    </tr>
  );
}

interface RowProps {
  match: Match;
  rank: number;
  chosen: boolean;
  onChoose: () => void;
}

function verdict({ compared }: Found, matches: Match[], side: Side): string {
  const beyond = countOf(matches, ({ pAdjusted }) => pAdjusted < 0.05);
  const word = side === 'similar' ? 'alike' : 'opposite';
  if (matches.length === 0) return `${counted(compared, 'signature')} compared; none is ${word}.`;
  return `${counted(compared, 'signature')} compared. Of the ${whole(matches.length)} most ${word}, ${beyond > 0 ? whole(beyond) : 'none'} ${beyond > 1 ? 'are' : 'is'} beyond what shuffled genes give.`;
}

export function Matches({ found }: { found: Found }) {
  const [side, setSide] = useState<Side>('similar');
  const [picked, setPicked] = useState<Entry>();
  const notes = useMemo(() => searchNotes(found), [found]);
  const methods = useMemo(() => searchMethods(found), [found]);
  const agreement = useMemo(() => agreementIn(found), [found]);
  const matches = found[side];
  const chosen = matches.find(({ entry }) => entry === picked) ?? matches[0];
  const outputs = {
    ...searchOutputs([found]),
    'notes.txt': notesOutput([{ topic: 'test', text: methods }, ...notes]),
  };

  return (
    <>
      <NoteList notes={notes} />
      <div className="spread library-bar">
        <div className="library-sides" role="group" aria-label="Kind of match">
          {(['similar', 'opposite'] as const).map((each) => (
            <button key={each} aria-pressed={each === side} onClick={() => setSide(each)}>
              {SIDES[each]}
            </button>
          ))}
        </div>
        <p role="status">{verdict(found, matches, side)}</p>
        <Download outputs={outputs} />
      </div>
      {chosen && (
        <div className="library-results">
          <div className="matches">
            <table aria-label={`${SIDES[side]} signatures`}>
              <thead>
                <tr>
                  <th scope="col" className="number">
                    Rank
                  </th>
                  <th scope="col">Signature</th>
                  <Heading term="of at most 1">Similarity</Heading>
                  <Heading term="adjusted p">By chance</Heading>
                  <Heading term="z in library">Stands out</Heading>
                  <Heading term="pathways">Shared</Heading>
                </tr>
              </thead>
              <tbody>
                {matches.map((match, i) => (
                  <Row
                    key={i}
                    match={match}
                    rank={i + 1}
                    chosen={match === chosen}
                    onChoose={() => setPicked(match.entry)}
                  />
                ))}
              </tbody>
            </table>
          </div>
          <Agreement found={found} match={chosen} {...agreement(chosen)} />
        </div>
      )}
      <details className="small">
        <summary>How to read this</summary>
        <p>
          <b>By chance</b> asks how often any of the signatures compared would have so similar a
          fingerprint if the query’s ratios were shuffled among its genes. It allows for pathways
          that share genes, but not for genes that move together in any experiment, so unrelated
          treatments can pass it. <b>Stands out</b> is the stricter view: how many standard
          deviations a match lies beyond the query’s average similarity to the libraries. It needs
          20 signatures.
        </p>
        <p className="muted">{methods}</p>
      </details>
    </>
  );
}
