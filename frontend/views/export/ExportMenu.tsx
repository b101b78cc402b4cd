import { useState } from 'react';
import type { Rename } from '../../analysis/outputs.ts';
import { setState } from '../state/store.ts';
import { currentRename, useCoded } from './names.ts';
import { save } from './save.ts';

export interface Export {
  label: string;
  file: string;
  make: (rename: Rename) => Blob | Promise<Blob>;
}

interface Props {
  label: string;
  placeholder: string;
  className?: string;
  exports: Record<string, Export>;
  /** Offers to add it to the report. */
  onPin?: () => Promise<void>;
}

const [SWITCH, PIN] = ['switch names', 'add to report'];

export async function saveExport({ file, make }: Omit<Export, 'label'>): Promise<void> {
  try {
    const rename = currentRename();
    save(rename(file), await make(rename));
  } catch (error) {
    setState({ failures: [error as Error] });
  }
}

/** Says, where it is chosen, whether a file will hold sample names, and offers codes. */
export function ExportMenu({ label, placeholder, className, exports, onPin }: Props) {
  const coded = useCoded();
  const [busy, setBusy] = useState(false);
  const [pinned, setPinned] = useState(false);
  const choose = async (key: string) => {
    if (key === SWITCH) useCoded.setState(!coded, true);
    if (key === PIN) {
      await onPin?.();
      setPinned(true);
      setTimeout(() => setPinned(false), 2000);
    }
    if (!exports[key]) return;
    setBusy(true);
    await saveExport(exports[key]);
    setBusy(false);
  };
  return (
    <select
      aria-label={label}
      aria-busy={busy}
      className={className}
      value=""
      onChange={(event) => void choose(event.target.value)}
    >
      <option value="" disabled>
        {busy
          ? 'Saving…'
          : pinned
            ? 'Added to the report'
            : `${placeholder}${coded ? ' (coded)' : ''}…`}
      </option>
      <optgroup label={coded ? 'With codes for sample names' : 'With your sample names'}>
        {Object.entries(exports).map(([key, each]) => (
          <option key={key} value={key}>
            {each.label}
          </option>
        ))}
      </optgroup>
      {onPin && <option value={PIN}>Add to the report</option>}
      <option value={SWITCH}>{coded ? 'Use the real names' : 'Replace names by codes'}</option>
    </select>
  );
}
