import type { ReportRow } from '../../analysis/model/report.ts';
import { formatPercentile, isExtreme } from '../../analysis/model/wording.ts';
import { percent, type TableColumn } from '../results/columns.tsx';
import { TITLE_COLUMN } from '../results/SortedTable.tsx';

export function Reading({ row: { percentile, direction, change } }: { row: ReportRow }) {
  if (!isExtreme(percentile)) return <span className="muted reading">{change}</span>;
  return <span className={`change ${['down', 'mixed', 'up'][direction + 1] ?? ''}`}>{change}</span>;
}

export const COLUMNS: TableColumn<ReportRow>[] = [
  TITLE_COLUMN,
  {
    title: 'Reading',
    className: 'text reading-column',
    key: ({ change }) => change,
    cell: (row) => <Reading row={row} />,
  },
  {
    title: 'Percentile',
    term: 'in the cohort',
    className: 'number wide',
    descending: true,
    key: ({ percentile }) => (Number.isNaN(percentile) ? 50 : percentile),
    cell: ({ percentile }) => formatPercentile(percentile),
  },
  {
    title: 'Genes',
    term: 'measured',
    className: 'number wide',
    descending: true,
    key: ({ measured }) => measured,
    cell: ({ measured, members }) => (
      <>
        {measured}
        <span className="muted">/{members.length}</span>
      </>
    ),
  },
  {
    title: 'Coverage',
    term: 'of the weight',
    className: 'number wide',
    key: ({ coverage }) => coverage,
    cell: ({ coverage }) => percent(coverage),
  },
];
