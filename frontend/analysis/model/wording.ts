// How a model and its scores are put into words, the same in the page and in every file.
import type { Placing } from '../../../wasm/core.ts';
import { at, countOf } from '../../collections.ts';
import { counted, noteOn, whole, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Model } from './model.ts';
import type { Placed } from './place.ts';

/** A tenth of the pathways of a sample like the cohort's lie further than this from either end. */
export const TAIL = 5;
const SMALL_COHORT = 30;

/** What a study can do and a model cannot, with the reason. */
export const NOT_IN_MODELS = {
  pairs:
    'A model does not centre genes within pairs or subjects, because a new sample has no partner.',
  covariates:
    'A model does not adjust for covariates or batch, because a new sample’s batch has no estimate.',
  ranks:
    'A model does not rank genes across samples, because ranking a new sample needs every patient’s values.',
  method: 'A model is always PLAGE, whichever method scores the study.',
};

export function isExtreme(percentile: number): boolean {
  return percentile < TAIL || percentile > 100 - TAIL;
}

/** Never rounded to 0 or 100, or back across the edge of a tail. */
export function formatPercentile(percentile: number): string {
  if (Number.isNaN(percentile)) return '–';
  if (percentile < 1 || percentile > 99) return percentile < 1 ? '< 1' : '> 99';
  if (!isExtreme(percentile)) return String(Math.round(percentile));
  return String(percentile < 50 ? Math.floor(percentile) : Math.ceil(percentile));
}

export function describePlace({ percentiles, directions }: Placing, set: number): string {
  const percentile = at(percentiles, set);
  if (Number.isNaN(percentile)) return 'too few genes';
  if (!isExtreme(percentile)) return 'usual';
  return at(['low', 'unusual, mixed', 'high'], at(directions, set) + 1);
}

export function describeSample({ percentiles }: Placing): string {
  const placed = [...percentiles].filter((percentile) => !Number.isNaN(percentile));
  const extreme = countOf(placed, isExtreme);
  const chance = Math.round((placed.length * 2 * TAIL) / 100);
  return `${whole(extreme)} of ${counted(placed.length, 'pathway')} ${extreme === 1 ? 'is' : 'are'} outside the cohort’s usual range (percentiles ${TAIL} to ${100 - TAIL}); a sample like the cohort’s has ${whole(chance)} on average.`;
}

const PREPARED: Record<Model['levels']['transform'], string> = {
  none: 'used as they are',
  log2: 'transformed to log₂(x)',
  'log2-plus-one': 'transformed to log₂(x + 1)',
  'log-cpm': 'TMM-normalised against a pooled profile and transformed to log-CPM',
};

export function describeModel({ sets, genes, samples, found, levels }: Model): string {
  return `${counted(sets.length, 'pathway')} and ${counted(genes.length, 'gene')}, fitted on ${counted(samples, 'sample')} (${found}, ${PREPARED[levels.transform]}).`;
}

export function describeModelMethods({ sets, samples, found, levels }: Model): string {
  const tmm = levels.transform === 'log-cpm' ? ' (Robinson and Oshlack 2010)' : '';
  return `A reference model of ${counted(sets.length, 'pathway')} was fitted by PLAGE (Tomfohr, Lu and Kepler 2005) on a cohort of ${counted(samples, 'sample')}, whose ${found} were ${PREPARED[levels.transform]}${tmm}. Each new sample was prepared in the same way, standardised by the cohort’s gene means and standard deviations, and projected on each pathway’s weights. Missing genes were left out and the projection rescaled; pathways with under 70% of their squared weight measured were given no percentile. Percentiles refer to the cohort’s cross-validated scores, and are not adjusted for the number of pathways.`;
}

function caution(topic: Note['topic'], text: string | false): Note[] {
  return text ? [{ topic, text, important: true }] : [];
}

/** `settings` are the study's, some of which the model had to set aside. */
export function noteModel({ samples, levels }: Model, settings: Settings): Note[] {
  const { subjects, adjust, ranks, method } = settings;
  const setAside = [
    'column' in subjects && `${NOT_IN_MODELS.pairs} Every sample counts once.`,
    adjust.length > 0 && NOT_IN_MODELS.covariates,
    ranks && NOT_IN_MODELS.ranks,
    method !== 'plage' && NOT_IN_MODELS.method,
  ];
  return [
    ...setAside.flatMap((text) =>
      caution('sets', text && `${text} Its scores can differ from the study’s.`),
    ),
    ...caution(
      'samples',
      samples < SMALL_COHORT &&
        `With ${counted(samples, 'sample')}, percentiles are rough, and the model’s means and weights say more about each person than a large cohort’s would.`,
    ),
    ...(levels.transform === 'log-cpm'
      ? [
          {
            topic: 'values' as const,
            text: 'The model normalises counts against a pooled profile, where the study uses one sample’s counts, so its scores differ slightly from the study’s.',
          },
        ]
      : []),
  ];
}

export function notePlacings({
  model,
  samples,
  placings,
}: Omit<Placed, 'notes' | 'reading'>): Note[] {
  const where = (test: (placing: Placing) => unknown) =>
    samples.filter((_, j) => test(at(placings, j)));
  const withheld = model.sets.filter((_, set) =>
    placings.some(({ percentiles }) => Number.isNaN(percentiles[set])),
  );
  return [
    ...noteOn(
      'samples',
      where(({ verdict }) => verdict === 'unusual'),
      (n) =>
        `${counted(n, 'sample')} further from the cohort, over all genes, than any of its own. That may be biology, or another pipeline, a batch or poor quality, which can put pathways far out by themselves.`,
      true,
    ),
    ...noteOn(
      'values',
      where(({ traits }) => traits.raised),
      (n) =>
        `${counted(n, 'sample')} with values below ${model.levels.floor}, which were raised to it before taking logs.`,
    ),
    ...noteOn(
      'sets',
      withheld.map(({ name }) => name),
      (n) =>
        `${counted(n, 'pathway')} with no percentile${samples.length > 1 ? ' in some sample' : ''}, for having under 70% of the weight measured.`,
    ),
    ...caution(
      'samples',
      model.samples < SMALL_COHORT &&
        `The cohort has only ${counted(model.samples, 'sample')}, so percentiles are rough, most of all near the ends.`,
    ),
  ];
}
