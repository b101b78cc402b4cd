// The tab's section of the report.
import { clusteredScore, profileMethods } from '../../analysis/gsea/profiles.ts';
import { describeVerdict, formatAdjusted, gseaMethods } from '../../analysis/gsea/wording.ts';
import { clusterProfiles } from '../../analysis/tree/both.ts';
import { describeClustering } from '../../analysis/tree/methods.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { heatmapSvg } from '../../figures/heatmap/svg.ts';
import { standalone } from '../../figures/standalone.ts';
import { InputError } from '../../messages.ts';
import type { Work } from '../../work.ts';
import type { Section } from '../share/ReportPage.tsx';
import { getState } from '../state/store.ts';
import { profileHeatmap } from './profile-heatmap.ts';
import { runningSumPlot } from './running-sum.ts';
import { runAll, runOne } from './runs.ts';
import { shownList, useGsea } from './store.ts';

const [ROWS, PLOTS] = [15, 2];

async function reportOne(work: Work): Promise<Section | null> {
  const asked = Boolean(getState().study?.plan);
  const list = shownList(useGsea.getState(), asked);
  if (!list && !asked) return null;
  const result = await runOne(work, getState(), list);
  const score = result.settings.form === '2005' ? 'nes' : 'es';
  const rows = result.findings
    .slice(0, ROWS)
    .map((each) => [
      each.title,
      each.change,
      Number.isNaN(each[score]) ? 'none' : formatSigned(each[score]),
      ...[each.q, each.pFwer, each.p].map((value) => formatAdjusted(value, result)),
    ]);
  const header = ['Gene set', 'Change', score.toUpperCase(), 'FDR q', 'FWER p', 'Raw p'];
  return {
    title: `GSEA: ${result.title}`,
    paragraphs: [describeVerdict(result)],
    tables: [{ caption: 'The most enriched gene sets', rows: [header, ...rows] }],
    figures: result.findings.slice(0, PLOTS).map((finding) => ({
      name: `Running sum of ${finding.title}`,
      svg: () => standalone(runningSumPlot(result, finding), 720),
    })),
    notes: result.notes.filter(({ important }) => important),
    methods: gseaMethods(result),
  };
}

async function reportAll(work: Work): Promise<Section | null> {
  const profiles = await runAll(work, getState(), useGsea.getState().lists);
  if (!profiles) return null;
  const { gsea, tree, seed } = getState().settings;
  const { rows, columns, ...model } = profileHeatmap(profiles, clusteredScore(gsea));
  const pathways = profiles.sets.map(({ name }) => name);
  const matrix = { values: model.values, pathways, samples: columns.labels, noun: columns.noun };
  const { trees, notes } = await clusterProfiles(work, matrix, tree.signatures, { tree, seed });
  const svg = () =>
    heatmapSvg({
      ...model,
      rows: { ...rows, tree: trees.pathways },
      columns: { ...columns, tree: trees.samples },
    });
  return {
    title: 'Comparisons by their GSEA scores',
    paragraphs: profiles.columns.map(({ name, verdict }) => `${name}: ${verdict}`),
    figures: [{ name: model.name, svg }],
    notes: [...profiles.notes, ...notes].filter(({ important }) => important),
    methods: [
      ...profiles.columns.map(({ methods }) => methods),
      profileMethods(profiles, gsea),
      describeClustering(tree, seed, trees, columns.noun),
    ].join(' '),
  };
}

/** What the tab shows, or why it cannot answer the question as it now stands. */
export function reportGsea(work: Work): Promise<Section | null> {
  return (useGsea.getState().clustering ? reportAll : reportOne)(work).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return { title: 'GSEA', paragraphs: [error.message] };
  });
}
