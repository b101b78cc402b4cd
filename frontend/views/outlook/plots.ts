import type { PlotOptions } from '@observablehq/plot';
import type { Result } from '../../analysis/analyser.ts';
import { titleOf } from '../../analysis/outlook/metapathways.ts';
import { barPlot, longest } from '../../figures/bar-plot.ts';
import { componentPlot, type QualityData } from '../../figures/quality-plots.ts';
import { percent } from '../results/columns.tsx';
import type { Shown } from './found.ts';

const LOADINGS_SHOWN = 12;

export function mapPlot(across: Shown, up: Shown, data: Omit<QualityData, 'quality'>): PlotOptions {
  const quality = {
    components: [across.scores, up.scores],
    shares: Float64Array.of(across.share, up.share),
    percentiles: [],
    genes: 0,
  };
  const plot = componentPlot({ ...data, quality }, 0);
  const label = ({ name, share }: Shown) => `${name} (${percent(share)} of variance)`;
  return { ...plot, x: { ...plot.x, label: label(across) }, y: { ...plot.y, label: label(up) } };
}

export function loadingPlot(result: Result, { name, correlations }: Shown): PlotOptions {
  const bars = Array.from(correlations, (value, set) => ({ label: titleOf(result, set), value }));
  return barPlot(longest(bars, LOADINGS_SHOWN), `Correlation with ${name.toLowerCase()}`, 290);
}
