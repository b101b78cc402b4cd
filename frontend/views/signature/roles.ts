// Contrasts as the editor shows them: a row for each sample.
import { arePairs } from '../../analysis/signature/suggest.ts';
import type { Contrast, RatioPlan } from '../../settings/signature.ts';

export interface RoleRow extends Contrast {
  role: 'treated' | 'control' | 'unused';
}

export function rolesOf(names: readonly string[], list: readonly Contrast[]): RoleRow[] {
  const treated = new Map(list.map((contrast) => [contrast.sample, contrast]));
  const controls = new Set(list.flatMap((contrast) => contrast.controls));
  return names.map((sample) => {
    const contrast = treated.get(sample);
    if (contrast) return { ...contrast, role: 'treated' };
    const role = controls.has(sample) ? 'control' : 'unused';
    return { sample, controls: [], condition: '', role };
  });
}

export function controlsIn(rows: readonly RoleRow[]): string[] {
  return rows.filter(({ role }) => role === 'control').map(({ sample }) => sample);
}

/** A treated sample's own controls or, if none of them is a control any more, all. */
export function controlsOf(row: RoleRow, all: string[]): string[] {
  const own = new Set(row.controls);
  const kept = all.filter((name) => own.has(name));
  return kept.length > 0 ? kept : all;
}

export function planOf(rows: readonly RoleRow[]): RatioPlan {
  const all = controlsIn(rows);
  const contrasts = rows
    .filter(({ role }) => role === 'treated')
    .map((row) => ({
      sample: row.sample,
      controls: controlsOf(row, all),
      condition: row.condition.trim(),
    }));
  return { kind: 'listed', contrasts, paired: arePairs(contrasts) };
}
