// A heatmap of pathways by samples that clusters itself, as the settings say.
import { useMemo, useState } from 'react';
import { includes, itemsOf, type Profiles, type Side } from '../../analysis/tree/build.ts';
import { kinship } from '../../analysis/tree/groups.ts';
import { treeOutputs } from '../../analysis/tree/tables.ts';
import { percentOf, type Tree } from '../../analysis/tree/tree.ts';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import type { Axis, HeatmapModel } from '../../figures/heatmap/model.ts';
import { quoted } from '../../messages.ts';
import type { Rows } from '../../study/rows.ts';
import { Download } from '../common/Download.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { useStore } from '../state/store.ts';
import { Shared } from './Shared.tsx';
import { ClusterSwitches, LeafOrderSwitch, TreeOptions, type Kind } from './TreeControls.tsx';
import { TreeStatus } from './TreeStatus.tsx';
import { useTree } from './useTree.ts';
import './tree.css';

/** Memoise `values`, `pathways` and both axes' labels: a new array is clustered anew. */
export interface ClusteredHeatmapProps extends HeatmapModel {
  values: Rows;
  kind: Kind;
  /** The rows' identifiers, for ties and downloads. Their labels by default. */
  pathways?: readonly string[] | undefined;
}

/** Tells whether the clusters follow the treatment, or merely the laboratory. */
function describeFit(tree: Tree, { noun, tracks = [] }: Axis): string {
  const parts = tracks.flatMap((track) => {
    const fit = !track.hidden && 'labels' in track && kinship(tree, track.labels);
    if (!fit) return [];
    return `${quoted(track.name)} ${percentOf(fit.share)}% of the time (${percentOf(fit.chance)}% by chance)`;
  });
  return parts.length > 0
    ? `A ${noun}’s nearest relatives in the tree have the same ${parts.join(', ')}.`
    : '';
}

function useItems(profiles: Profiles, side: Side | false) {
  return useMemo(() => (side ? itemsOf(profiles, side) : null), [profiles, side]);
}

/** The axis's selection or, if it has none, one that lasts as long as its labels. */
function useSelected({ labels, selected, onSelect }: Axis) {
  const [own, setOwn] = useState({ labels, items: new Set<number>() });
  return {
    selected: selected ?? (own.labels === labels ? own.items : undefined),
    onSelect: (items: number[]) => {
      setOwn({ labels, items: new Set(items) });
      onSelect?.(items);
    },
  };
}

export function ClusteredHeatmap({ kind, pathways: given, ...model }: ClusteredHeatmapProps) {
  const { values, rows, columns } = model;
  const settings = useStore((state) => state.settings);
  const axes = settings.tree[kind];
  const [labels, { labels: sampleNames, noun }] = [given ?? rows.labels, columns];
  const profiles = useMemo(
    () => ({ values, pathways: labels, samples: sampleNames, noun }),
    [values, labels, sampleNames, noun],
  );
  const sampleItems = useItems(profiles, includes(axes, 'samples') && 'samples');
  const pathwayItems = useItems(profiles, includes(axes, 'pathways') && 'pathways');
  const samples = useTree(sampleItems, 'samples', settings);
  const pathways = useTree(pathwayItems, 'pathways', settings, samples.job.progress !== null);
  const { selected, onSelect } = useSelected(columns);

  const trees = {
    samples: samples.current ? samples.tree : null,
    pathways: pathways.current ? pathways.tree : null,
  };
  const outputs = treeOutputs(trees, profiles);
  const fit = samples.tree && describeFit(samples.tree, columns);
  return (
    <div className="clustered">
      <div className="spread">
        <div className="tree-controls">
          <ClusterSwitches kind={kind} noun={noun} />
          {axes !== 'none' && <LeafOrderSwitch />}
        </div>
        {Object.keys(outputs).length > 0 && <Download label="Download trees" outputs={outputs} />}
      </div>
      {axes !== 'none' && (
        <>
          <TreeOptions />
          <TreeStatus states={{ samples, pathways }} settings={settings.tree} />
        </>
      )}
      <Heatmap
        {...model}
        rows={{ ...rows, tree: pathways.tree }}
        columns={{ ...columns, tree: samples.tree, selected, onSelect }}
      />
      {fit && <p className="small">{fit}</p>}
      <NoteList notes={[...(samples.tree?.notes ?? []), ...(pathways.tree?.notes ?? [])]} />
      {selected && selected.size > 1 && (
        <Shared
          {...{ values, rows, columns }}
          centre={kind === 'activity'}
          tree={trees.samples}
          samples={selected}
          onClose={() => onSelect([])}
        />
      )}
    </div>
  );
}
