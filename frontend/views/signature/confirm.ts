import { at } from '../../collections.ts';
import type { RatioPlan, SignatureSettings } from '../../settings/signature.ts';
import { NAME_COLUMN } from '../../study/join.ts';
import type { TextColumn } from '../../study/source.ts';
import { configure } from '../state/analysis.ts';
import { addTypedSheet } from '../state/files.ts';
import { getState } from '../state/store.ts';

const SHEET = 'Controls set on screen';

export function setSignature(patch: Partial<SignatureSettings>): void {
  configure({ signature: { ...getState().settings.signature, ...patch } });
}

/** A pair is named after its control. */
function columnsOf({ contrasts, paired }: RatioPlan & { kind: 'listed' }): TextColumn[] {
  const rows = new Map<string, string[]>();
  for (const { sample, controls, condition } of contrasts) {
    for (const control of controls) rows.set(control, [control, 'control', control]);
    rows.set(sample, [sample, condition || 'treated', at(controls, 0)]);
  }
  const names = [NAME_COLUMN, 'treatment', ...(paired ? ['pair'] : [])];
  return names.map((name, j) => ({ name, cells: Array.from(rows.values(), (row) => at(row, j)) }));
}

/** Where nothing else describes the samples, the controls become a sheet, so that tests can use them. */
export function confirmRatios(ratios: RatioPlan, also: Partial<SignatureSettings> = {}): void {
  setSignature({ ...also, ratios });
  const described = getState().loaded.some(
    ({ source }) => (source.sheet ?? source.cells) && source.file.name !== SHEET,
  );
  if (ratios.kind === 'listed' && !described) addTypedSheet(SHEET, columnsOf(ratios));
}
