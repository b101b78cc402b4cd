import { useEffect, useState } from 'react';
import type { Progress, Work } from '../../work.ts';
import { engine } from './engine.ts';

export interface Job<T> {
  /** The last result. While `progress` is set it belongs to earlier inputs. */
  value: T | undefined;
  progress: Progress | null;
  error: Error | null;
  cancelled: boolean;
  cancel: () => void;
  retry: () => void;
}

type Compute<T> = (work: Work) => Promise<T>;

/** Cancelling restarts workers, so a job that is no longer wanted gets this long to end by itself. */
const GRACE_MS = 150;

/** Runs `compute` whenever it changes, so memoise it. Null runs nothing. */
export function useJob<T>(compute: Compute<T> | null): Job<T> {
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<T>();
  const [latest, setLatest] = useState<
    Partial<Job<T>> & { compute: Compute<T>; attempt: number }
  >();

  useEffect(() => {
    if (!compute) return;
    const controller = new AbortController();
    const cancel = () => controller.abort();
    let [wanted, frame] = [true, 0];
    const report = (patch: Partial<Job<T>>) => {
      cancelAnimationFrame(frame);
      if (wanted) setLatest({ compute, attempt, cancel, ...patch });
    };
    const onProgress = (progress: Progress) => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => report({ progress }));
    };
    onProgress({ step: 'Starting', share: 0 });
    compute({ ...engine, signal: controller.signal, onProgress }).then(
      (value) => {
        if (wanted) setLast(() => value);
        report({ progress: null });
      },
      (error: unknown) => {
        const cancelled = controller.signal.aborted;
        report({
          progress: null,
          value: undefined,
          cancelled,
          error: cancelled ? null : (error as Error),
        });
      },
    );
    return () => {
      wanted = false;
      setTimeout(cancel, GRACE_MS);
    };
  }, [compute, attempt]);

  const current = latest?.compute === compute && latest.attempt === attempt;
  return {
    value: compute ? last : undefined,
    progress: compute && { step: 'Starting', share: 0 },
    error: null,
    cancelled: false,
    cancel: () => undefined,
    retry: () => setAttempt(attempt + 1),
    ...(current && latest),
  };
}
