import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { at, countOf } from '../../collections.ts';
import { counted } from '../../messages.ts';
import { Check } from '../common/controls.tsx';
import { useSelection } from '../state/selection.ts';
import type { TableColumn } from './columns.tsx';
import { fold, type Line } from './folding.ts';
import './results.css';

export interface Sort {
  title: string;
  descending: boolean;
}

export interface Themes<Row> {
  /** The set that leads a row's theme. */
  of: (row: Row) => number;
  isHit: (row: Row) => boolean;
  /** What to call one, such as "significant pathway". */
  hit: string;
}

export interface TableProps<Row> {
  entries: Row[];
  columns: TableColumn<Row>[];
  sort: Sort | null;
  onSort: (sort: Sort) => void;
  selected: number;
  onSelect: (set: number) => void;
  /** Offers to fold the rows. Give the same object each time. */
  themes?: Themes<Row> | undefined;
  /** In pixels; a narrower table scrolls sideways. */
  minWidth?: number;
}

const ROW_HEIGHT = 36;
const HEAD_HEIGHT = 44;
const FOLD_WIDTH = 48;

function Head<Row>({
  columns,
  sort,
  onSort,
}: Pick<TableProps<Row>, 'columns' | 'sort' | 'onSort'>) {
  return (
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
              onClick={() => onSort({ title, descending: active ? !sort.descending : descending })}
            >
              <b>{title}</b>
              {term && <small>{term}</small>}
            </button>
          </div>
        );
      })}
    </div>
  );
}

function describeThemes<Row>(
  entries: Row[],
  lines: Line<Row>[],
  { isHit, hit }: Themes<Row>,
): string {
  const hits = countOf(entries, isHit);
  const heads = countOf(lines, ({ row, under }) => under !== undefined && (!hits || isHit(row)));
  const what = hits ? counted(hits, hit) : counted(entries.length, 'pathway');
  if (heads === (hits || entries.length)) return `${what}, with too little overlap to fold.`;
  return `${what} in ${counted(heads, 'theme')}, each under its strongest member. Press + or → to unfold one.`;
}

export function FindingsTable<Row extends { set: number; name?: string }>(props: TableProps<Row>) {
  const { entries, columns, selected, onSelect, themes, minWidth = 940 } = props;
  const [folding, setFolding] = useState(false);
  const [open, setOpen] = useState<ReadonlySet<number>>(new Set());
  const folded = folding ? themes : undefined;
  const lines = useMemo(
    (): Line<Row>[] => (folded ? fold(entries, folded.of, open) : entries.map((row) => ({ row }))),
    [entries, folded, open],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    scrollMargin: HEAD_HEIGHT,
    scrollPaddingStart: HEAD_HEIGHT,
    overscan: 6,
  });

  // Another view may select a row. One that is folded away is found at its theme's head.
  const shownFor = useRef(selected);
  useEffect(() => {
    if (shownFor.current === selected) return;
    shownFor.current = selected;
    const chosen = entries.find(({ set }) => set === selected);
    const own = lines.findIndex(({ row }) => row === chosen);
    const theme = chosen && folded?.of(chosen);
    const index =
      own >= 0 || theme === undefined ? own : lines.findIndex((line) => line.theme === theme);
    if (index >= 0) virtual.scrollToIndex(index);
  }, [selected, entries, lines, folded, virtual]);
  const linked = useSelection((state) => state.pathways);

  const unfold = (theme: number, wanted: boolean) =>
    setOpen(new Set(wanted ? [...open, theme] : [...open].filter((other) => other !== theme)));
  const step = (event: KeyboardEvent) => {
    const current = lines.findIndex(({ row }) => row.set === selected);
    const theme = lines[current]?.theme;
    const unfolds = { ArrowRight: true, ArrowLeft: false }[event.key];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    let next = move === undefined ? -1 : current + move;
    if (theme !== undefined && unfolds !== undefined && unfolds !== open.has(theme)) {
      unfold(theme, unfolds);
      next = lines.findIndex((line) => line.theme === theme);
    }
    const line = lines[next];
    if (!line) return;
    event.preventDefault();
    onSelect(line.row.set);
    virtual.scrollToIndex(next);
  };
  const unfolder = ({ theme, under }: Line<Row>) => {
    if (theme === undefined || under === undefined) return null;
    if (under === 0) return <i className="theme" />;
    return (
      <button
        className="theme"
        aria-expanded={open.has(theme)}
        aria-label={`${counted(under, 'more pathway')} in this theme`}
        onClick={() => unfold(theme, !open.has(theme))}
      >
        {open.has(theme) ? '−' : '+'}
        {under}
      </button>
    );
  };

  return (
    <>
      {themes && (
        <div className="theme-bar">
          <Check checked={folding} onChange={setFolding}>
            Group pathways that share most of their genes
          </Check>
          <span className="muted" role="status">
            {folded && describeThemes(entries, lines, folded)}
          </span>
        </div>
      )}
      <div
        className="findings"
        ref={scroller}
        role="grid"
        aria-label="Pathways"
        aria-rowcount={lines.length + 1}
        tabIndex={0}
        style={{ ['--least-width' as string]: `${minWidth + (folded ? FOLD_WIDTH : 0)}px` }}
        onKeyDown={step}
      >
        <Head {...props} />
        <div role="rowgroup" style={{ height: lines.length * ROW_HEIGHT }}>
          {virtual.getVirtualItems().map(({ index }) => {
            const line = at(lines, index);
            const { row, under } = line;
            return (
              <div
                key={row.set}
                role="row"
                className={folded && under === undefined ? 'member' : undefined}
                data-linked={(linked.size > 1 && linked.has(row.name ?? '')) || undefined}
                aria-rowindex={index + 2}
                aria-selected={row.set === selected}
                style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
                onClick={() => onSelect(row.set)}
              >
                {columns.map(({ title, className, cell }, j) => (
                  <div key={title} role="gridcell" className={className}>
                    {j === 0 && unfolder(line)}
                    {cell(row)}
                  </div>
                ))}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
