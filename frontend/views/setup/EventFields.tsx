import { evidentEvents, outcomesOf } from '../../analysis/events.ts';
import type { Question } from '../../settings.ts';
import { findColumn, type Column, type Samples } from '../../study/columns.ts';
import { Check, Select } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

interface Props {
  question: Question & { kind: 'survival' };
  samples: Samples;
  candidates: Column[];
}

export function EventFields({ question, samples, candidates }: Props) {
  const eventIs = useStore((state) => state.settings.eventIs);
  const column = findColumn(samples, question.event, 'merge');
  const chosen = eventIs.length > 0 ? eventIs : (evidentEvents(column) ?? []);
  const toggle = (label: string, on: boolean) => {
    // An empty list would bring back the values that speak for themselves.
    const next = on ? [...chosen, label] : chosen.filter((each) => each !== label);
    const others = outcomesOf(column).filter((each) => each !== label);
    update({ eventIs: next.length > 0 ? next : others });
  };
  return (
    <>
      <Select
        label="Event"
        value={question.event}
        options={candidates.map(({ name }) => [name, name])}
        onChange={(event) => update({ question: { ...question, event }, eventIs: [] })}
      />
      <div className="field" role="group" aria-label="Values that mean an event">
        <span>Happened if</span>
        <div className="buttons">
          {outcomesOf(column).map((label) => (
            <Check
              key={label}
              checked={chosen.includes(label)}
              onChange={(on) => toggle(label, on)}
            >
              {label}
            </Check>
          ))}
        </div>
      </div>
    </>
  );
}
