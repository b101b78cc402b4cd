import type { Enrichment, Gsea } from '../../analysis/gsea/gsea.ts';
import { formatAdjusted } from '../../analysis/gsea/wording.ts';
import { ALPHA, formatSigned } from '../../analysis/wording.ts';
import type { TableColumn } from '../results/columns.tsx';
import { TITLE_COLUMN } from '../results/SortedTable.tsx';

export function Change({ finding: { direction, change, q } }: { finding: Enrichment }) {
  return (
    <span className={`change ${direction}${q < ALPHA ? '' : ' unsure'}`} title={change}>
      {change}
    </span>
  );
}

export function gseaColumns(result: Gsea): TableColumn<Enrichment>[] {
  const score = (title: string, term: string, field: 'es' | 'nes'): TableColumn<Enrichment> => ({
    title,
    term,
    className: 'number wide',
    descending: true,
    key: (finding) => finding[field] || 0,
    cell: (finding) => (Number.isNaN(finding[field]) ? 'none' : formatSigned(finding[field])),
  });
  const chance = (title: string, term: string, field: 'p' | 'q' | 'pFwer') => ({
    title,
    term,
    className: 'number',
    key: (finding: Enrichment) => (Number.isNaN(finding[field]) ? 2 : finding[field]),
    cell: (finding: Enrichment) => {
      const text = formatAdjusted(finding[field], result);
      return field === 'q' && finding.q < ALPHA ? <b>{text}</b> : text;
    },
  });
  return [
    { ...TITLE_COLUMN, title: 'Gene set' },
    {
      title: 'Change',
      className: 'text change-column',
      key: ({ change }) => change,
      cell: (finding) => <Change finding={finding} />,
    },
    ...(result.settings.form === '2005' ? [score('Strength', 'NES', 'nes')] : []),
    score('Score', 'ES', 'es'),
    chance('q', 'FDR', 'q'),
    { ...chance('Adjusted p', 'FWER', 'pFwer'), className: 'number wide' },
    chance('Raw p', 'nominal', 'p'),
    {
      title: 'Genes',
      term: 'leading/ranked',
      className: 'number wide',
      descending: true,
      key: ({ members }) => members.length,
      cell: ({ leading, members }) => (
        <>
          {leading.length}
          <span className="muted">/{members.length}</span>
        </>
      ),
    },
  ];
}
