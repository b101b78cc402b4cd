import { plot, type PlotOptions } from '@observablehq/plot';
import { useEffect, useRef } from 'react';

export interface LegendItem {
  label: string;
  colour: string;
}

/** Draws a plot at the width of its place, and again when that changes. */
export function Figure({
  options,
}: {
  name?: string;
  options: PlotOptions;
  legend?: LegendItem[];
}) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = place.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const style = {
        fontFamily: 'inherit',
        fontSize: '12px',
        overflow: 'visible',
        display: 'block',
      };
      if (element.clientWidth > 0)
        element.replaceChildren(plot({ ...options, width: element.clientWidth, style }));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [options]);
  return <div ref={place} style={{ height: options.height, minWidth: 0 }} />;
}
