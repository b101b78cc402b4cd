// The report's part on the model, and on the sample that is shown.
import type { Model } from '../../analysis/model/model.ts';
import { placeSamples } from '../../analysis/model/place.ts';
import { cautionsFor, furthestOut, reportOn } from '../../analysis/model/report.ts';
import {
  describeModel,
  describeModelMethods,
  describeSample,
  formatPercentile,
} from '../../analysis/model/wording.ts';
import { at } from '../../collections.ts';
import { percentilePlot } from '../../figures/percentile-plot.ts';
import { standalone } from '../../figures/standalone.ts';
import { InputError } from '../../messages.ts';
import type { Work } from '../../work.ts';
import type { Section } from '../share/ReportPage.tsx';
import { useModel } from './store.ts';

export async function sectionOn(work: Work, model: Model): Promise<Section> {
  const { sources, settings, shown } = useModel.getState();
  const about = `The model has ${describeModel(model)}`;
  const bare = { title: 'Reference model', methods: describeModelMethods(model) };
  if (sources.length === 0) return { ...bare, paragraphs: [about] };
  const placed = await placeSamples(work, model, sources, settings).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  if (placed instanceof InputError) return { ...bare, paragraphs: [about, placed.message] };

  const sample = Math.max(0, placed.samples.indexOf(shown));
  const name = at(placed.samples, sample);
  const rows = furthestOut(await reportOn(work, placed, sample));
  return {
    ...bare,
    title: `${name} against a reference model`,
    paragraphs: [about, describeSample(at(placed.placings, sample))],
    figures: [{ name: `Percentiles of ${name}`, svg: () => standalone(percentilePlot(rows), 720) }],
    tables: [
      {
        caption: 'The pathways furthest out',
        rows: [
          ['Pathway', 'Reading', 'Percentile', 'Genes measured'],
          ...rows.map(({ title, change, percentile, measured, members }) => [
            title,
            change,
            formatPercentile(percentile),
            `${measured} of ${members.length}`,
          ]),
        ],
      },
    ],
    notes: cautionsFor(placed, sample),
  };
}
