import { LARGEST_SEED, MOST_PERMUTATIONS } from '../../settings.ts';
import { Check, Select, WholeNumber } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

export function ScaleField() {
  const scale = useStore((state) => state.settings.scale);
  return (
    <Select
      label="Scale"
      value={scale}
      options={[
        ['auto', 'Recognise it'],
        ['as-is', 'Use values as they are'],
        ['log2', 'Take log₂'],
        ['counts', 'Normalise as counts'],
      ]}
      onChange={(next) => update({ scale: next })}
    />
  );
}

export function Options() {
  const { ids, minSize, maxSize, permutations, seed, guard, ranks, question } = useStore(
    (state) => state.settings,
  );
  return (
    <details>
      <summary>Options</summary>
      <div className="form">
        <ScaleField />
        <Select
          label="Gene names"
          value={ids}
          options={[
            ['auto', 'Translate as needed'],
            ['literal', 'Match exactly'],
          ]}
          onChange={(next) => update({ ids: next })}
        />
        <WholeNumber
          label="Smallest set"
          value={minSize}
          min={1}
          onChange={(n) => update({ minSize: n ?? minSize })}
        />
        <WholeNumber
          label="Largest set"
          value={maxSize}
          min={1}
          placeholder="No limit"
          onChange={(n) => update({ maxSize: n })}
        />
        <WholeNumber
          label="Permutations"
          value={permutations}
          min={1}
          max={MOST_PERMUTATIONS}
          onChange={(n) => update({ permutations: n ?? permutations })}
        />
        <WholeNumber
          label="Seed"
          value={seed}
          min={0}
          max={LARGEST_SEED}
          onChange={(n) => update({ seed: n ?? seed })}
        />
        <Check checked={guard} onChange={(on) => update({ guard: on })}>
          Guard against unequal spread
        </Check>
        <Check checked={ranks} onChange={(on) => update({ ranks: on })}>
          Rank each gene first (tames an outlier)
        </Check>
        {question?.kind === 'compare' && (
          <Check
            checked={question.pooled}
            onChange={(pooled) => update({ question: { ...question, pooled } })}
          >
            Pooled variance (Student’s t)
          </Check>
        )}
        {question?.kind === 'correlate' && (
          <Check
            checked={question.signedMaxima}
            onChange={(signedMaxima) => update({ question: { ...question, signedMaxima } })}
          >
            The paper’s one-tailed single-step p
          </Check>
        )}
      </div>
    </details>
  );
}
