import type { ReactNode } from 'react';
import { InputError } from '../../messages.ts';
import { choose } from '../state/analysis.ts';
import type { Job } from '../state/useJob.ts';
import { ProgressBar } from './TaskProgress.tsx';

/** A job's result, or its progress or error. An earlier result stays in view while it reruns. */
export function Awaited<T>({ job, children }: { job: Job<T>; children: (value: T) => ReactNode }) {
  const { value, progress, error, cancelled, cancel, retry } = job;
  if (cancelled) {
    return (
      <p className="empty">
        Cancelled. <button onClick={retry}>Run again</button>
      </p>
    );
  }
  if (error) {
    const choices = error instanceof InputError ? error.choices : [];
    return (
      <div className={choices.length > 0 ? 'alert ask' : 'alert'} role="alert">
        <div>
          <p>{error.message}</p>
          <div className="buttons">
            {choices.map((choice) => (
              <button key={choice.label} onClick={() => choose(choice)}>
                {choice.label}
              </button>
            ))}
            {error.name !== 'InputError' && <button onClick={retry}>Try again</button>}
          </div>
        </div>
      </div>
    );
  }
  return (
    <>
      {progress && (
        <div className={value === undefined ? undefined : 'rerunning'}>
          <ProgressBar progress={progress} onCancel={cancel} />
        </div>
      )}
      {value !== undefined && children(value)}
    </>
  );
}
