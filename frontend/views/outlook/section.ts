// The report's part on metapathways.
import type { Result } from '../../analysis/analyser.ts';
import { describeMetapathways, MIXED_KEY } from '../../analysis/outlook/metapathways.ts';
import { at } from '../../collections.ts';
import { bandsFor } from '../../figures/bands.ts';
import { standalone } from '../../figures/standalone.ts';
import type { Section } from '../share/ReportPage.tsx';
import type { Shown } from './found.ts';
import { loadingPlot, mapPlot } from './plots.ts';

export function sectionOn(result: Result, all: Shown[]): Section {
  const { study } = result;
  const shown = all.slice(0, 2);
  const bands = bandsFor(study.samples, study.plan);
  const map = mapPlot(at(shown, 0), at(shown, shown.length - 1), {
    samples: study.samples.names,
    bands,
    shades: null,
    marked: new Set(),
    onPick: () => undefined,
  });
  return {
    title: 'Metapathways',
    paragraphs: [MIXED_KEY],
    figures: [
      { name: 'Map of the samples by metapathways', svg: () => standalone(map, 720, bands) },
      ...shown.map((each) => ({
        name: `Loadings of ${each.name.toLowerCase()}`,
        svg: () => standalone(loadingPlot(result, each), 720),
      })),
    ],
    methods: describeMetapathways(all),
  };
}
