import { MOST_PERMUTATIONS } from '../../settings/question.ts';
import { Check, WholeNumber } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

export function TestOptions() {
  const { permutations, guard, question, method, parametric, moderated } = useStore(
    (state) => state.settings,
  );
  return (
    <>
      <WholeNumber
        label="Permutations"
        value={permutations}
        min={1}
        max={MOST_PERMUTATIONS}
        onChange={(n) => update({ permutations: n ?? permutations })}
      />
      <Check checked={guard} onChange={(on) => update({ guard: on })}>
        Guard against unequal spread
      </Check>
      {question && (
        <Check
          checked={parametric || moderated}
          onChange={(on) => update({ parametric: on, moderated: false })}
        >
          Parametric p-values, with Holm’s adjustment
        </Check>
      )}
      {(moderated || (parametric && method !== 'plage' && question?.kind === 'compare')) && (
        <Check checked={moderated} onChange={(on) => update({ parametric: true, moderated: on })}>
          Moderate the t (limma)
        </Check>
      )}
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
    </>
  );
}
