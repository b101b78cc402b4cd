import { plot, type PlotOptions } from '@observablehq/plot';
import { useEffect, useRef } from 'react';
import { FigureMenu } from '../views/export/FigureMenu.tsx';
import { standalone, type LegendItem, type Wording } from './standalone.ts';

export type { LegendItem };

interface Props extends Wording {
  name?: string;
  options: PlotOptions;
  /** For the exported figure, which cannot lean on a legend beside it. */
  legend?: readonly LegendItem[] | undefined;
}

/** Draws a plot at the width of its place, and again when that changes. */
export function Figure({ name = 'Figure', options, legend, ...wording }: Props) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = place.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      const style = {
        fontFamily: 'inherit',
        fontSize: '12px',
        overflow: 'visible',
        display: 'block',
      };
      const drawn = plot({ ...options, width: element.clientWidth, style });
      // Plot labels its groups, which is not allowed without a role. The figure speaks as a whole.
      drawn.setAttribute('aria-hidden', 'true');
      element.replaceChildren(drawn);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [options]);
  return (
    <div className="figure">
      <div ref={place} role="img" aria-label={name} style={{ height: options.height }} />
      <FigureMenu
        name={name}
        svg={() => standalone(options, place.current?.clientWidth ?? 640, legend, wording)}
      />
    </div>
  );
}
