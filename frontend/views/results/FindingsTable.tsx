import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type KeyboardEvent } from 'react';
import { at } from '../../collections.ts';
import type { TableColumn } from './columns.tsx';
import type { Entry } from './entries.ts';

export interface Sort {
  title: string;
  descending: boolean;
}

interface Props {
  entries: Entry[];
  columns: TableColumn[];
  sort: Sort | null;
  onSort: (sort: Sort) => void;
  selected: number;
  onSelect: (set: number) => void;
}

const ROW_HEIGHT = 36;
const HEAD_HEIGHT = 44;

export function FindingsTable({ entries, columns, sort, onSort, selected, onSelect }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    scrollMargin: HEAD_HEIGHT,
    scrollPaddingStart: HEAD_HEIGHT,
    overscan: 6,
  });

  const step = (event: KeyboardEvent) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const row = entries.findIndex(({ set }) => set === selected) + (move ?? 0);
    const next = entries[row];
    if (!move || !next) return;
    event.preventDefault();
    onSelect(next.set);
    virtual.scrollToIndex(row);
  };

  return (
    <div
      className="findings"
      ref={scroller}
      role="grid"
      aria-label="Pathways"
      aria-rowcount={entries.length + 1}
      tabIndex={0}
      onKeyDown={step}
    >
      <div role="row" className="findings-head" style={{ height: HEAD_HEIGHT }}>
        {columns.map(({ title, term, className, descending = false }) => {
          const active = sort?.title === title;
          return (
            <div
              key={title}
              role="columnheader"
              className={className}
              aria-sort={active ? (sort.descending ? 'descending' : 'ascending') : undefined}
            >
              <button
                onClick={() =>
                  onSort({ title, descending: active ? !sort.descending : descending })
                }
              >
                <b>{title}</b>
                {term && <small>{term}</small>}
              </button>
            </div>
          );
        })}
      </div>
      <div role="rowgroup" style={{ height: entries.length * ROW_HEIGHT }}>
        {virtual.getVirtualItems().map(({ index }) => {
          const entry = at(entries, index);
          return (
            <div
              key={entry.set}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={entry.set === selected}
              style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
              onClick={() => onSelect(entry.set)}
            >
              {columns.map(({ title, className, cell }) => (
                <div key={title} role="gridcell" className={className}>
                  {cell(entry)}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
