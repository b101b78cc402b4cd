import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';
import { at } from '../../collections.ts';

interface Props<T> {
  label: string;
  items: readonly T[];
  /** The most that are in view at once. */
  rows: number;
  render: (item: T) => ReactNode;
}

const ROW_HEIGHT = 28;

/** A scrolling list that draws only the items in view. */
export function LongList<T>({ label, items, rows, render }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  return (
    <div
      className="long-list"
      ref={scroller}
      style={{ maxHeight: rows * ROW_HEIGHT }}
      tabIndex={0}
      role="group"
      aria-label={label}
    >
      <ul style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => (
          <li key={index} style={{ top: start, height: ROW_HEIGHT }}>
            {render(at(items, index))}
          </li>
        ))}
      </ul>
    </div>
  );
}
