import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { formatSigned } from '../analysis/wording.ts';
import { at } from '../collections.ts';
import type { Rows } from '../study/rows.ts';
import type { Band } from './bands.ts';
import { Legend } from './Legend.tsx';
import { DIVERGING_GRADIENT, DIVERGING_PIXELS } from './palette.ts';
import './heatmap.css';

interface Props {
  name: string;
  rows: readonly { label: string; values: Float64Array }[];
  bands: readonly Band[];
  samples: readonly string[];
  /** The value at each end of the colour scale. */
  limit: number;
  unit: string;
  rowHeight: number;
  labelWidth: string;
  side: { title: string; width: string; render: (row: number) => ReactNode };
  selected?: number;
  onSelect?: (row: number) => void;
}

interface CellsProps {
  rows: Rows;
  columns: readonly number[];
  limit: number;
  onPoint: (event: PointerEvent, row: number, sample: number) => void;
}

/** One pixel a value, for the rows in view only; the browser scales it to fit. */
function Cells({ rows, columns, limit, onPoint }: CellsProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (rows.length === 0) return;
    const image = new ImageData(columns.length, rows.length);
    const pixels = new Uint32Array(image.data.buffer);
    let pixel = 0;
    for (const row of rows) {
      for (const column of columns) {
        const shade = Math.round(127.5 * (1 + (row[column] ?? 0) / limit));
        pixels[pixel++] = DIVERGING_PIXELS[Math.max(0, Math.min(255, shade))] ?? 0;
      }
    }
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [rows, columns, limit]);

  const point = (event: PointerEvent) => {
    const box = event.currentTarget.getBoundingClientRect();
    const cell = (share: number, count: number) =>
      Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    const column = cell((event.clientX - box.left) / box.width, columns.length);
    onPoint(event, cell((event.clientY - box.top) / box.height, rows.length), at(columns, column));
  };
  return (
    <canvas
      ref={canvas}
      width={columns.length}
      height={rows.length}
      style={{ flexGrow: columns.length }}
      onPointerMove={point}
      onPointerDown={point}
    />
  );
}

export function Heatmap({
  name,
  rows,
  bands,
  samples,
  limit,
  unit,
  rowHeight,
  labelWidth,
  side,
  selected,
  onSelect,
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [tip, setTip] = useState<{ x: number; y: number; row: number; sample: number } | null>(
    null,
  );
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  const items = virtual.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const visible = items.map(({ index }) => at(rows, index).values);
  const grid = { gridTemplateColumns: `${labelWidth} minmax(0, 1fr) ${side.width}` };
  const crowded = bands.length > 6;
  const pointed = tip && rows[tip.row];

  return (
    <figure className="heatmap" aria-label={name}>
      <div className="heatmap-head" style={grid}>
        <span />
        <div className="heatmap-bands">
          {bands.map(({ label, colour, samples: members }) => (
            <span
              key={label}
              title={`${label} (${members.length})`}
              style={{ flexGrow: members.length, borderColor: colour }}
            >
              {crowded ? '' : label}
            </span>
          ))}
        </div>
        <span className="heatmap-side-title">{side.title}</span>
      </div>

      <div
        className="heatmap-scroller"
        ref={scroller}
        tabIndex={0}
        role="group"
        aria-label={`Rows of ${name}`}
      >
        <div style={{ height: virtual.getTotalSize() }}>
          <div
            className="heatmap-rows"
            style={{ ...grid, top: first * rowHeight, lineHeight: `${rowHeight}px` }}
          >
            <div className="heatmap-labels">
              {items.map(({ index }) => {
                const { label } = at(rows, index);
                return onSelect ? (
                  <button
                    key={index}
                    title={label}
                    aria-pressed={index === selected}
                    onClick={() => onSelect(index)}
                  >
                    {label}
                  </button>
                ) : (
                  <span key={index} title={label}>
                    {label}
                  </span>
                );
              })}
            </div>
            <div
              className="heatmap-cells"
              style={{ height: items.length * rowHeight }}
              onPointerLeave={() => setTip(null)}
              onClick={() => tip && onSelect?.(tip.row)}
            >
              {bands.map((band) => (
                <Cells
                  key={band.label}
                  rows={visible}
                  columns={band.samples}
                  limit={limit}
                  onPoint={({ clientX: x, clientY: y }, row, sample) =>
                    setTip({ x, y, row: first + row, sample })
                  }
                />
              ))}
            </div>
            <div>
              {items.map(({ index }) => (
                <div key={index} className="heatmap-side" style={{ height: rowHeight }}>
                  {side.render(index)}
                </div>
              ))}
            </div>
          </div>
        </div>
      </div>

      <figcaption>
        {unit}
        <span>{formatSigned(-limit, limit < 1 ? 2 : 1)}</span>
        <span className="heatmap-scale" style={{ background: DIVERGING_GRADIENT }} />
        <span>{formatSigned(limit, limit < 1 ? 2 : 1)}</span>
      </figcaption>
      {crowded && <Legend bands={bands} />}
      {pointed && (
        <div className="heatmap-tip" style={{ left: tip.x, top: tip.y }}>
          <b>{pointed.label}</b>
          {samples[tip.sample]}
          {crowded &&
            ` (${bands.find((band) => band.samples.includes(tip.sample))?.label ?? ''})`}:{' '}
          {formatSigned(pointed.values[tip.sample] ?? NaN, 3)}
        </div>
      )}
    </figure>
  );
}
