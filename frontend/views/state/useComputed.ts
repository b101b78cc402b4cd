import { useEffect, useState } from 'react';
import type { Work } from '../../work.ts';
import { engine } from './engine.ts';
import { setState } from './store.ts';

/** What `compute` gives, or undefined until this very function has finished. Memoise it. */
export function useComputed<T>(compute: (work: Work) => Promise<T>): T | undefined {
  const [done, setDone] = useState<{ compute: unknown; value: T }>();
  useEffect(() => {
    let wanted = true;
    compute(engine).then(
      (value) => {
        if (wanted) setDone({ compute, value });
      },
      (error: unknown) => {
        if (wanted) setState({ failures: [error as Error] });
      },
    );
    return () => {
      wanted = false;
    };
  }, [compute]);
  return done?.compute === compute ? done.value : undefined;
}
