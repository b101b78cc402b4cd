import type { ReactNode } from 'react';
import type { Result, Study } from '../../analysis/analyser.ts';
import { useStore } from '../state/store.ts';

export function WithStudy({ children }: { children: (study: Study) => ReactNode }) {
  const study = useStore((state) => state.study);
  if (study) return children(study);
  return <p className="card empty">The samples appear here once the data can be analysed.</p>;
}

export function WithResult({ children }: { children: (result: Result) => ReactNode }) {
  const result = useStore((state) => state.result);
  const stale = useStore((state) => state.stale);
  if (!result)
    return (
      <div className="card empty">
        <h1>No results yet</h1>
        <p>Choose a question and run the analysis to see pathways here.</p>
      </div>
    );
  return (
    <>
      {stale && (
        <p className="stale" role="status">
          The data or settings have changed since these results. Run the analysis to update them.
        </p>
      )}
      {children(result)}
    </>
  );
}
