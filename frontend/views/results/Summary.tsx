import { useEffect, useRef } from 'react';
import type { Result } from '../../analysis/analyser.ts';
import { outputsOf } from '../../analysis/tables.ts';
import { ALPHA, describeQuestion, describeTest, formatP } from '../../analysis/wording.ts';
import { countOf } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import { Download } from '../common/Download.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { Contrasts } from './Contrasts.tsx';

export function verdict({ answer, study }: Result): string {
  const all = counted(study.pathways.sets.length, 'pathway');
  if (!answer)
    return `${all} scored in ${counted(study.samples.names.length, 'sample')}. Choose a question to test them.`;
  const kind = answer.plan.inference === 'permutation' ? 'an adjusted' : 'a parametric adjusted';
  const hits = countOf(answer.findings, ({ pFwer }) => pFwer < ALPHA);
  if (hits > 0)
    return `${whole(hits)} of ${all} ${hits === 1 ? 'is' : 'are'} significant, at ${kind} p below ${ALPHA}.`;
  const best = formatP(answer.findings[0]?.pFwer ?? 1);
  return `None of ${all} is significant; the smallest ${kind.replace(/^an? /, '')} p is ${best}. That does not show that there is no effect. The strongest candidates come first.`;
}

export function Summary({ result }: { result: Result }) {
  const { answer, study, notes } = result;

  // On a narrow screen the results lie below the button that ran them.
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    section.current?.scrollIntoView({ block: 'nearest' });
  }, [result]);

  return (
    <section className="summary" ref={section}>
      <div className="spread">
        <h1>
          {answer?.plan.question.kind === 'compare' && 'Comparing '}
          {answer ? describeQuestion(answer.plan) : 'Pathway activity'}
        </h1>
        <Download outputs={outputsOf(result)} />
      </div>
      <p className="verdict">{verdict(result)}</p>
      <p className="muted small">
        {answer && `${describeTest(answer)} `}
        {answer?.plan.inference === 'permutation' &&
          `The smallest attainable p is ${formatP(answer.smallestP)}. `}
        The data look like {study.scaling.found} and are {study.scaling.done}.
      </p>
      <NoteList notes={notes.filter(({ important }) => important)} />
      {answer && <Contrasts result={result} answer={answer} />}
    </section>
  );
}
