// For the views that have signatures.
import { useState } from 'react';
import type { Unpacked } from '../../analysis/library/library.ts';
import type { SampleSignature } from '../../analysis/signature/signature.ts';
import { addToLibrary, searchWith, showLibrary } from './actions.ts';

/** Shows the library afterwards, where the user is told what was added and how to keep it. */
export function AddToLibrary({ table }: { table: Unpacked }) {
  const [busy, setBusy] = useState(false);
  const add = async () => {
    setBusy(true);
    await addToLibrary(table);
    setBusy(false);
    showLibrary();
  };
  return (
    <button disabled={busy} onClick={() => void add()}>
      Add to library
    </button>
  );
}

/** `first` is the signature to begin with; the user can go on to the others. */
export function SearchLibrary({ table, first }: { table: Unpacked; first?: SampleSignature }) {
  return <button onClick={() => void searchWith(table, first)}>Search the library</button>;
}
