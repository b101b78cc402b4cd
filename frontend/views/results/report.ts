// The activity result's part of the report.
import type { Result } from '../../analysis/analyser.ts';
import type { Answer } from '../../analysis/findings.ts';
import { listGenes } from '../../analysis/pathway.ts';
import { describeScoring } from '../../analysis/score/wording.ts';
import { describeTestMethods } from '../../analysis/test-methods.ts';
import {
  ALPHA,
  formatEffect,
  formatInterval,
  formatP,
  STATISTICS,
} from '../../analysis/wording.ts';
import { countOf } from '../../collections.ts';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import { heatmapSvg } from '../../figures/heatmap/svg.ts';
import { standalone } from '../../figures/standalone.ts';
import { volcano } from '../../figures/volcano.ts';
import { counted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { activityModel } from '../heatmap/model.ts';
import type { Section } from '../share/ReportPage.tsx';
import { getState } from '../state/store.ts';
import { entriesOf, type Entry } from './entries.ts';
import { geneModel, heaviestOf } from './gene-model.ts';
import { verdict } from './Summary.tsx';

const ROWS = { least: 10, most: 100, drawn: 40 };

function describeData({ study: { samples, genes, scaling, pathways }, settings }: Result): string {
  const { minSize, maxSize } = settings;
  const collections = getState().loaded.flatMap(({ source }) =>
    source.sets ? source.file.name : [],
  );
  const counts = scaling.recipe.transform === 'log-cpm' ? ' (Robinson and Oshlack 2010)' : '';
  return `Expression was analysed with Eigenpath in ${counted(samples.names.length, 'sample')}. The ${scaling.found} were ${scaling.done}${counts}, leaving ${counted(genes.names.length, 'gene')}. From ${new Intl.ListFormat('en-GB').format(collections)}, ${counted(pathways.sets.length, 'set')} had ${maxSize ? `${minSize} to ${maxSize}` : `at least ${minSize}`} measured genes.`;
}

function tableOf({ plan }: Answer, entries: Entry[]) {
  const hits = countOf(entries, ({ finding }) => finding && finding.pFwer < ALPHA);
  const shown = entries.slice(0, Math.min(ROWS.most, Math.max(ROWS.least, hits)));
  const head = [
    'Pathway',
    'Change',
    `${STATISTICS[plan.design.statistic].effect} (95% interval)`,
    'Adjusted p',
    'q',
    'Genes',
  ];
  const rows = shown.flatMap(({ title, change, finding, members, listed }) =>
    finding
      ? [
          [
            title,
            change,
            `${formatEffect(finding.effect)} (${formatInterval(finding.effectLow, finding.effectHigh)})`,
            formatP(finding.pFwer),
            formatP(finding.q),
            `${members.length}/${listed}`,
          ],
        ]
      : [],
  );
  return {
    caption: `The strongest ${shown.length} of ${counted(entries.length, 'pathway')}`,
    rows: [head, ...rows],
  };
}

export function reportResults(work: Work): Section | null {
  const { result, stale, selected } = getState();
  if (!result) return null;
  const { answer, study, settings } = result;
  const entries = entriesOf(result);
  const model = activityModel(result, entries);
  const order = entries.slice(0, ROWS.drawn).map(({ set }) => set);
  const figures: Section['figures'] = [
    {
      name: `Activity of the first ${counted(order.length, 'pathway')}`,
      svg: () => heatmapSvg({ ...model, rows: { ...model.rows, order } }),
    },
  ];
  if (answer) {
    const { options, legend } = volcano(answer, entries);
    figures.unshift({
      name: 'Every pathway’s effect and raw p',
      svg: () => standalone({ ...options, height: 360 }, 620, legend),
    });
  }
  const chosen = entries.find(({ set }) => set === selected);
  if (chosen) {
    const { pool, assets } = work;
    const genes = async () => heaviestOf(await listGenes({ pool, assets }, result, selected));
    figures.push({
      name: `${chosen.title}: the genes that follow its score most closely`,
      svg: async () =>
        heatmapSvg(
          geneModel(await genes(), sampleAxis(study.samples, study.plan), settings.method),
        ),
    });
  }
  return {
    title: 'Pathway activity',
    paragraphs: [
      ...(stale
        ? [
            'The data or settings have changed since this analysis, which is reported as it was run.',
          ]
        : []),
      verdict(result),
    ],
    tables: answer ? [tableOf(answer, entries)] : [],
    figures,
    notes: result.notes.filter(({ important }) => important),
    methods: [describeData(result), describeScoring(result), answer && describeTestMethods(answer)]
      .filter(Boolean)
      .join(' '),
  };
}
