// Signatures in words.
import { at, countOf, unique } from '../../collections.ts';
import { counted, examples, quoted, whole } from '../../messages.ts';
import type { Contrast, SignatureRules } from '../../settings/signature.ts';
import type { Samples } from '../../study/columns.ts';
import { formatSigned } from '../wording.ts';
import type { Origin, Signatures } from './make.ts';
import type { Ratios } from './ratios.ts';

/** A probability from its log, which may be far below the smallest double. */
export function formatLog10(log10: number): string {
  if (log10 > -3) return (10 ** log10).toPrecision(2);
  const whole = Math.floor(log10);
  const [digits = '', carry] = (10 ** (log10 - whole)).toExponential(1).split('e');
  return `${digits}e−${-whole - Number(carry)}`;
}

/** Accession numbers say nothing, so GEO's titles stand for them. */
export function titlesOf({ names, columns }: Samples): (sample: string) => string {
  const labels = columns.find(({ name }) => name === 'title')?.labels;
  const titles = new Map(names.map((name, j) => [name, labels?.[j]]));
  return (sample) => titles.get(sample) ?? sample;
}

export function describeControls(
  controls: readonly string[],
  average: string,
  titleOf: (sample: string) => string,
): string {
  return controls.length === 1
    ? titleOf(at(controls, 0))
    : `the ${average} of ${counted(controls.length, 'control')}`;
}

export function describeContrast({ study, samples }: Ratios): (contrast: Contrast) => string {
  const { description, average } = study.settings.signature;
  const titleOf = titlesOf(samples);
  return ({ sample, controls }) => {
    const against =
      controls.length > 0 ? `over ${describeControls(controls, average, titleOf)}` : '(as given)';
    return [description, `${titleOf(sample)} ${against}`].filter(Boolean).join(': ');
  };
}

export function describeCutoffs({ test: { lower, upper } }: Origin): string {
  return `log₂ ratios of ${formatSigned(lower)} and ${formatSigned(upper)}`;
}

/** Null unless the signature is empty. */
export function whyEmpty(origin: Origin): string | null {
  const { called, tested, measured, up, down, best, pef } = origin.test;
  if (called.length > 0) return null;
  const changed = up + down;
  if (tested === 0)
    return `Only ${counted(measured, 'gene')} here with a ratio: too few to test any pathway.`;
  if (changed === 0)
    return `None of its ${counted(measured, 'gene')} passes the cut-offs, ${describeCutoffs(origin)}.`;

  const { alpha } = origin.study.ratios.study.settings.signature;
  const log10Q = -Math.abs(at(pef, best));
  const closest = `The closest is ${quoted(at(origin.study.sets, best).title)}, with q = ${formatLog10(log10Q)} against the ${alpha} needed.`;
  const cause =
    changed < 10
      ? 'too few for a pathway to stand out; looser cut-offs would admit more'
      : changed > measured / 2
        ? 'so many that no pathway stands out; stricter cut-offs would admit fewer'
        : 'but no pathway holds clearly more of them than chance gives';
  return `${whole(changed)} of ${counted(measured, 'gene')} changed, ${cause}. ${closest}`;
}

export function describeOutcome(origin: Origin): string {
  const { called, sbef, up, down, measured } = origin.test;
  const raised = countOf([...called], (set) => at(sbef, set) > 0);
  const empty = whyEmpty(origin);
  return empty === null
    ? `${counted(raised, 'pathway')} up and ${whole(called.length - raised)} down; ${whole(up + down)} of ${counted(measured, 'gene')} changed.`
    : `Empty. ${empty}`;
}

export function describeRatios({ study, contrasts, done }: Ratios): string {
  if (study.settings.signature.ratios?.kind === 'given')
    return `${counted(contrasts.length, 'column')} of the table, ${done}`;
  const counts = contrasts.map(({ controls }) => controls.length);
  const groups = unique(contrasts.map(({ controls }) => controls[0])).length;
  const { average } = study.settings.signature;
  const over = counts.every((count) => count === 1)
    ? groups > 1
      ? 'its paired control'
      : 'the one control'
    : `the ${average} of ${groups > 1 ? 'its own controls' : counted(at(counts, 0), 'control')}`;
  const conditions = unique(contrasts.map(({ condition }) => condition)).filter(Boolean);
  const named = conditions.length > 0 ? ` (${examples(conditions)})` : '';
  return `${counted(contrasts.length, 'treated sample')}${named}, ${contrasts.length > 1 ? 'each ' : ''}over ${over}`;
}

function describeRules({ cutoff, sigmas, up, down, sign, alpha }: SignatureRules): string {
  const changed =
    cutoff === 'sigma'
      ? `lay more than ${sigmas} standard deviations from that sample’s mean`
      : `was at least ${up} or at most ${down}`;
  const signed =
    sign === 'sum'
      ? 'the summed change of its changed genes'
      : 'the mean of its changed genes minus that of all other changed genes';
  return `A gene counted as changed if its log₂ ratio ${changed}. Each pathway was tested for an excess of changed genes by a one-sided Fisher’s exact test, against all genes with a ratio in that sample, and took the sign of ${signed}. P-values were adjusted within each sample (Benjamini and Hochberg 1995). The pathway enrichment factor (PEF) is the signed −log₁₀ q, and the signed binary enrichment factor (sBEF) is that sign where q ≤ ${alpha}, and 0 elsewhere.`;
}

/** The methods paragraph. */
export function describeSignatures({ studies, sets }: Signatures): string {
  const { signature, minSize } = at(studies, 0).ratios.study.settings;
  const collections = unique(sets.map(({ collection }) => collection));
  const chosen = signature.pathways ? 'a chosen subset of ' : '';
  const each = studies.map(({ ratios, genes }) => {
    const given = ratios.study.settings.signature.ratios?.kind === 'given';
    const values = given ? '' : `values were ${ratios.done}, and `;
    return `In ${ratios.study.name}, ${values}the ratios of ${counted(genes.names.length, 'gene')} were those of ${describeRatios(ratios)}.`;
  });
  const universe =
    signature.genes === 'shared' ? 'the genes that all studies listed' : 'its own genes';
  return [
    `Pathway signatures were made after Beltrame et al. (2009), for ${chosen}${counted(sets.length, 'gene set')} with at least ${minSize} measured genes (${collections.join(', ')}).`,
    ...each,
    ...(studies.length > 1
      ? [`Each study was normalised separately and tested on ${universe}.`]
      : []),
    describeRules(signature),
    'The test treats genes as independent, so signatures describe these samples and do not show that others would agree.',
  ].join(' ');
}
