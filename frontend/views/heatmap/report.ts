import { profilesOf } from '../../analysis/tree/activity.ts';
import { clusterProfiles } from '../../analysis/tree/both.ts';
import { describeClustering } from '../../analysis/tree/methods.ts';
import { heatmapSvg } from '../../figures/heatmap/svg.ts';
import type { Work } from '../../work.ts';
import { entriesOf } from '../results/entries.ts';
import type { Section } from '../share/ReportPage.tsx';
import { getState } from '../state/store.ts';
import { activityModel } from './model.ts';

export async function report(work: Work): Promise<Section | null> {
  const { result, settings } = getState();
  const axes = settings.tree.activity;
  if (!result || axes === 'none') return null;
  const { trees, notes } = await clusterProfiles(work, profilesOf(result), axes, settings);
  const model = activityModel(result, entriesOf(result));
  const svg = () =>
    heatmapSvg({
      ...model,
      rows: { ...model.rows, tree: trees.pathways },
      columns: { ...model.columns, tree: trees.samples },
    });
  return {
    title: 'Clusters by pathway activity',
    notes,
    figures: [{ name: 'Pathway activity, clustered', svg }],
    methods: `Each pathway’s scores were centred and scaled. ${describeClustering(settings.tree, settings.seed, trees)}`,
  };
}
