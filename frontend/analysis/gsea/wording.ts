// GSEA's results in words, the same in the page and in every file.
import { countOf } from '../../collections.ts';
import { counted, noteOn, whole, type Note } from '../../messages.ts';
import {
  ALPHA,
  describeDirection,
  describeSizes,
  formatP,
  formatSigned,
  STATISTICS,
} from '../wording.ts';
import type { Finding } from '../findings.ts';
import type { Enrichment, Gsea } from './gsea.ts';

/** The FDR up to which GSEA's authors take a set as a hypothesis worth following. */
export const EXPLORATORY_FDR = 0.25;

/** A ranked list does not say what its sign means. */
const ENDS = { up: 'top of the list', down: 'bottom of the list', mixed: 'either end' };

export function describeChange(basis: Gsea['basis'], direction: Enrichment['direction']): string {
  if (!basis) return ENDS[direction];
  if (direction === 'mixed') return 'changed either way';
  return describeDirection(basis.plan, { direction, highest: null } as Finding);
}

export function ranksBySize({ settings }: Gsea): boolean {
  return settings.form === '2003' && !settings.signed;
}

export function describeMetric({ basis }: Gsea): string {
  if (!basis) return 'the given value';
  const { question, design } = basis.plan;
  if (question.kind === 'compare' && basis.kind !== 't') return 'signal-to-noise';
  return STATISTICS[design.statistic].test.replace('Paired', 'paired');
}

/** GSEA's FDR is 0 when no permutation gave so extreme a score. */
export function formatAdjusted(value: number, { resampling }: Gsea): string {
  if (Number.isNaN(value)) return 'none';
  const least = 1 / resampling.draws;
  return value === 0 ? `< ${formatP(least)}` : formatP(value);
}

function describeDraws({ basis, permuted, resampling }: Gsea): string {
  const { draws, exact, seed } = resampling;
  let what = 'permutations of the genes';
  if (basis && permuted === 'labels') {
    const { design, units } = basis.plan;
    const repeated = countOf([...design.subjects], (subject) => subject >= 0) > units;
    what = `permutations of the ${repeated ? 'subjects’' : 'sample'} labels`;
    if (design.statistic === 'paired') what = 'swaps of the labels within pairs';
  }
  return exact ? `all ${whole(draws)} ${what}` : `${whole(draws)} random ${what} (seed ${seed})`;
}

export function describeRun(result: Gsea): string {
  const { basis, genes, settings } = result;
  const sizes = basis ? ` (${describeSizes(basis.plan)})` : '';
  const by = `${ranksBySize(result) ? 'the size of ' : ''}${describeMetric(result)}`;
  return `GSEA in its ${settings.form} form: ${counted(genes.length, 'gene')} ranked by ${by}${sizes}, against ${describeDraws(result)}.`;
}

export function describeVerdict({ findings }: Gsea): string {
  const below = (limit: number) => countOf(findings, ({ q }) => q < limit);
  const [sure, possible] = [below(ALPHA), below(EXPLORATORY_FDR)];
  const tested = counted(findings.length, 'gene set');
  if (possible === 0) {
    const raw = countOf(findings, ({ p }) => p < ALPHA);
    const hint =
      raw > 0 ? ` Before adjusting, ${whole(raw)} ${raw > 1 ? 'have' : 'has'} p below 0.05.` : '';
    return `None of ${tested} is enriched at a false discovery rate (FDR) below 25%.${hint}`;
  }
  const more =
    possible > sure
      ? `, ${sure > 0 ? 'and' : 'but'} ${whole(possible)} at GSEA’s exploratory 25%`
      : '';
  return `${sure === 0 ? 'None' : whole(sure)} of ${tested} ${sure > 1 ? 'are' : 'is'} enriched at a false discovery rate (FDR) below 5%${more}.`;
}

