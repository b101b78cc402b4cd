import { signReadyStudies } from '../../analysis/signature/make.ts';
import { describeOutcome, describeSignatures } from '../../analysis/signature/wording.ts';
import { clusterProfiles } from '../../analysis/tree/both.ts';
import { describeClustering } from '../../analysis/tree/methods.ts';
import { heatmapSvg } from '../../figures/heatmap/svg.ts';
import { counted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import type { Section } from '../share/ReportPage.tsx';
import { getState } from '../state/store.ts';
import { studyInputs } from '../state/studies.ts';
import { barcodeFigure } from './figure.ts';

const MOST_ROWS = 40;

export async function reportSignatures(work: Work): Promise<Section | null> {
  const { settings } = getState();
  const { signatures, problems } = await signReadyStudies(work, studyInputs());
  if (!signatures) return null;
  const { origins } = signatures;
  const { profiles, model } = await barcodeFigure(work, signatures, settings.signature.values);
  const { trees, notes } = await clusterProfiles(
    work,
    profiles,
    settings.tree.signatures,
    settings,
  );
  const rows = { ...model.rows, tree: trees.pathways };
  const columns = { ...model.columns, tree: trees.samples };
  const drawn = profiles.sets.length > 0;
  const all = counted(origins.length, 'signature');
  return {
    title: 'Pathway signatures',
    paragraphs: Array.from(problems, ([name, { message }]) => `${name} is left out. ${message}`),
    figures: drawn
      ? [{ name: model.name, svg: () => heatmapSvg({ ...model, rows, columns }) }]
      : [],
    tables: [
      {
        caption: origins.length > MOST_ROWS ? `The first ${MOST_ROWS} of ${all}` : all,
        rows: [
          ['Study', 'Signature', 'Outcome'],
          ...origins
            .slice(0, MOST_ROWS)
            .map((origin) => [
              origin.study.ratios.study.name,
              origin.label,
              describeOutcome(origin),
            ]),
        ],
      },
    ],
    notes: [...signatures.notes, ...notes].filter(({ important }) => important),
    methods: `${describeSignatures(signatures)} ${describeClustering(settings.tree, settings.seed, trees, 'signature')}`,
  };
}
