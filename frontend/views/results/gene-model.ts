// A pathway's genes as a heatmap, for the screen and the report alike.
import type { PathwayGene } from '../../analysis/pathway.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import type { Axis, HeatmapModel } from '../../figures/heatmap/model.ts';
import type { Method } from '../../settings/score.ts';

export const IN_VIEW = 22;

/** What a gene's `weight` is. */
export function measureOf(method: Method): string {
  return method === 'plage' ? 'Weight' : 'Correlation';
}

/** Of either sign: the top of the whole list would hide one side. */
export function heaviestOf(genes: PathwayGene[]): PathwayGene[] {
  const heaviest = genes
    .toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, IN_VIEW);
  return genes.filter((gene) => heaviest.includes(gene));
}

export function geneModel(genes: PathwayGene[], columns: Axis, method: Method): HeatmapModel {
  const title = measureOf(method);
  const weight = (row: number) => at(genes, row).weight;
  return {
    name: 'Gene expression',
    values: genes.map(({ values }) => values),
    unit: 'Standardised expression',
    scale: { kind: 'diverging', limit: 2.5 },
    height: 15 * IN_VIEW,
    rows: {
      noun: 'gene',
      labels: genes.map(({ name }) => name),
      orderName: `Highest ${title.toLowerCase()} first`,
      startLegible: true,
      side: { title, text: (row) => formatSigned(weight(row), 3), value: weight, bars: true },
    },
    columns,
  };
}
