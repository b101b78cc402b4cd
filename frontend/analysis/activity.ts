import type { CoreWorker } from '../../wasm/core-worker.ts';
import type { GeneSets, PlageResult, Range } from '../../wasm/core.ts';
import { at, positionsOf, unique } from '../collections.ts';
import { counted, noteOn, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Method } from '../settings/score.ts';
import {
  joined,
  packSlice,
  rowsOf,
  slicesOf,
  spreadRows,
  widthOf,
  type Rows,
} from '../study/rows.ts';
import { flatten, type MatchedSet, type Pathways } from '../study/sets.ts';
import { spread, type Work } from '../work.ts';
import type { Study } from './analyser.ts';
import { findPairs, scorePairs, signsOf, type Pair } from './score/pairs.ts';
import { scoreGsva, scoreSingscore, scoreSsgsea } from './score/ranked.ts';
import { isUnsigned, noteScore } from './score/wording.ts';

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

/** Values that one call reads: some 8 ms of work, so that the workers finish together. */
const CELLS_PER_CALL = 1.5e6;

function rangesBySize(sets: readonly MatchedSet[], samples: number): Range[] {
  const result: Range[] = [];
  let cells = Infinity;
  sets.forEach(({ members }, set) => {
    if (cells >= CELLS_PER_CALL) {
      result.push({ begin: set, end: set });
      cells = 0;
    }
    at(result, result.length - 1).end++;
    cells += members.length * (samples + 50);
  });
  return result;
}

/** Runs a core function on ranges of sets, in workers that hold the standardised genes. */
function spreadSets<Part>(
  work: Work,
  { sets, genes }: Pathways,
  run: (worker: CoreWorker, some: GeneSets) => Promise<Part>,
): Promise<Part[]> {
  const { rows, recipe } = genes;
  const samples = recipe.columns.length;
  return spread(work, 'Scoring pathways', {
    items: rangesBySize(sets, samples),
    memory: { each: 8 * rows.length * samples, total: 16 * rows.length * widthOf(rows) + 150e6 },
    async open(worker) {
      // One slice is packed while the worker standardises the one before.
      let previous = worker.call('holdGenes', rows.length, samples);
      for (const slice of slicesOf(rows)) {
        const next = worker.call('loadGenes', slice.begin, packSlice(rows, slice), recipe);
        next.catch(() => undefined);
        await previous;
        previous = next;
      }
      await previous;
    },
    run: (worker, range) => run(worker, flatten(sets, range)),
  });
}

/** PLAGE, whatever method the settings name. */
export async function scoreActivity(work: Work, pathways: Pathways): Promise<PlageActivity> {
  const { sets } = pathways;
  const { recipe } = pathways.genes;
  const options = { blocks: Math.max(1, unique(recipe.blocks).length) };
  const parts = await spreadSets(work, pathways, (worker, some) =>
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
  const parts = await spreadSets(work, pathways, (worker, some) => worker.call('scoreZ', some));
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
