import { useEffect, useRef, useState } from 'react';
import type { Cell } from '../../analysis/signature/evidence.ts';
import type { Signatures } from '../../analysis/signature/make.ts';
import { at } from '../../collections.ts';
import { counted } from '../../messages.ts';
import { Awaited } from '../common/Awaited.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { useStore } from '../state/store.ts';
import { Barcodes } from './Barcodes.tsx';
import { Calls, Empties } from './Calls.tsx';
import { EvidenceDialog } from './EvidenceDialog.tsx';
import { Rules } from './Rules.tsx';
import './signature.css';
import { useSignatures } from './useSignatures.ts';
import { StudyList } from './StudyList.tsx';

function Result({ signatures }: { signatures: Signatures }) {
  // By name, since a new cut-off or study may arrive while the dialog is open.
  const [chosen, setChosen] = useState<{ set: string; label: string } | null>(null);
  const { sets, origins, notes } = signatures;
  const show = ({ set, signature }: Cell, of = signatures) =>
    setChosen({ set: at(of.sets, set).name, label: at(of.origins, signature).label });
  const set = sets.findIndex(({ name }) => name === chosen?.set);
  const signature = origins.findIndex(({ label }) => label === chosen?.label);
  const lesser = notes.filter(({ important }) => !important);
  return (
    <>
      <Barcodes signatures={signatures} onCell={show} />
      <NoteList notes={notes.filter(({ important }) => important)} />
      <Empties signatures={signatures} />
      <Calls signatures={signatures} onCell={show} />
      <details className="card">
        <summary>What was done to the data ({counted(lesser.length, 'note')})</summary>
        <NoteList notes={lesser} />
      </details>
      {set >= 0 && signature >= 0 && (
        <EvidenceDialog
          signatures={signatures}
          set={set}
          signature={signature}
          onClose={() => setChosen(null)}
        />
      )}
    </>
  );
}

export function SignatureView() {
  const loaded = useStore((state) => state.loaded.length > 0);
  const job = useSignatures();
  const signatures = job.value?.signatures ?? null;
  const top = useRef<HTMLParagraphElement>(null);
  const shown = useStore((state) => state.example !== null) && signatures !== null;
  // On a tablet the settings come first, and would hide what an example opens on.
  useEffect(() => {
    if (shown) top.current?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
  return (
    <>
      <p ref={top} className="muted signature-lead">
        A signature describes one treated sample against its control: which pathways hold more of
        the changed genes than chance gives (Fisher’s exact test), and in which direction. One pair
        is enough. It describes these samples, and cannot show that others would do the same.
      </p>
      {loaded ? (
        <StudyList attempt={job.progress ? undefined : job.value} latest={signatures} />
      ) : (
        <p className="empty">Open a study to make its signatures.</p>
      )}
      {(signatures ?? job.error) && <Rules signatures={signatures} />}
      <Awaited job={job}>{() => signatures && <Result signatures={signatures} />}</Awaited>
    </>
  );
}
