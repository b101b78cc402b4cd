// What a tree will cost, so that a long job is announced and an impossible one refused.
import type { Growth, Resampling } from '../../settings/tree.ts';

export const MOST_LEAVES = 10_000;
export const MOST_RESAMPLED_LEAVES = 5000;
/** The optimal order takes cubic time, so it is exact only within branches of this size. */
export const MOST_ORDERED_LEAVES = 2500;
/** What one worker may spend on the single-precision distances of a batch of replicates. */
const BATCH_BYTES = 128e6;

export interface Shape {
  leaves: number;
  features: number;
  /** For ternary values, the share that is not zero. Null for any others. */
  density: number | null;
}

function pairsOf({ leaves }: Pick<Shape, 'leaves'>): number {
  return (leaves * (leaves - 1)) / 2;
}

/** The most replicates that one call can take. */
export function largestBatch(shape: Shape): number {
  if (shape.density !== null) return Infinity;
  return Math.max(1, Math.floor(BATCH_BYTES / (4 * pairsOf(shape) + 5 * shape.features)));
}

/** What a worker holds: a few copies of the values, two triangles of distances, and a batch. */
export function bytesFor(shape: Shape, batch = 0): number {
  const estimates = shape.density === null ? 4 * batch : 0;
  return 32 * shape.leaves * shape.features + (16 + estimates) * pairsOf(shape);
}

// The times below are those of one core of a laptop. They depend on nothing but the shape, so every
// computer takes the same decisions from them.

function nanosecondsPerTerm({ density }: Shape, batch: number): number {
  if (density !== null) return 0.06 * density;
  return batch < 4 ? 0.5 : 0.025 + 2 / batch;
}

export function secondsToGrow(shape: Shape, { leafOrder }: Growth): number {
  const ordering = leafOrder === 'optimal' ? 0.1 * Math.min(shape.leaves, MOST_ORDERED_LEAVES) : 0;
  return 1e-9 * pairsOf(shape) * (shape.features * nanosecondsPerTerm(shape, 1) + 40 + ordering);
}

export function secondsPerReplicate(shape: Shape): number {
  const perTerm = nanosecondsPerTerm(shape, largestBatch(shape));
  // A large tree's distances do not fit the processor's cache.
  const perPair = (shape.leaves > 1000 ? 20 : 10) * (shape.density === null ? 2 : 1);
  return 1e-9 * (pairsOf(shape) * (shape.features * perTerm + perPair) + 20 * shape.features);
}

export function secondsToResample(shape: Shape, { support, replicates }: Resampling): number {
  return secondsPerReplicate(shape) * replicates * (support === 'au' ? 10 : 1);
}

/** Such as "about 3 minutes". */
export function aboutTime(seconds: number): string {
  const [size, unit] =
    seconds < 90 ? [1, 'second'] : seconds < 5400 ? [60, 'minute'] : [3600, 'hour'];
  const count = Math.max(1, Math.round(seconds / size));
  const rounded = count > 12 ? 5 * Math.round(count / 5) : count;
  return `about ${rounded} ${unit}${rounded === 1 ? '' : 's'}`;
}
