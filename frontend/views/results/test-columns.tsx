import type { ReactNode } from 'react';
import type { Answer, Finding } from '../../analysis/findings.ts';
import {
  ALPHA,
  formatEffect,
  formatInterval,
  formatP,
  nameAdjustment,
  formatSigned,
  STATISTICS,
} from '../../analysis/wording.ts';
import type { TableColumn } from './columns.tsx';
import type { Entry } from './entries.ts';
import './estimates.css';

export function Change({ entry: { finding, change } }: { entry: Entry }) {
  if (!finding) return null;
  return (
    <span
      className={`change ${finding.direction}${finding.pFwer < ALPHA ? '' : ' unsure'}`}
      title={change}
    >
      {change}
    </span>
  );
}

function numeric(
  title: string,
  term: string,
  value: (finding: Finding) => number,
  format: (value: number) => ReactNode,
): TableColumn {
  const key = ({ finding }: Entry) => (finding ? value(finding) : NaN);
  return { title, term, className: 'number', key, cell: (entry) => format(key(entry)) };
}

export function testColumns({ plan }: Answer): TableColumn[] {
  const { symbol, effect } = STATISTICS[plan.design.statistic];
  const strong = (p: number) => (p < ALPHA ? <b>{formatP(p)}</b> : formatP(p));
  return [
    {
      title: 'Change',
      className: 'text change-column',
      key: ({ change }) => change,
      cell: (entry) => <Change entry={entry} />,
    },
    {
      title: 'Genes',
      term: 'up · down',
      className: 'number',
      descending: true,
      key: ({ finding }) => (finding ? finding.genesUp - finding.genesDown : 0),
      cell: ({ finding }) => finding && `${finding.genesUp} · ${finding.genesDown}`,
    },
    {
      title: 'Effect',
      term: `${effect}, 95%`,
      className: 'number effect-column',
      descending: true,
      // A hazard ratio that cannot be estimated is infinite, or zero.
      key: ({ finding }) =>
        finding && Number.isNaN(finding.effect)
          ? Math.sign(finding.statistic) * Number.MAX_VALUE
          : (finding?.effect ?? 0),
      cell: ({ finding }) =>
        finding && (
          <span className="effect">
            {formatEffect(finding.effect)}{' '}
            <small>{formatInterval(finding.effectLow, finding.effectHigh)}</small>
          </span>
        ),
    },
    ...(symbol === effect
      ? []
      : [
          {
            ...numeric('Statistic', symbol, (finding) => finding.statistic, formatSigned),
            descending: true,
          },
        ]),
    {
      ...numeric('Adjusted p', nameAdjustment(plan), ({ pFwer }) => pFwer, strong),
      className: 'number wide',
    },
    numeric('q', 'FDR', ({ q }) => q, formatP),
    numeric(
      'Raw p',
      plan.inference === 'permutation' ? 'unadjusted' : 'parametric',
      ({ p }) => p,
      formatP,
    ),
  ];
}
