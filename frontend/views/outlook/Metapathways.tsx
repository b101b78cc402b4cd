import { useCallback, useState } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { findMetapathways, MIXED_KEY } from '../../analysis/outlook/metapathways.ts';
import { metapathwayOutputs } from '../../analysis/outlook/tables.ts';
import { at, unique } from '../../collections.ts';
import { counted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Select } from '../common/controls.tsx';
import { Download } from '../common/Download.tsx';
import { percent } from '../results/columns.tsx';
import { useJob } from '../state/useJob.ts';
import { FOUND, type Shown } from './found.ts';
import { LoadingBars, LoadingTable } from './Loadings.tsx';
import { MetapathwayHeatmap } from './MetapathwayHeatmap.tsx';
import { SampleMap } from './SampleMap.tsx';
import './outlook.css';

function Found({ result, all }: { result: Result; all: Shown[] }) {
  const { study } = result;
  const [chosen, setChosen] = useState({ Across: 0, Up: 1 });
  const within = (k: number) => at(all, Math.min(k, all.length - 1));
  const [across, up] = [within(chosen.Across), within(chosen.Up)];
  const first = at(all, 0);
  return (
    <>
      <section className="summary">
        <div className="spread">
          <h1>Metapathways</h1>
          <Download outputs={metapathwayOutputs(result, all)} />
        </div>
        <p className="verdict">
          Pathways that rise and fall together form a metapathway. The strongest holds{' '}
          {percent(first.share)} of the variation in{' '}
          {counted(study.pathways.sets.length, 'pathway')}.
        </p>
        <p className="muted small">
          They are the principal components (SVD) of the activity scores. The question plays no part
          in finding them, and nothing here is tested. Pathways that share genes move together for
          that reason alone, and a batch can be a metapathway too.
        </p>
      </section>
      <SampleMap study={study} across={across} up={up}>
        {(['Across', 'Up'] as const).map((axis) => (
          <Select
            key={axis}
            label={axis}
            value={String(Math.min(chosen[axis], all.length - 1))}
            options={all.map(({ share }, k) => [String(k), `${k + 1} (${percent(share)})`])}
            onChange={(k) => setChosen({ ...chosen, [axis]: Number(k) })}
          />
        ))}
      </SampleMap>
      <section className="card">
        <h2>The pathways behind each axis (loadings)</h2>
        <div className="loadings">
          {unique([across, up]).map((metapathway) => (
            <LoadingBars key={metapathway.name} result={result} metapathway={metapathway} />
          ))}
        </div>
        <p className="muted small">{MIXED_KEY}</p>
        {(across.unstable || up.unstable) && (
          <p className="muted small">
            Unstable: the next metapathway is almost as strong, so the two could trade places or
            mix.
          </p>
        )}
      </section>
      <MetapathwayHeatmap key={across.name} result={result} metapathway={across} />
      <LoadingTable result={result} all={all} />
    </>
  );
}

export function Metapathways({ result }: { result: Result }) {
  const job = useJob(
    useCallback(
      async (work: Work) => {
        const all =
          FOUND.get(result) ??
          (await findMetapathways(work, result.activity.scores)).map((each, k) => ({
            ...each,
            name: `Metapathway ${k + 1}`,
          }));
        FOUND.set(result, all);
        return { result, all };
      },
      [result],
    ),
  );
  return (
    <Awaited job={job}>
      {(found) =>
        found.all.length > 0 ? (
          <Found {...found} />
        ) : (
          <p className="card empty">No pathway’s score varies, so there is no metapathway.</p>
        )
      }
    </Awaited>
  );
}
