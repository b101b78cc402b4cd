import { useMemo, useState } from 'react';
import { LABELS } from '../../analysis/library/entry.ts';
import { describeLibrary, withoutNames, type Library } from '../../analysis/library/library.ts';
import { unique } from '../../collections.ts';
import { counted, examples } from '../../messages.ts';
import { Check } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { useCoded } from '../export/names.ts';
import { exportLibrary } from './actions.ts';
import { LABEL_WORDS } from './words.ts';

/** Shows every field that the file will hold. */
export function ExportDialog({ library, onClose }: { library: Library; onClose: () => void }) {
  const [coded, setCoded] = useState(useCoded.getState);
  const { entries } = useMemo(() => (coded ? withoutNames(library) : library), [coded, library]);
  return (
    <Dialog title="Export your library" onClose={onClose}>
      <p>One file will hold {describeLibrary(library)}, with these fields and no others:</p>
      <dl className="library-fields">
        {LABELS.map((label) => (
          <div key={label}>
            <dt>{LABEL_WORDS[label]}</dt>
            <dd>
              {examples(unique(entries.map((each) => each[label])).filter(Boolean), 3) || 'None'}
            </dd>
          </div>
        ))}
        <div>
          <dt>Values</dt>
          <dd>Each pathway’s fingerprint, enrichment factor (PEF) and call. No gene’s value</dd>
        </div>
        <div>
          <dt>Pathways</dt>
          <dd>The name, source and gene list of {counted(library.pathways.length, 'pathway')}</dd>
        </div>
      </dl>
      <Check checked={coded} onChange={setCoded}>
        Number the samples, and leave out the descriptions
      </Check>
      <div className="spread">
        <p className="small muted">
          A patient’s signature is patient data, with or without a name. Share it only as you would
          their other results.
        </p>
        <button
          className="primary"
          onClick={() => {
            void exportLibrary(!coded);
            onClose();
          }}
        >
          Save library.eplib
        </button>
      </div>
    </Dialog>
  );
}
