// The figure of Beltrame et al.: signatures side by side, with both trees.
import { useCallback, useMemo, useState } from 'react';
import { libraryOutput } from '../../analysis/library/file.ts';
import type { Cell } from '../../analysis/signature/evidence.ts';
import type { Signatures } from '../../analysis/signature/make.ts';
import { signatureTables } from '../../analysis/signature/tables.ts';
import { at, unique } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Check, Select } from '../common/controls.tsx';
import { Download } from '../common/Download.tsx';
import { AddToLibrary, SearchLibrary } from '../library/buttons.tsx';
import { engine } from '../state/engine.ts';
import { useLinkedPathways, useLinkedSamples } from '../state/selection.ts';
import { useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { ClusteredHeatmap } from '../tree/ClusteredHeatmap.tsx';
import { JaccardMatrix } from '../tree/JaccardMatrix.tsx';
import { barcodeFigure, type BarcodeFigure, type Kind } from './figure.ts';
import { setSignature } from './confirm.ts';

const KINDS = [
  ['sbef', 'Calls: up, down or unchanged (sBEF)'],
  ['pef', 'Strength of each call (PEF)'],
  ['fingerprint', 'Shift of all genes (fingerprint)'],
] as const;

type OnCell = (cell: Cell, of: Signatures) => void;

function useFigure(signatures: Signatures, kind: Kind) {
  return useJob(
    useCallback((work: Work) => barcodeFigure(work, signatures, kind), [signatures, kind]),
  );
}

function Overlaps({ signatures }: { signatures: Signatures }) {
  return (
    <Awaited job={useFigure(signatures, 'sbef')}>
      {({ model }) => <JaccardMatrix values={model.values} samples={model.columns} />}
    </Awaited>
  );
}

function Barcode({ of, profiles, model, onCell }: BarcodeFigure & { onCell: OnCell }) {
  const { sets, pathways, samples } = profiles;
  const rows = { ...model.rows, ...useLinkedPathways(pathways) };
  const columns = { ...model.columns, ...useLinkedSamples(samples) };
  if (sets.length === 0) {
    return (
      <p className="empty">
        No pathway is called in any sample. Other cut-offs, or the fingerprint, may show more.
      </p>
    );
  }
  return (
    <>
      <p className="muted small">
        {sets.length < of.sets.length &&
          `Shown: the ${whole(sets.length)} of ${counted(of.sets.length, 'pathway')} with a call in some sample. `}
        Choose a cell for the counts and genes behind it.
      </p>
      <ClusteredHeatmap
        kind="signatures"
        {...{ ...model, rows, columns, pathways }}
        onCell={(row, signature) => onCell({ set: at(sets, row), signature }, of)}
      />
    </>
  );
}

function ToLibrary({ signatures: all }: { signatures: Signatures }) {
  const [chosen, setChosen] = useState('');
  const names = unique(all.signatures.map(({ study }) => study));
  const only = names.includes(chosen) ? chosen : '';
  const table = useMemo(
    () => ({
      sets: all.sets,
      signatures: all.signatures.filter(({ study }) => !only || study === only),
    }),
    [all, only],
  );
  return (
    <>
      {names.length > 1 && (
        <Select
          bare
          label="Studies for the library"
          value={only}
          options={[['', 'All studies'], ...names.map((name) => [name, name] as const)]}
          onChange={setChosen}
        />
      )}
      <SearchLibrary table={table} />
      <AddToLibrary table={table} />
    </>
  );
}

export function Barcodes({ signatures, onCell }: { signatures: Signatures; onCell: OnCell }) {
  const kind = useStore(({ settings }) => settings.signature.values);
  const [overlaps, setOverlaps] = useState(false);
  const job = useFigure(signatures, kind);
  const count = signatures.origins.length;
  const outputs = {
    ...signatureTables(signatures),
    'signatures.eplib': libraryOutput(engine, signatures),
  };
  return (
    <section className="card" aria-label="Signatures side by side">
      <div className="spread wrapping">
        <h2>{counted(count, 'signature')}</h2>
        <div className="buttons">
          <ToLibrary signatures={signatures} />
          <Download outputs={outputs} />
        </div>
      </div>
      <Select
        label="Show and cluster"
        value={kind}
        options={KINDS}
        onChange={(values) => setSignature({ values })}
      />
      <Awaited job={job}>{(figure) => <Barcode {...figure} onCell={onCell} />}</Awaited>
      {count > 1 && (
        <Check checked={overlaps} onChange={setOverlaps}>
          Show how alike every two signatures are (Jaccard matrix)
        </Check>
      )}
      {count > 1 && overlaps && <Overlaps signatures={signatures} />}
    </section>
  );
}
