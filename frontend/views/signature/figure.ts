// Signatures as a heatmap, for the screen and the report alike.
import type { Signatures } from '../../analysis/signature/make.ts';
import { profilesOf } from '../../analysis/signature/profiles.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at, pick } from '../../collections.ts';
import type { HeatmapModel } from '../../figures/heatmap/model.ts';
import type { SignatureSettings } from '../../settings/signature.ts';
import type { Work } from '../../work.ts';

export type Kind = SignatureSettings['values'];

const LOOKS: Record<Kind, Pick<HeatmapModel, 'unit' | 'scale'>> = {
  sbef: { unit: 'Call (sBEF)', scale: { kind: 'ternary', labels: ['down', 'unchanged', 'up'] } },
  pef: { unit: 'PEF (signed −log₁₀ q)', scale: { kind: 'diverging', limit: 10 } },
  fingerprint: { unit: 'Fingerprint (z)', scale: { kind: 'diverging', limit: 6 } },
};

export async function barcodeFigure(work: Work, of: Signatures, kind: Kind) {
  const { sets, signatures } = of;
  const profiles = await profilesOf(work, of, kind);
  const tracks = (['study', 'condition'] as const)
    .map((name) => ({ name, labels: signatures.map((each) => each[name] || null) }))
    .filter(({ labels }) => labels.some(Boolean));
  const model = {
    name: 'Pathway signatures',
    values: profiles.values,
    ...LOOKS[kind],
    missing: 'not tested',
    rows: { noun: 'pathway', labels: pick(sets, profiles.sets).map(({ title }) => title) },
    columns: { noun: 'signature', labels: profiles.samples, tracks },
    describe(row: number, column: number) {
      const { description, pef } = at(signatures, column);
      const value = at(pef, at(profiles.sets, row));
      const strength =
        kind === 'pef' || Number.isNaN(value) ? '' : `PEF ${formatSigned(value, 1)}. `;
      return strength + description;
    },
  } satisfies HeatmapModel;
  return { of, profiles, model };
}

export type BarcodeFigure = Awaited<ReturnType<typeof barcodeFigure>>;
