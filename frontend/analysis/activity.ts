import type { PlageResult, Range } from '../../wasm/core.ts';
import { at, positionsOf, unique } from '../collections.ts';
import { counted, noteOn, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { joined, packSlice, rowsOf, slicesOf, widthOf, type Rows } from '../study/rows.ts';
import { flatten, type MatchedSet, type Pathways } from '../study/sets.ts';
import { spread, type Work } from '../work.ts';
import type { Study } from './analyser.ts';

/** PLAGE's result for every set, in their order. */
export interface Activity extends Omit<PlageResult, 'scores' | 'weights'> {
  scores: Rows;
  /** For each set, in the order of its members. */
  weights: Float64Array[];
}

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

export async function scoreActivity(work: Work, { sets, genes }: Pathways): Promise<Activity> {
  const { rows, recipe } = genes;
  const samples = recipe.columns.length;
  const options = { blocks: Math.max(1, unique(recipe.blocks).length) };
  const parts = await spread(work, 'Scoring pathways', {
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
    run: (worker, range) => worker.call('scorePlage', flatten(sets, range), options),
  });

  const weights = joined(parts.map((part) => part.weights));
  let end = 0;
  return {
    scores: parts.flatMap((part) => rowsOf(part.scores)),
    weights: sets.map(({ members }) => weights.subarray(end, (end += members.length))),
    varianceExplained: joined(parts.map((part) => part.varianceExplained)),
    noiseBaseline: joined(parts.map((part) => part.noiseBaseline)),
    coherence: joined(parts.map((part) => part.coherence)),
    unstable: joined(parts.map((part) => part.unstable)),
    outlier: joined(parts.map((part) => part.outlier)),
  };
}

/** Whether the method needs the genes that do not vary. */
export function keepsConstant(_settings: Settings): boolean {
  return false;
}

/** The settings that decide the scores of a prepared study. */
export function scoreOptionsOf({ method }: Settings) {
  return { method };
}

export function scoreStudy(work: Work, study: Study, _settings: Settings): Promise<Activity> {
  return scoreActivity(work, study.pathways);
}

/** Chance flags one set in a hundred, so a sample that dominates many is itself at fault. */
export function noteActivity(
  { outlier }: Activity,
  { samples: { names: samples } }: Study,
): Note[] {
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
