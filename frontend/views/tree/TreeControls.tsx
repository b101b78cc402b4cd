import { includes, SIDES, type Side } from '../../analysis/tree/build.ts';
import { MOST_REPLICATES, type Axes, type TreeSettings } from '../../settings/tree.ts';
import { Check, Select, WholeNumber } from '../common/controls.tsx';
import { configure } from '../state/analysis.ts';
import { getState, useStore } from '../state/store.ts';

/** The setting that says what is clustered. */
export type Kind = 'activity' | 'signatures';

export function configureTree(patch: Partial<TreeSettings>): void {
  configure({ tree: { ...getState().settings.tree, ...patch } });
}

function switched(axes: Axes, side: Side, on: boolean): Axes {
  const kept = SIDES.filter((each) => (each === side ? on : includes(axes, each)));
  return kept.length === 2 ? 'both' : (kept[0] ?? 'none');
}

const DISTANCES = [
  ['euclidean', 'Straight line (Euclidean)'],
  ['pearson', 'Correlation (Pearson)'],
  ['manhattan', 'Summed differences (Manhattan)'],
  ['jaccard', 'Shared signs (Jaccard)'],
] as const;

const LINKAGES = [
  ['average', 'Average (UPGMA)'],
  ['complete', 'Farthest (complete)'],
  ['single', 'Nearest (single)'],
  ['ward', 'Most compact (Ward)'],
] as const;

const SUPPORTS = [
  ['bootstrap', 'Bootstrap'],
  ['jackknife', 'Jackknife'],
  ['au', 'Multiscale (AU)'],
  ['none', 'None'],
] as const;

export function ClusterSwitches({ kind, noun }: { kind: Kind; noun: string }) {
  const axes = useStore((state) => state.settings.tree[kind]);
  return SIDES.map((side) => (
    <Check
      key={side}
      checked={includes(axes, side)}
      onChange={(on) => configureTree({ [kind]: switched(axes, side, on) })}
    >
      Cluster {side === 'samples' ? `${noun}s` : side}
    </Check>
  ));
}

export function TreeOptions() {
  const settings = useStore((state) => state.settings.tree);
  return (
    <div className="tree-controls" role="group" aria-label="How to cluster">
      <Select
        label="Distance"
        value={settings.distance}
        options={DISTANCES}
        onChange={(distance) => configureTree({ distance })}
      />
      <Select
        label="Linkage"
        value={settings.linkage}
        options={LINKAGES}
        onChange={(linkage) => configureTree({ linkage })}
      />
      <Select
        label="Support"
        value={settings.support}
        options={SUPPORTS}
        onChange={(support) => configureTree({ support })}
      />
      {settings.support !== 'none' && (
        <WholeNumber
          label="Replicates"
          value={settings.replicates}
          min={1}
          max={MOST_REPLICATES}
          onChange={(replicates) => replicates && configureTree({ replicates })}
        />
      )}
    </div>
  );
}

export function LeafOrderSwitch() {
  const leafOrder = useStore((state) => state.settings.tree.leafOrder);
  return (
    <Check
      checked={leafOrder === 'optimal'}
      onChange={(on) => configureTree({ leafOrder: on ? 'optimal' : 'merge' })}
    >
      Similar ones side by side (optimal leaf order)
    </Check>
  );
}
