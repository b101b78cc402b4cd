import type { ReactNode } from 'react';
import type { Answer } from '../../analysis/findings.ts';
import type { Entry } from './entries.ts';
import { testColumns } from './test-columns.tsx';

export interface TableColumn {
  title: string;
  /** The statistical term, or the unit. */
  term?: string;
  className: string;
  key: (entry: Entry) => string | number;
  /** Whether the first click puts the largest first. */
  descending?: boolean;
  cell: (entry: Entry) => ReactNode;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(share < 0.095 ? 1 : 0)}%`;
}

export function tableColumns(answer: Answer | null): TableColumn[] {
  return [
    {
      title: 'Pathway',
      className: 'text pathway-column',
      key: ({ title }) => title,
      cell: ({ title, unstable, outlier }) => (
        <>
          <span title={title}>{title}</span>
          {unstable && <i className="flag">unstable</i>}
          {outlier !== undefined && <i className="flag">outlier</i>}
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
    {
      title: 'Explained',
      term: '(by noise)',
      className: 'number wide',
      descending: true,
      key: ({ explained }) => explained,
      cell: ({ explained, noise }) => (
        <>
          {percent(explained)} <span className="muted">({percent(noise)})</span>
        </>
      ),
    },
  ];
}
