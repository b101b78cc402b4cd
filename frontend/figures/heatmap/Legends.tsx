import { memo } from 'react';
import { flowLegends, legendsOf } from './legends.ts';
import type { Figure } from './scene.ts';
import { svgOf } from './svg-marks.ts';

const MOST_LEVELS = 20;

interface Props {
  figure: Figure;
  anyMissing: boolean;
  room: number;
}

export const Legends = memo(function Legends({ figure, anyMissing, room }: Props) {
  const legends = legendsOf(figure, anyMissing, MOST_LEVELS);
  const { marks, width, height } = flowLegends(legends, room, figure.theme);
  // The markup is the export's own, in which all text is escaped.
  const markup = { __html: marks.map(svgOf).join('') };
  return (
    <svg
      className="heatmap-legends"
      width={width}
      height={height}
      role="group"
      aria-label="Legend"
      dangerouslySetInnerHTML={markup}
    />
  );
});
