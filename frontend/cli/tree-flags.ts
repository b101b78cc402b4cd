// Clustering, for any command that has pathways by samples.
import { Option, type Command } from 'commander';
import { clusterProfiles, type Clustered } from '../analysis/tree/both.ts';
import { itemsOf, SIDES, supportPlan, type Profiles } from '../analysis/tree/build.ts';
import { nounOf } from '../analysis/tree/grow.ts';
import { counted } from '../messages.ts';
import { DEFAULT_SETTINGS } from '../settings.ts';
import {
  AXES,
  DISTANCES,
  LEAF_ORDERS,
  LINKAGES,
  MOST_REPLICATES,
  SUPPORTS,
  WHEN,
  type Axes,
  type TreeSettings,
} from '../settings/tree.ts';
import type { Work } from '../work.ts';
import { addGroup, wholeNumber } from './options.ts';

export { TREE_FILES } from '../analysis/tree/tables.ts';

const NAMED = ['distance', 'linkage', 'leafOrder', 'support', 'pathwaySupport'] as const;

type TreeFlags = Partial<Pick<TreeSettings, (typeof NAMED)[number]>> & {
  cluster?: Axes;
  bootstrap?: number;
};

const WELL_SUPPORTED = 0.95;

export function addTreeFlags(command: Command): Command {
  const usual = DEFAULT_SETTINGS.tree;
  const choice = (flags: string, text: string, words: readonly string[]) =>
    new Option(flags, `${text}; the first is the default`).choices(words);
  return addGroup(command, 'Trees (any of these turns clustering on):', [
    new Option('--cluster [what]', 'what to cluster').choices(AXES).preset('both'),
    new Option(
      '--bootstrap <n>',
      `replicates for support; 0 for none (default: ${usual.replicates})`,
    ).argParser(wholeNumber(0, MOST_REPLICATES)),
    choice('--distance <name>', 'how unlike two profiles are', DISTANCES),
    choice('--linkage <name>', 'how far apart two clusters are', LINKAGES),
    choice('--leaf-order <order>', 'similar leaves side by side, or as merged', LEAF_ORDERS),
    choice('--support <kind>', 'how to resample', SUPPORTS),
    choice('--pathway-support <when>', 'auto leaves it out if it would take long', WHEN),
  ]);
}

/** The axes are `none` unless a flag asks for a tree. */
export function treeSettingsFrom(flags: TreeFlags): { axes: Axes; tree: TreeSettings } {
  const { cluster, bootstrap } = flags;
  const given = NAMED.filter((name) => flags[name] !== undefined);
  const axes = cluster ?? (given.length > 0 || bootstrap !== undefined ? 'both' : 'none');
  const tree: TreeSettings = {
    ...DEFAULT_SETTINGS.tree,
    ...Object.fromEntries(given.map((name) => [name, flags[name]])),
    ...(bootstrap === 0 ? { support: 'none' } : bootstrap && { replicates: bootstrap }),
    sampleSupport: 'always',
    activity: axes,
    signatures: axes,
  };
  return { axes, tree };
}

/** Prints each step that comes with an estimate of its time, as it starts. */
function announcing(work: Work): Work {
  return {
    ...work,
    onProgress({ step, share }) {
      if (share === 0 && step.endsWith(')')) console.error(`${step}…`);
    },
  };
}

/** The trees that the command's flags ask for, which may be none. */
export async function clusterByFlags(
  work: Work,
  command: Command,
  profiles: Profiles,
): Promise<Clustered & { summary: string[] }> {
  const flags = command.opts<TreeFlags & { seed: number }>();
  const { axes, tree } = treeSettingsFrom(flags);
  const clustered = await clusterProfiles(announcing(work), profiles, axes, {
    tree,
    seed: flags.seed,
  });
  const summary = SIDES.flatMap((side) => {
    const grown = clustered.trees[side];
    if (!grown) return [];
    const shares = grown.nodes.flatMap(({ support, au }) => au ?? support ?? []);
    const strong = shares.filter((share) => share >= WELL_SUPPORTED).length;
    const judged = `; ${strong} of ${counted(shares.length, 'cluster')} reached ${100 * WELL_SUPPORTED}% support`;
    const leaves = counted(grown.order.length, nounOf(itemsOf(profiles, side)));
    const outside = grown.outside.length > 0 ? ` (${grown.outside.length} empty left out)` : '';
    return [
      `Clustered ${leaves}${outside}${shares.length > 0 ? judged : ''}.`,
      ...grown.notes.filter(({ important }) => important).map(({ text }) => text),
      ...(supportPlan(grown, side, tree) === 'on request'
        ? ['Ask for it with --pathway-support always.']
        : []),
    ];
  });
  return { ...clustered, summary };
}
