// How samples become ratios, and ratios become signatures.
import * as v from 'valibot';
import { maybe, oneOf } from './fields.ts';

export const RATIO_SCALES = ['auto', 'log2', 'log10', 'plain', 'signed'] as const;
export const SIGNATURE_VALUES = ['sbef', 'pef', 'fingerprint'] as const;

const contrast = v.object({
  sample: v.string(),
  controls: v.array(v.string()),
  condition: v.string(),
});

/** A treated sample and its one or more controls, by name. */
export type Contrast = v.InferOutput<typeof contrast>;

const ratios = v.variant('kind', [
  /** The table's columns are ratios already. `condition` is the column that names their treatment. */
  v.object({ kind: v.literal('given'), condition: maybe(v.string()) }),
  v.object({
    kind: v.literal('groups'),
    column: v.string(),
    /** Null is every group but the controls. */
    treated: maybe(v.string()),
    control: v.string(),
    /** A sample's controls are those with its value in this column. */
    within: maybe(v.string()),
    /** Whether that column holds donors, who repeat one experiment, and not experiments. */
    paired: v.boolean(),
  }),
  v.object({ kind: v.literal('listed'), contrasts: v.array(contrast), paired: v.boolean() }),
]);

export type RatioPlan = v.InferOutput<typeof ratios>;

const number = v.pipe(v.number(), v.finite());

/** What studies must have in common for their signatures to be compared. */
const rules = {
  cutoff: oneOf(['sigma', 'fixed']),
  sigmas: v.optional(v.pipe(number, v.gtValue(0)), 2),
  /** Fixed cut-offs, as log2 ratios. */
  up: v.optional(v.pipe(number, v.gtValue(0)), 1),
  down: v.optional(v.pipe(number, v.ltValue(0)), -1),
  sign: oneOf(['sum', 'relative']),
  alpha: v.optional(v.pipe(number, v.gtValue(0), v.ltValue(1)), 0.05),
  /** The names of the only sets to test. */
  pathways: maybe(v.array(v.string())),
  /** With several studies: whether each is held to the genes that all their tables list. */
  genes: oneOf(['shared', 'own']),
  /** What is drawn and clustered. */
  values: oneOf(SIGNATURE_VALUES),
};

export const signatureSchema = v.object({
  ratios: maybe(ratios),
  ratioScale: oneOf(RATIO_SCALES),
  average: oneOf(['mean', 'median']),
  /** For the library. A blank organism is recognised from the genes. */
  description: v.optional(v.string(), ''),
  organism: v.optional(v.string(), ''),
  ...rules,
});

export type SignatureSettings = v.InferOutput<typeof signatureSchema>;

export type SignatureRules = Pick<SignatureSettings, keyof typeof rules>;

export function rulesOf(settings: SignatureSettings): SignatureRules {
  return v.parse(v.object(rules), settings);
}

/** Takes back a plan that names a column which is gone. */
export function signatureWithin(
  settings: SignatureSettings,
  exists: (column: string) => boolean,
): SignatureSettings {
  const plan = settings.ratios;
  if (plan?.kind === 'given' && plan.condition !== null && !exists(plan.condition))
    return { ...settings, ratios: { ...plan, condition: null } };
  const gone = plan?.kind === 'groups' && ![plan.column, plan.within ?? plan.column].every(exists);
  return gone ? { ...settings, ratios: null } : settings;
}
