import type { PlageResult } from '../../wasm/core.ts';
import { positionsOf } from '../collections.ts';
import { counted, noteOn, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Method } from '../settings/score.ts';
import { joined, rowsOf, spreadRows, type Rows } from '../study/rows.ts';
import type { Pathways } from '../study/sets.ts';
import type { Work } from '../work.ts';
import type { Study } from './analyser.ts';
import { findPairs, scorePairs, signsOf, type Pair } from './score/pairs.ts';
import { scoreGsva, scoreSingscore, scoreSsgsea } from './score/ranked.ts';
import { isUnsigned, noteScore } from './score/wording.ts';
import { spreadSets } from './spread-sets.ts';

/** What every method gives, for each set in order. */
interface Scores {
  scores: Rows;
  /** The scores centred and scaled to unit norm, as PLAGE's already are: to colour and cluster by. */
  relative: Rows;
  /** From 1 where a higher score means higher genes, to 0 where it has no direction. */
  coherence: Float64Array;
  /** Empty, or for each member of each set in turn −1 where it is meant to lower the score. */
  signs: Float64Array;
}

export interface PlageActivity extends Scores, Omit<PlageResult, keyof Scores | 'weights'> {
  method: 'plage';
  /** For each set, in the order of its members. */
  weights: Float64Array[];
}

export interface OtherActivity extends Scores {
  method: Exclude<Method, 'plage'>;
  options: ScoreOptions;
  /** The study's sets, then one for each of `pairs`. */
  pathways: Pathways;
  pairs: Pair[];
}

export type Activity = PlageActivity | OtherActivity;

/** PLAGE, whatever method the settings name. */
export async function scoreActivity(work: Work, pathways: Pathways): Promise<PlageActivity> {
  const { sets } = pathways;
  const { recipe } = pathways.genes;
  const options = { blocks: await work.pool.call('countFittedTerms', recipe) };
  const parts = await spreadSets(work, 'Scoring pathways', pathways, (worker, some) =>
    worker.call('scorePlage', some, options),
  );

  const weights = joined(parts.map((part) => part.weights));
  let end = 0;
  const scores = parts.flatMap((part) => rowsOf(part.scores));
  return {
    method: 'plage',
    scores,
    relative: scores,
    signs: new Float64Array(),
    weights: sets.map(({ members }) => weights.subarray(end, (end += members.length))),
    varianceExplained: joined(parts.map((part) => part.varianceExplained)),
    noiseBaseline: joined(parts.map((part) => part.noiseBaseline)),
    coherence: joined(parts.map((part) => part.coherence)),
    unstable: joined(parts.map((part) => part.unstable)),
    outlier: joined(parts.map((part) => part.outlier)),
  };
}

/** Whether the method needs the genes that do not vary. */
export function keepsConstant({ method }: Settings): boolean {
  return method === 'ssgsea' || method === 'singscore';
}

export type ScoreOptions = ReturnType<typeof scoreOptionsOf>;

/** The settings that decide the scores of a prepared study. */
export function scoreOptionsOf({ method, kernel, maxDiff, absRanking, normalise }: Settings) {
  return { method, kernel, maxDiff, absRanking, normalise };
}

async function scoreZ(work: Work, { pathways }: Study): Promise<Rows> {
  const parts = await spreadSets(work, 'Scoring pathways', pathways, (worker, some) =>
    worker.call('scoreZ', some),
  );
  return parts.flatMap(rowsOf);
}

const SCORERS = { zscore: scoreZ, ssgsea: scoreSsgsea, gsva: scoreGsva, singscore: scoreSingscore };

export async function scoreStudy(work: Work, study: Study, settings: Settings): Promise<Activity> {
  const { method } = settings;
  if (method === 'plage') return scoreActivity(work, study.pathways);
  const options = scoreOptionsOf(settings);
  const single = await SCORERS[method](work, study, options);
  const { pathways, pairs } =
    method === 'singscore' ? findPairs(study.pathways) : { pathways: study.pathways, pairs: [] };
  const scores = [...single, ...(await scorePairs(work, single, pairs))];
  const relative = await spreadRows(work, 'Scaling scores', scores, (worker, slice) =>
    worker.call('relativeRows', slice),
  );
  return {
    method,
    options,
    pathways,
    pairs,
    scores,
    relative: relative.flatMap(rowsOf),
    coherence: new Float64Array(scores.length).fill(isUnsigned(options) ? 0 : 1),
    signs: signsOf(pathways.sets, pairs),
  };
}

/** The study with a set for every row of scores. */
export function scoredStudy(study: Study, activity: Activity): Study {
  const paired = activity.method !== 'plage' && activity.pairs.length > 0;
  return paired ? { ...study, pathways: activity.pathways } : study;
}

export function noteActivity(activity: Activity, study: Study): Note[] {
  if (activity.method !== 'plage') return noteScore(activity, study);
  return noteOutliers(activity, study.samples.names);
}

/** Chance flags one set in a hundred, so a sample that dominates many is itself at fault. */
function noteOutliers({ outlier }: PlageActivity, samples: readonly string[]): Note[] {
  const dominated = positionsOf(Array.from(outlier, (sample) => samples[sample] ?? null));
  const often = [...dominated].filter(([, sets]) => sets.length >= Math.max(3, outlier.length / 5));
  return noteOn(
    'samples',
    often.map(([sample, sets]) => `${sample} (${sets.length} of ${outlier.length} sets)`),
    (n) =>
      `${counted(n, 'sample')} dominating the scores of many sets, which hides real differences. Consider excluding or ranking.`,
    true,
  );
}
