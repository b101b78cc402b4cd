import { useMemo, useState } from 'react';
import type { Cell } from '../../analysis/signature/evidence.ts';
import type { Signatures } from '../../analysis/signature/make.ts';
import { describeCutoffs, describeOutcome, whyEmpty } from '../../analysis/signature/wording.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at, indicesOf } from '../../collections.ts';
import { counted } from '../../messages.ts';
import { Search, Select } from '../common/controls.tsx';
import { LongList } from '../common/LongList.tsx';

/** An sBEF in words and colour. */
export function Call({ sbef, children }: { sbef: number; children?: string }) {
  const word = at(['down', 'unchanged', 'up', 'not tested'], Number.isNaN(sbef) ? 3 : sbef + 1);
  return <span className={sbef ? `call ${word}` : 'muted'}>{children ?? word}</span>;
}

export function Empties({ signatures: { origins } }: { signatures: Signatures }) {
  const empty = origins.filter(({ test }) => test.called.length === 0);
  return empty.length === 0 ? null : (
    <section className="card" aria-label="Empty signatures">
      <h2>{counted(empty.length, 'empty signature')}</h2>
      <ul className="notes empties" tabIndex={0} aria-label="Why each is empty">
        {empty.map((origin) => (
          <li key={origin.label}>
            <b>{origin.label}:</b> {whyEmpty(origin)}
          </li>
        ))}
      </ul>
    </section>
  );
}

interface Props {
  signatures: Signatures;
  onCell: (cell: Cell) => void;
}

/** One signature as a list, strongest first. */
export function Calls({ signatures: { sets, signatures, origins }, onCell }: Props) {
  const [label, setLabel] = useState('');
  const [query, setQuery] = useState('');
  const signature = Math.max(
    0,
    origins.findIndex((origin) => origin.label === label),
  );
  const origin = at(origins, signature);
  const { pef, sbef, description } = at(signatures, signature);
  const order = useMemo(() => {
    const strength = pef.map((value) => (Number.isNaN(value) ? -1 : Math.abs(value)));
    return indicesOf(pef).sort((a, b) => at(strength, b) - at(strength, a));
  }, [pef]);
  const shown = order.filter((set) =>
    at(sets, set).title.toLowerCase().includes(query.toLowerCase()),
  );
  return (
    <section className="card" aria-label="One signature">
      <div className="spread wrapping">
        <h2>One signature</h2>
        <div className="buttons">
          <Select
            bare
            label="Signature"
            value={origin.label}
            options={origins.map((each) => [each.label, each.label])}
            onChange={setLabel}
          />
          <Search label="Find a pathway" value={query} onChange={setQuery} />
        </div>
      </div>
      <p>
        <b>{description}.</b> {describeOutcome(origin)}{' '}
        <span className="muted">The cut-offs are {describeCutoffs(origin)}.</span>
      </p>
      <LongList
        label="Its pathways"
        items={shown}
        rows={10}
        render={(set) => (
          <div className="three">
            <button className="link" onClick={() => onCell({ set, signature })}>
              {at(sets, set).title}
            </button>
            <Call sbef={at(sbef, set)} />
            <span className="muted">
              {!Number.isNaN(pef[set]) && `PEF ${formatSigned(at(pef, set), 1)}`}
            </span>
          </div>
        )}
      />
    </section>
  );
}
