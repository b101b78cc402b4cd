import { useMemo, useState } from 'react';
import type { TableColumn } from './columns.tsx';
import { sortBy } from './entries.ts';
import { FindingsTable, type Sort, type TableProps } from './FindingsTable.tsx';

/** A table that keeps its own order. */
export function SortedTable<Row extends { set: number }>({
  entries,
  ...rest
}: Omit<TableProps<Row>, 'sort' | 'onSort'>) {
  const [sort, setSort] = useState<Sort | null>(null);
  const key = rest.columns.find(({ title }) => title === sort?.title)?.key;
  const sorted = useMemo(
    () => (key && sort ? sortBy(entries, key, sort.descending) : entries),
    [entries, key, sort],
  );
  return <FindingsTable {...rest} entries={sorted} sort={sort} onSort={setSort} />;
}

export const TITLE_COLUMN: TableColumn<{ title: string }> = {
  title: 'Pathway',
  className: 'text pathway-column',
  key: ({ title }) => title,
  cell: ({ title }) => <span title={title}>{title}</span>,
};