export function noteGsea(result: Gsea): Note[] {
  const { permuted, resampling, settings, findings } = result;
  const note = (text: string, important = true): Note => ({ topic: 'test', text, important });
  const notes = [note(describeRun(result), false)];
  if (permuted === 'genes') {
    notes.push(
      note(
        'Permuting genes ignores their correlation, so the p-values and FDR are too small for sets whose genes move together. Take them as an ordering, and confirm with permuted labels where the samples allow.',
      ),
    );
  }
  // A score is compared only with the null scores of its sign, which are about half of them.
  const rivals = resampling.draws / (settings.form === '2005' || ranksBySize(result) ? 2 : 1);
  if (1 / rivals >= ALPHA) {
    const remedy = resampling.exact
      ? 'there are too few samples to permute. Judge by the scores, or permute genes instead'
      : 'use more permutations';
    notes.push(
      note(
        `With ${counted(resampling.draws, 'permutation')}, p can hardly fall below ${formatP(Math.min(1, 1 / rivals))} and the FDR is rough: ${remedy}.`,
      ),
    );
  }
  const sizes = result.basis?.plan.groups.map(({ size }) => size) ?? [];
  const smallest = Math.min(...sizes);
  if (permuted === 'labels' && smallest < 8 && Math.max(...sizes) >= 2 * smallest) {
    notes.push(
      note(
        'One group is small and much smaller than the other, and GSEA has no guard against unequal spread. If that group is also the noisier one, false hits can be up to twice as common as the adjusted p says.',
      ),
    );
  }
  const hidden = findings.some(({ es, p }) => Math.abs(es) > 0.7 && p < ALPHA);
  const none = findings.every(({ q }) => !(q < EXPLORATORY_FDR));
  if (permuted === 'labels' && settings.form === '2005' && hidden && none) {
    notes.push(
      note(
        'Some sets have a high score (ES) but a modest NES. Genes that move together score highly under shuffled labels too, which makes GSEA cautious. It asks whether a set changes more than other genes; the activity scores ask whether it changes at all.',
      ),
    );
  }
  if (settings.form === '2003' && settings.signed)
    notes.push(note('The 2003 form finds only sets at the top of the list.'));
  const undefinedNes = findings.filter(({ nes }) => settings.form === '2005' && Number.isNaN(nes));
  return [
    ...notes,
    ...noteOn(
      'test',
      undefinedNes.map(({ name }) => name),
      (n) =>
        `${counted(n, 'set')} without NES, FDR or FWER, because no permutation gave a score of the same sign. Use more permutations, or a signed metric.`,
      true,
    ),
  ];
}

/** The paragraph for a paper's methods. */
export function gseaMethods(result: Gsea): string {
  const { basis, genes, findings, settings, permuted, title } = result;
  const { form, weight, minSize, maxSize } = settings;
  const floor =
    basis?.kind === 'signal-to-noise' && basis.plan.question.kind === 'compare'
      ? ', with each standard deviation raised to at least a fifth of its group’s absolute mean'
      : '';
  const by = `${ranksBySize(result) ? 'the absolute value of ' : ''}${describeMetric(result)}`;
  return [
    `Gene set enrichment analysis followed ${form === '2005' ? 'Subramanian et al. (2005)' : 'Mootha et al. (2003)'}.`,
    basis
      ? `For “${title}” (${describeSizes(basis.plan)}), ${counted(genes.length, 'gene')} were ranked by ${by}${floor}.`
      : `The ${counted(genes.length, 'gene')} of the list “${title}” were ranked by ${by}.`,
    `${counted(findings.length, 'set')} with ${maxSize === null ? `at least ${minSize}` : `${minSize} to ${maxSize}`} ranked genes ${findings.length === 1 ? 'was' : 'were'} scored by ${form === '2005' ? `the running sum with weight ${weight}` : 'the maximum of the unweighted running sum'}.`,
    `Significance came from ${describeDraws(result)}${permuted === 'genes' ? ', a null that ignores the correlation between genes' : ', with all genes ranked anew each time'}.`,
    form === '2005'
      ? 'Each score was normalised by the mean of its set’s null scores of the same sign (NES), and the false discovery rate and family-wise error rate were estimated from the null NES of all sets.'
      : 'The family-wise p compares each score with the largest over all sets in each permutation (Tomfohr et al. 2005), and the false discovery rate is that of Benjamini and Hochberg (1995).',
  ].join(' ');
}

/** What the top and the bottom of the ranked list mean. */
export function describeEnds(result: Gsea): [string, string] {
  if (ranksBySize(result)) return ['largest', 'smallest'];
  const { basis } = result;
  return basis
    ? [describeChange(basis, 'up'), describeChange(basis, 'down')]
    : ['highest', 'lowest'];
}

export function describeScores(result: Gsea, { es, nes, p, q }: Enrichment): string {
  const normalised = Number.isNaN(nes) ? '' : `, NES ${formatSigned(nes)}`;
  return `ES ${formatSigned(es)}${normalised}, p ${formatP(p)}, FDR q ${formatAdjusted(q, result)}`;
}
