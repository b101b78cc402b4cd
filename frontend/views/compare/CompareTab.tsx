import { useMemo } from 'react';
import { compareMethods } from '../../analysis/compare/compare.ts';
import { METHOD_HINTS, METHOD_NAMES } from '../../analysis/score/wording.ts';
import { RIVALS, type Rival } from '../../settings/score.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Check } from '../common/controls.tsx';
import { KernelField } from '../setup/ScoreOptions.tsx';
import { analyser, configure } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { SideBySide } from './SideBySide.tsx';
import { useCompare } from './store.ts';
import './compare.css';

function MethodChoice({ hints }: { hints: boolean }) {
  const methods = useStore((state) => state.settings.methods);
  const toggle = (method: Rival, on: boolean) =>
    configure({ methods: RIVALS.filter((one) => (one === method ? on : methods.includes(one))) });
  return (
    <div
      className={hints ? 'compare-choice hinted' : 'compare-choice'}
      role="group"
      aria-label="Methods"
    >
      {RIVALS.map((method) => (
        <Check
          key={method}
          checked={methods.includes(method)}
          onChange={(on) => toggle(method, on)}
        >
          <b>{METHOD_NAMES[method]}</b>
          {hints && <span className="muted"> {METHOD_HINTS[method]}</span>}
        </Check>
      ))}
      {methods.includes('gsva') && <KernelField label="GSVA’s kernel" />}
    </div>
  );
}

export function CompareTab() {
  const { started, memory } = useCompare();
  const loaded = useStore((state) => state.loaded);
  const settings = useStore((state) => state.settings);
  const asked = useStore((state) => Boolean(state.study?.plan));
  const job = useJob(
    useMemo(() => {
      if (!started || !asked) return null;
      const sources = loaded.map(({ source }) => source);
      return (work: Work) => compareMethods(work, { analyser, sources, settings }, memory);
    }, [started, asked, loaded, settings, memory]),
  );

  if (!asked)
    return (
      <div className="card empty">
        <h1>Do other methods agree?</h1>
        <p>Choose a question to see how different methods answer it.</p>
      </div>
    );
  return (
    <>
      <section className="card">
        {!started && (
          <>
            <h1>Do other methods agree?</h1>
            <p>Put the same question to several methods, and see their pathways side by side.</p>
          </>
        )}
        <MethodChoice hints={!started} />
        {!started && (
          <div className="buttons">
            <button className="primary" onClick={() => useCompare.setState({ started: true })}>
              Compare
            </button>
          </div>
        )}
      </section>
      <Awaited job={job}>{(comparison) => <SideBySide comparison={comparison} />}</Awaited>
    </>
  );
}
