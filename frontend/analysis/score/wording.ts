// What each score is called, what it means, and what it depends on.
import { at } from '../../collections.ts';
import { counted, noteOn, whole, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Rival } from '../../settings/score.ts';
import type { OtherActivity, ScoreOptions } from '../activity.ts';
import type { Result, Study } from '../analyser.ts';

export const METHOD_NAMES: Record<Rival, string> = {
  plage: 'PLAGE',
  zscore: 'Combined z',
  ssgsea: 'ssGSEA',
  gsva: 'GSVA',
  singscore: 'singscore',
  gsea: 'GSEA',
};

/** What each method responds to, as a sentence. */
export const METHOD_HINTS: Record<Rival, string> = {
  plage: 'The pattern that a pathway’s genes share, even if some rise as others fall.',
  zscore: 'The sum of a pathway’s standardised genes, for genes that move the same way.',
  ssgsea: 'How high a pathway’s genes rank among all genes of a sample.',
  gsva: 'Whether a pathway’s genes are unusually high in a sample, compared with other genes.',
  singscore: 'The mean rank of a pathway’s genes within a sample. Joins _UP and _DN sets.',
  gsea: 'Whether a pathway’s genes crowd the top or bottom of all genes, ranked by their change.',
};

const KERNEL_NAMES = { gaussian: 'Gaussian kernel', poisson: 'Poisson kernel', none: 'no kernel' };

export function isUnsigned({ method, maxDiff, absRanking }: ScoreOptions): boolean {
  return method === 'gsva' && maxDiff && absRanking;
}

/** "PLAGE", or "GSVA (Gaussian kernel)": with whatever changes the numbers. */
export function nameScore(options: ScoreOptions): string {
  const { method, kernel, maxDiff, normalise } = options;
  const details = [
    method === 'gsva' && KERNEL_NAMES[kernel ?? 'gaussian'],
    method === 'gsva' && !maxDiff && 'without maxDiff',
    isUnsigned(options) && 'absRanking',
    method === 'ssgsea' && !normalise && 'not normalised',
  ].filter(Boolean);
  return `${METHOD_NAMES[method]}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

/** Whether the score is made from standardised genes, and so takes `ranks`, pairs and covariates. */
export function standardises({ method }: Pick<Settings, 'method'>): boolean {
  return method === 'plage' || method === 'zscore';
}

/** What a score is, and whether it would change in another cohort. */
export function explainScore(options: ScoreOptions, { genes }: Study): string {
  const all = `all ${whole(genes.names.length)} usable genes`;
  const relative = 'It is relative to these samples, and changes if samples are added or removed.';
  const alone =
    'It depends on that sample alone, as long as the usable genes stay the same and no value is missing.';
  switch (options.method) {
    case 'plage':
      return `Activity is the weighted sum of the standardised genes. ${relative}`;
    case 'zscore':
      return `The score is the sum of the standardised genes over the root of their number. ${relative}`;
    case 'ssgsea':
      return `The score says how high the genes rank among ${all} of a sample. ${options.normalise ? 'It is divided by the range of all scores, so its scale changes if samples or sets are added or removed.' : alone}`;
    case 'gsva':
      return `The score says how unusually ${isUnsigned(options) ? 'high or low' : 'high'} the genes are in a sample, compared with ${all}. ${relative}`;
    case 'singscore':
      return `The score is the genes’ mean rank among ${all} of a sample, with 0 for the middle. ${alone}`;
  }
}

/** Fewer genes than this are a panel, chosen for a purpose, and no neutral background. */
const LEAST_BACKGROUND = 1000;

export function noteScore({ options, pairs, pathways }: OtherActivity, study: Study): Note[] {
  const { method, kernel } = options;
  const { genes, scaling } = study;
  const name = METHOD_NAMES[method];
  const ranked = !standardises(options);
  const note = (applies: boolean, text: string, important = false): Note[] =>
    applies ? [{ topic: 'values', text, important }] : [];
  const nameOf = (set: number) => at(pathways.sets, set).name;
  return [
    ...note(true, `Scored by ${nameScore(options)}. ${explainScore(options, study)}`, true),
    ...note(
      ranked && genes.names.length < LEAST_BACKGROUND,
      `${name} measures a set against the other genes, and there are few. In a targeted panel a set can seem to fall only because others rose; PLAGE and combined z do not do this.`,
      true,
    ),
    ...note(
      isUnsigned(options),
      'With absRanking a score rises whichever way the genes go, so every direction is “mixed”.',
      true,
    ),
    ...note(
      method === 'gsva' && kernel === 'poisson' && scaling.recipe.transform !== 'none',
      'The Poisson kernel takes the raw counts of the usable genes, as GSVA does: with no logs, and no correction for sequencing depth.',
      true,
    ),
    ...note(
      ranked && genes.recipe.ranks,
      `Ranking each gene across samples does not apply to ${name}’s scores, only to the genes shown and counted.`,
      true,
    ),
    ...note(
      ranked && study.plan !== null,
      `${name} is computed without regard to pairs or covariates; the test allows for any that are given.`,
    ),
    ...note(
      method === 'ssgsea' || method === 'gsva',
      'Of genes that tie within a sample, the earlier row of the file ranks higher, as in GSVA.',
    ),
    ...noteOn(
      'sets',
      pairs.map(({ set, up, down }) => `${nameOf(set)} = ${nameOf(up)} − ${nameOf(down)}`),
      (n) => `${counted(n, 'pair')} of up and down sets also scored as one, up minus down.`,
    ),
  ];
}

/** For a methods paragraph. */
export function describeScoring({ study, activity, settings }: Result): string {
  const { method, kernel, maxDiff, normalise, ranks } = settings;
  const sets = counted(study.pathways.sets.length, 'gene set');
  const all = `all ${whole(study.genes.names.length)} usable genes`;
  const standardised = `Each gene was ${ranks ? 'ranked and ' : ''}standardised across the samples`;
  const walk = !maxDiff
    ? 'the furthest point of the walk from zero'
    : `the ${isUnsigned(settings) ? 'distance between' : 'sum of'} the walk’s maximum and minimum`;
  const pairs = activity.method === 'plage' ? 0 : activity.pairs.length;
  return {
    plage: `${standardised}, and ${sets} scored by PLAGE (Tomfohr, Lu and Kepler 2005): the first right singular vector of the set’s genes, oriented so that their weights sum to a positive number.`,
    zscore: `${standardised}, and ${sets} scored by the combined z-score (Lee et al. 2008): the sum over the set’s genes divided by the square root of their number.`,
    ssgsea: `In each sample ${all} were ranked, and ${sets} scored by ssGSEA (Barbie et al. 2009) as implemented in GSVA 1.46, with exponent 0.25${normalise ? ' and division by the range of all scores' : ' and no normalisation'}.`,
    gsva: `From ${all}, ${sets} ${study.pathways.sets.length === 1 ? 'was' : 'were'} scored by GSVA (Hänzelmann, Castelo and Guinney 2013) as implemented in version 1.46, with ${kernel === 'none' ? '' : 'a '}${KERNEL_NAMES[kernel ?? 'gaussian']}${kernel === 'poisson' ? ' on raw counts' : ''}, tau 1, and as score ${walk}.`,
    singscore: `In each sample ${all} were ranked, and ${sets} scored by singscore (Foroutan et al. 2018), centred on zero.${pairs > 0 ? ` They include ${counted(pairs, 'pair')} of up and down sets, scored as up minus down.` : ''}`,
  }[method];
}
