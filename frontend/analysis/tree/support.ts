// How often a tree's nodes come back when the other axis is resampled.
import { handOver } from '../../../wasm/buffers.ts';
import type { CoreWorker } from '../../../wasm/core-worker.ts';
import type { Range } from '../../../wasm/core.ts';
import { ranges } from '../../../wasm/pool.ts';
import { at } from '../../collections.ts';
import { counted, whole, type Note } from '../../messages.ts';
import type { Resampling } from '../../settings/tree.ts';
import { pack } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import {
  aboutTime,
  bytesFor,
  largestBatch,
  MOST_RESAMPLED_LEAVES,
  secondsPerReplicate,
  secondsToResample,
} from './cost.ts';
import { nounOf, topicOf, type Clustering, type Items } from './grow.ts';

const FEWEST_FEATURES = 3;
const FEW_FEATURES = 10;
const SECONDS_PER_CALL = 3;
const MOST_BYTES = 600e6;

interface Batch {
  scale: number;
  range: Range;
}

/** Why a tree with branches to judge cannot be resampled, if it cannot. */
export function obstacleTo({ shape }: Clustering): string | null {
  if (shape.features < FEWEST_FEATURES)
    return `resampling needs at least ${FEWEST_FEATURES} values for each leaf`;
  if (shape.leaves > MOST_RESAMPLED_LEAVES)
    return `resampling is limited to ${whole(MOST_RESAMPLED_LEAVES)} leaves`;
  return null;
}

function workersFor({ pool }: Work, { shape }: Clustering, replicates: number): number {
  const each = bytesFor(shape, Math.min(largestBatch(shape), replicates / pool.size));
  return Math.max(1, Math.min(pool.size, Math.floor(MOST_BYTES / each)));
}

/** Roughly how long `addSupport` takes with this pool. */
export function secondsToWait(work: Work, tree: Clustering, settings: Resampling): number {
  return secondsToResample(tree.shape, settings) / workersFor(work, tree, settings.replicates);
}

/** Equal batches, as large as memory and a lively progress bar allow. */
function batchesOf(tree: Clustering, scales: number, replicates: number, workers: number): Batch[] {
  const brief = Math.ceil(SECONDS_PER_CALL / secondsPerReplicate(tree.shape));
  const rounds = Math.ceil(replicates / workers / Math.min(largestBatch(tree.shape), brief));
  const parts = ranges(replicates, replicates / (rounds * workers));
  return Array.from({ length: scales }, (_, scale) =>
    parts.map((range) => ({ scale, range })),
  ).flat();
}

/** For each sample size and node, the share of replicates that recover the node. */
async function recover(
  work: Work,
  items: Items,
  tree: Clustering,
  settings: Resampling,
  schemes: { size: number; seed: number }[],
): Promise<Float64Array[]> {
  const { core } = tree;
  if (!core) return [];
  const { replicates } = settings;
  const { leaves, linkage, dendrogram } = core;
  const workers = workersFor(work, tree, replicates);
  const pending = batchesOf(tree, schemes.length, replicates, workers);
  const counts = schemes.map(() => new Float64Array(tree.nodes.length));
  const [total, seconds] = [pending.length, secondsToWait(work, tree, settings)];
  const step = `Resampling the ${nounOf(items)} tree${seconds > 3 ? ` (${aboutTime(seconds)})` : ''}`;
  const job = {
    memory: { each: bytesFor(tree.shape, at(pending, 0).range.end), total: Infinity },
    open: (worker: CoreWorker) =>
      worker.call('holdTree', handOver(pack(items.values)), leaves, linkage, dendrogram),
    run: (worker: CoreWorker, { scale, range }: Batch) =>
      worker.call('countNodes', at(schemes, scale), range),
  };

  let done = 0;
  work.onProgress?.({ step, share: 0 });
  // Each batch is a job of its own, so that what the user asks for meanwhile gets a worker too.
  const lane = async () => {
    for (let batch = pending.shift(); batch; batch = pending.shift()) {
      const parts = await work.pool.spread({ ...job, items: [batch] }, { signal: work.signal });
      const sums = at(counts, batch.scale);
      at(parts, 0).forEach((count, node) => (sums[node] = at(sums, node) + count));
      work.onProgress?.({ step, share: ++done / total });
    }
  };
  await Promise.all(Array.from({ length: workers }, lane)).finally(() => pending.splice(0));
  return counts.map((sums) => sums.map((count) => count / replicates));
}

async function findSupport(
  work: Work,
  items: Items,
  tree: Clustering,
  settings: Resampling,
  seed: number,
): Promise<{ bp: Float64Array; au?: Float64Array }> {
  const { features } = tree.shape;
  const sizes =
    settings.support === 'au'
      ? Array.from(await work.pool.call('multiscaleSizes', features))
      : [settings.support === 'jackknife' ? 0 : features];
  const schemes = sizes.map((size) => ({ size, seed }));
  const shares = await recover(work, items, tree, settings, schemes);
  if (settings.support !== 'au') return { bp: at(shares, 0) };
  const scales = Float64Array.from(sizes, (size) => size / features);
  return work.pool.call('fitMultiscale', pack(shares), scales);
}

export function withNote(tree: Clustering, note: Note): Clustering {
  return { ...tree, notes: [...tree.notes, note] };
}

/** The root gets no support: every tree has it. */
export async function addSupport(
  work: Work,
  items: Items,
  tree: Clustering,
  settings: Resampling,
  seed: number,
): Promise<Clustering> {
  if (settings.support === 'none' || tree.nodes.length < 2) return tree;
  const [noun, topic, obstacle] = [nounOf(items), topicOf(items), obstacleTo(tree)];
  if (obstacle)
    return withNote(tree, { topic, text: `The ${noun} tree has no support: ${obstacle}.` });

  const { bp, au } = await findSupport(work, items, tree, settings, seed);
  const nodes = tree.nodes.map((node, k) =>
    k === tree.nodes.length - 1 ? node : { ...node, support: at(bp, k), au: au?.[k] ?? null },
  );
  const { features } = tree.shape;
  if (features >= FEW_FEATURES) return { ...tree, nodes };
  const text = `The ${noun} tree's support rests on only ${counted(features, 'value')} for each ${noun}, so it is rough.`;
  return withNote({ ...tree, nodes }, { topic, text });
}
