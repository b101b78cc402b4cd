import { useState } from 'react';
import { makeSignatures, signatureOutputsOf, type Signatures } from '../../analysis/signatures.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at, indicesOf } from '../../collections.ts';
import type { Work } from '../../work.ts';
import { Select } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { Download } from '../common/Download.tsx';
import { LongList } from '../common/LongList.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { getState } from '../state/store.ts';
import { useComputed } from '../state/useComputed.ts';

function compute(work: Work): Promise<Signatures | Error> {
  const { loaded, settings } = getState();
  return makeSignatures(
    work,
    loaded.map(({ source }) => source),
    settings,
  ).catch((error: unknown) => error as Error);
}

function Calls({ signatures }: { signatures: Signatures }) {
  const { sets, columns, notes } = signatures;
  const [shown, setShown] = useState(0);
  const { pef, sbef, genesUp, genesDown } = at(columns, shown);
  const order = indicesOf(sets).sort((a, b) => Math.abs(at(pef, b)) - Math.abs(at(pef, a)));
  return (
    <>
      <div className="spread">
        <Select
          label="Sample"
          value={String(shown)}
          options={columns.map(({ sample }, j) => [String(j), sample])}
          onChange={(j) => setShown(Number(j))}
        />
        <Download outputs={signatureOutputsOf(signatures)} />
      </div>
      <NoteList notes={notes.filter(({ topic }) => topic === 'test').slice(shown, shown + 1)} />
      <LongList
        label="Pathways"
        items={order}
        rows={12}
        render={(set) => {
          const call = at(['down', '', 'up'], at(sbef, set) + 1);
          return (
            <div className="pair">
              <span title={at(sets, set).title}>{at(sets, set).title}</span>
              <span className="spread">
                <span className={call ? `change ${call}` : 'muted'}>{call || 'no call'}</span>
                <span className="muted">
                  {genesUp[set]} up, {genesDown[set]} down of {at(sets, set).members.length} · PEF{' '}
                  {formatSigned(at(pef, set), 1)}
                </span>
              </span>
            </div>
          );
        }}
      />
    </>
  );
}

export function SignatureDialog({ onClose }: { onClose: () => void }) {
  const result = useComputed(compute);
  return (
    <Dialog title="Fisher signature" onClose={onClose}>
      <p className="muted">
        Which pathways hold unusually many of the genes that changed most against the reference? PEF
        is the signed −log₁₀ of Fisher’s q, and 1.3 or more makes a call. This describes these
        samples; it cannot show that others would do the same.
      </p>
      {!result ? (
        <p className="empty" role="status">
          Computing…
        </p>
      ) : result instanceof Error ? (
        <p className="alert" role="alert">
          {result.message}
        </p>
      ) : (
        <Calls signatures={result} />
      )}
    </Dialog>
  );
}
