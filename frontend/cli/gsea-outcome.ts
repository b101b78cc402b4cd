// What `eigenpath gsea` prints and writes, for one comparison or for several.
import type { Listed } from '../analysis/gsea/comparisons.ts';
import type { Gsea } from '../analysis/gsea/gsea.ts';
import {
  clusteredScore,
  profileComparisons,
  profileOutputsOf,
  type EnrichmentProfiles,
} from '../analysis/gsea/profiles.ts';
import { gseaOutputsOf } from '../analysis/gsea/tables.ts';
import { describeRun, describeVerdict, formatAdjusted } from '../analysis/gsea/wording.ts';
import { clusterProfiles } from '../analysis/tree/both.ts';
import { describeClustering } from '../analysis/tree/methods.ts';
import { TREE_FILES } from '../analysis/tree/tables.ts';
import { ALPHA } from '../analysis/wording.ts';
import { counted, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Work } from '../work.ts';
import { cautionLines, type Outcome } from './job.ts';

const OPTIONAL_FILES = ['ranking.rnk', 'es.tsv', 'nes.tsv', ...TREE_FILES];
const MOST_PRINTED = 10;

function report(own: Gsea, earlier: readonly Note[]): Outcome {
  const result = { ...own, notes: [...earlier, ...own.notes] };
  const hits = result.findings.filter(({ q }) => q < ALPHA).slice(0, MOST_PRINTED);
  return {
    outputs: gseaOutputsOf(result),
    summary: [
      describeRun(result),
      ...cautionLines(result.notes),
      `${result.title}: ${describeVerdict(result)}`,
      ...hits.map(({ name, change, q }) => `  ${name}: ${change}, q ${formatAdjusted(q, result)}`),
    ],
  };
}

async function cluster(
  work: Work,
  profiles: EnrichmentProfiles,
  { gsea, tree, seed }: Settings,
): Promise<Outcome> {
  const { columns, sets } = profiles;
  const matrix = {
    values: profiles[clusteredScore(gsea)],
    pathways: sets.map(({ name }) => name),
    samples: columns.map(({ name }) => name),
    noun: 'comparison',
  };
  const { trees, notes, outputs } = await clusterProfiles(work, matrix, tree.signatures, {
    tree,
    seed,
  });
  const methods = describeClustering(tree, seed, trees, matrix.noun);
  return {
    outputs: { ...profileOutputsOf(profiles, gsea, { methods, notes }), ...outputs },
    summary: [
      ...cautionLines([...profiles.notes, ...notes]),
      ...columns.map(({ name, verdict }) => `${name}: ${verdict}`),
      `${counted(columns.length, 'comparison')} share ${counted(sets.length, 'set')}.`,
    ],
  };
}

export async function runComparisons(
  work: Work,
  listed: Listed,
  settings: Settings,
): Promise<Outcome> {
  const [only, second] = listed.comparisons;
  const outcome =
    only && !second
      ? report(await only.run(work), listed.notes)
      : await cluster(work, await profileComparisons(work, listed), settings);
  return { ...outcome, stale: OPTIONAL_FILES };
}
