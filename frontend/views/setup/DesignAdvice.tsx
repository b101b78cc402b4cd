import { noteConfounders } from '../../analysis/confounding.ts';
import type { Plan } from '../../analysis/design.ts';
import { floorOf, formatP, noteFloor } from '../../analysis/wording.ts';
import { Check } from '../common/controls.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { update } from '../state/analysis.ts';
import { setState, useStore } from '../state/store.ts';

/** A floor above this leaves the adjustment for many pathways almost no room. */
const COARSE = 0.01;
const MOST_OFFERS = 3;

function SmallDesign({ plan }: { plan: Plan }) {
  const { parametric, moderated } = useStore((state) => state.settings);
  const floor = floorOf(plan);
  if (floor <= COARSE && !parametric) return null;
  const warnings = noteFloor(plan).filter(({ important }) => important);
  const compared = plan.question.kind === 'compare';
  return (
    <>
      {plan.inference === 'permutation' && warnings.length === 0 && (
        <p className="muted small">
          With so few samples, permutation cannot give a p below {formatP(floor)}.
        </p>
      )}
      <Check
        checked={parametric || moderated}
        onChange={(on) => update({ parametric: on, moderated: false })}
      >
        Use a parametric {compared ? 't ' : ''}test, which assumes normal scores
      </Check>
      {compared && floor > COARSE && (
        <button onClick={() => setState({ tab: 'signatures' })}>Describe by signatures</button>
      )}
    </>
  );
}

/** What the user should know about the design before running it. */
export function DesignAdvice() {
  const plan = useStore((state) => state.study?.plan);
  const adjust = useStore((state) => state.settings.adjust);
  if (!plan) return null;
  const told = new Set(noteConfounders(plan).map(({ text }) => text));
  const important = [...plan.notes, ...noteFloor(plan)].filter((note) => note.important);
  const offers = plan.confounders.filter(
    ({ name, complete }) => !complete && !adjust.includes(name),
  );
  return (
    <div className="form advice" role="group" aria-label="Before you run">
      <NoteList notes={important.filter(({ text }) => told.has(text))} />
      {offers.length > 0 && (
        <div className="buttons">
          {offers.slice(0, MOST_OFFERS).map(({ name }) => (
            <button key={name} onClick={() => update({ adjust: [...adjust, name] })}>
              Adjust for {name}
            </button>
          ))}
        </div>
      )}
      <NoteList notes={important.filter(({ text }) => !told.has(text))} />
      <SmallDesign plan={plan} />
    </div>
  );
}
