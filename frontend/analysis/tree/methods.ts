import { counted } from '../../messages.ts';
import type { TreeSettings } from '../../settings/tree.ts';
import { SIDES } from './build.ts';
import type { Trees } from './tables.ts';

const DISTANCES = {
  euclidean: 'Euclidean distance',
  pearson: 'one minus Pearson’s correlation',
  manhattan: 'Manhattan distance',
  jaccard: 'one minus the signed Jaccard similarity',
};

const LINKAGES = {
  average: 'average linkage (UPGMA)',
  complete: 'complete linkage',
  single: 'single linkage',
  ward: 'Ward’s linkage (ward.D2)',
};

function describeSupport({ support, replicates }: TreeSettings, resampled: string): string {
  if (support === 'jackknife')
    return `the share of ${counted(replicates, 'jackknife replicate')}, each leaving out one of the ${resampled} at random, that recovered it (Saeed et al. 2003)`;
  const drawn = `${counted(replicates, 'bootstrap replicate')} of the ${resampled}`;
  return support === 'au'
    ? `its approximately unbiased (AU) value, from ${drawn} at each of up to ten sample sizes (Suzuki and Shimodaira 2006)`
    : `the share of ${drawn} that recovered it (Saeed et al. 2003)`;
}

/** The methods paragraph. Without `trees`, it takes both to be resampled as the settings say. */
export function describeClustering(
  settings: TreeSettings,
  seed: number,
  trees?: Trees,
  noun = 'sample',
): string {
  const words = { samples: `${noun}s`, pathways: 'pathways' };
  const sides = SIDES.filter((side) => !trees || trees[side]);
  if (sides.length === 0) return '';
  const supported = sides.filter((side) =>
    trees
      ? trees[side]?.nodes.some(({ support }) => support !== null)
      : settings.support !== 'none',
  );
  const outside = sides.some((side) => trees?.[side]?.outside.length);
  return [
    `The ${sides.map((side) => words[side]).join(' and the ')} were clustered hierarchically by ${DISTANCES[settings.distance]}, over the values that each pair had in common, with ${LINKAGES[settings.linkage]}.`,
    'Merges at equal heights were taken as one node.',
    outside && 'Profiles with no value other than zero were left outside the tree.',
    settings.leafOrder === 'optimal' && 'Leaves were ordered optimally (Bar-Joseph et al. 2001).',
    ...supported.map(
      (side) =>
        `The support of a cluster of ${words[side]} is ${describeSupport(settings, words[side === 'samples' ? 'pathways' : 'samples'])}.`,
    ),
    supported.length > 0 && `Each replicate broke ties at random (seed ${seed}).`,
  ]
    .filter(Boolean)
    .join(' ');
}
