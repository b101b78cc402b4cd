import { useCallback } from 'react';
import { records } from '../../analysis/outputs.ts';
import { explainCell, type Cell, type Evidence } from '../../analysis/signature/evidence.ts';
import type { Signatures } from '../../analysis/signature/make.ts';
import { describeCutoffs, formatLog10 } from '../../analysis/signature/wording.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { at, countOf } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { Download } from '../common/Download.tsx';
import { LongList } from '../common/LongList.tsx';
import { useJob } from '../state/useJob.ts';
import { Call } from './Calls.tsx';

function Counts({ table }: Pick<Evidence, 'table'>) {
  const [[a, b], [c, d]] = table;
  const rows = [
    ['In the pathway', a, b],
    ['Outside it', c, d],
    ['All (the background)', a + c, b + d],
  ] as const;
  return (
    <table className="counts" aria-label="2 by 2 table">
      <thead>
        <tr>
          {['Genes', 'Changed', 'Unchanged', 'Total'].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, changed, unchanged]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{whole(changed)}</td>
            <td>{whole(unchanged)}</td>
            <td>{whole(changed + unchanged)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Genes({ genes }: Pick<Evidence, 'genes'>) {
  const rows = () =>
    genes.map(({ name, ratio, state }) => ({ gene: name, log2_ratio: ratio, change: state }));
  return (
    <>
      <div className="spread">
        <h3>The pathway’s genes, with their log₂ ratios</h3>
        <Download outputs={{ 'genes.tsv': records(rows) }} />
      </div>
      <LongList
        label="Genes"
        items={genes}
        rows={8}
        render={({ name, ratio, state }) => (
          <div className="three">
            <span>{name}</span>
            {Number.isNaN(ratio) ? <span className="muted">no ratio</span> : <Call sbef={state} />}
            <span>{!Number.isNaN(ratio) && formatSigned(ratio)}</span>
          </div>
        )}
      />
    </>
  );
}

interface Props extends Cell {
  signatures: Signatures;
  onClose: () => void;
}

export function EvidenceDialog({ signatures, set, signature, onClose }: Props) {
  const job = useJob(
    useCallback(
      (work: Work) => explainCell(work, signatures, { set, signature }),
      [signatures, set, signature],
    ),
  );
  const origin = at(signatures.origins, signature);
  const { description, study, pef, sbef } = at(signatures.signatures, signature);
  const { minSize } = origin.study.ratios.study.settings;

  const explain = ({ genes, table, expected, log10P }: Evidence) => {
    const count = (state: number) => whole(countOf(genes, (gene) => gene.state === state));
    return (
      <>
        <p>
          Of its {counted(table[0][0] + table[0][1], 'measured gene')}, {count(1)} went up and{' '}
          {count(-1)} down, beyond {describeCutoffs(origin)}. Chance would change about{' '}
          {expected.toFixed(1)}.
        </p>
        <Counts table={table} />
        <p>
          Fisher’s exact p is {formatLog10(log10P)}. Adjusted for{' '}
          {counted(origin.test.tested, 'pathway')}, q is {formatLog10(-Math.abs(at(pef, set)))}, and
          its signed −log₁₀ (PEF) is {formatSigned(at(pef, set))}.
        </p>
        <Genes genes={genes} />
      </>
    );
  };
  return (
    <Dialog title={at(signatures.sets, set).title} onClose={onClose}>
      <p>
        <Call sbef={at(sbef, set)} /> in {description} <span className="muted">({study})</span>
      </p>
      <Awaited job={job}>
        {(evidence) =>
          evidence ? (
            explain(evidence)
          ) : (
            <p>
              The number of its genes with a ratio in this sample is outside the size limits (at
              least {minSize}), so it is missing here, not unchanged.
            </p>
          )
        }
      </Awaited>
    </Dialog>
  );
}
