import type { ReactNode } from 'react';
import type { Answer } from '../../analysis/findings.ts';
import type { Method } from '../../settings/score.ts';
import type { Entry } from './entries.ts';
import { testColumns } from './test-columns.tsx';

export interface TableColumn<Row = Entry> {
  title: string;
  /** The statistical term, or the unit. */
  term?: string;
  className: string;
  key: (entry: Row) => string | number;
  /** Whether the first click puts the largest first. */
  descending?: boolean;
  cell: (entry: Row) => ReactNode;
}

/** Blank for a share that the method does not give. */
export function percent(share: number | undefined): string {
  if (share === undefined) return '';
  return `${(100 * share).toFixed(share < 0.095 ? 1 : 0)}%`;
}

const EXPLAINED: TableColumn = {
  title: 'Explained',
  term: '(by noise)',
  className: 'number wide',
  descending: true,
  key: ({ explained }) => explained ?? 0,
  cell: ({ explained, noise }) => (
    <>
      {percent(explained)} <span className="muted">({percent(noise)})</span>
    </>
  ),
};

export function tableColumns(answer: Answer | null, method: Method = 'plage'): TableColumn[] {
  return [
    {
      title: 'Pathway',
      className: 'text pathway-column',
      key: ({ title }) => title,
      cell: ({ title, unstable, outlier }) => (
        <>
          <span title={title}>{title}</span>
          <div className="flags">
            {unstable && <i className="flag">unstable</i>}
            {outlier !== undefined && <i className="flag">outlier</i>}
          </div>
        </>
      ),
    },
    ...(answer ? testColumns(answer) : []),
    {
      title: 'Size',
      term: 'measured',
      className: 'number',
      descending: true,
      key: ({ members }) => members.length,
      cell: ({ members, listed }) => (
        <>
          {members.length}
          <span className="muted">/{listed}</span>
        </>
      ),
    },
    ...(method === 'plage' ? [EXPLAINED] : []),
  ];
}
