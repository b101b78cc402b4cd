import { Check } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

export function ScoreOptions() {
  const { ranks } = useStore((state) => state.settings);
  return (
    <>
      <Check checked={ranks} onChange={(on) => update({ ranks: on })}>
        Rank each gene first (tames an outlier)
      </Check>
    </>
  );
}

/** The choice of score, shown below the question. */
export function MethodField() {
  return null;
}
