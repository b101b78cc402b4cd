import { compareMethods, isHit } from '../../analysis/compare/compare.ts';
import {
  CHOOSE_FIRST,
  describeAgreement,
  describeComparison,
} from '../../analysis/compare/tables.ts';
import { whole } from '../../messages.ts';
import { standalone } from '../../figures/standalone.ts';
import type { Work } from '../../work.ts';
import type { Section } from '../share/ReportPage.tsx';
import { analyser, sources } from '../state/analysis.ts';
import { getState } from '../state/store.ts';
import { LEGEND, rankPlot } from './rank-plot.ts';
import { useCompare } from './store.ts';

const ROWS = 15;

export async function reportComparison(work: Work): Promise<Section | null> {
  const { settings, study } = getState();
  if (!study?.plan || settings.methods.length < 2) return null;
  const inputs = { analyser, sources: sources(), settings };
  const comparison = await compareMethods(work, inputs, useCompare.getState().memory);
  const names = comparison.methods.map(({ name }) => name);
  const rows = comparison.sets
    .slice(0, ROWS)
    .map(({ title, verdicts }) => [
      title,
      ...verdicts.map((one) =>
        one ? `${whole(one.rank)}${isHit(one) ? ` (${one.direction})` : ''}` : '–',
      ),
    ]);
  return {
    title: 'Methods compared',
    paragraphs: [describeAgreement(comparison), CHOOSE_FIRST],
    tables: [
      {
        caption:
          'Each method’s rank of the pathways most often found, with the direction if significant',
        rows: [['Pathway', ...names], ...rows],
      },
    ],
    figures: [
      {
        name: `Ranks by ${names.slice(0, 2).join(' and ')}`,
        svg: () => standalone(rankPlot(comparison, [0, 1]), 720, LEGEND),
      },
    ],
    notes: comparison.methodNotes.filter(({ important }) => important),
    methods: describeComparison(comparison),
  };
}
