import { useMemo, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { findContrasts } from '../../analysis/signature/contrasts.ts';
import type { Attempt, Signatures } from '../../analysis/signature/make.ts';
import { suggestRatios, type Suggestion } from '../../analysis/signature/suggest.ts';
import { describeRatios, titlesOf } from '../../analysis/signature/wording.ts';
import { whole } from '../../messages.ts';
import type { RatioPlan } from '../../settings/signature.ts';
import type { Samples } from '../../study/columns.ts';
import { Problem } from '../Alerts.tsx';
import { ChooseFiles } from '../common/ChooseFiles.tsx';
import { addStudyFiles } from '../state/files.ts';
import { useStore } from '../state/store.ts';
import { listStudies, studiesIn, switchStudy } from '../state/studies.ts';
import { RatioEditor } from './RatioEditor.tsx';
import { confirmRatios } from './confirm.ts';

const MOST_PREVIEWED = 4;

function Preview({ samples, plan }: { samples: Samples; plan: RatioPlan }) {
  if (plan.kind === 'given') return null;
  const { list } = findContrasts(samples, plan, 'keep');
  const titleOf = titlesOf(samples);
  return (
    <ul className="muted small">
      {list.slice(0, MOST_PREVIEWED).map(({ sample, controls }) => (
        <li key={sample}>
          {titleOf(sample)} <b>over</b> {controls.slice(0, 3).map(titleOf).join(' + ')}
          {controls.length > 3 && ` and ${whole(controls.length - 3)} more`}
        </li>
      ))}
      {list.length > MOST_PREVIEWED && <li>and {whole(list.length - MOST_PREVIEWED)} more</li>}
    </ul>
  );
}

function Suggestions({ samples, onEdit }: { samples: Samples; onEdit: (plan: RatioPlan) => void }) {
  const question = useStore(({ settings }) => settings.question);
  const ratiosLike = useStore(({ study }) => study?.scaling.ratiosLike ?? false);
  const suggestions: Suggestion[] = useMemo(
    () => suggestRatios(samples, question, ratiosLike),
    [samples, question, ratiosLike],
  );
  if (suggestions.length === 0)
    return <p>Neither the sheet nor the sample names show which samples are the controls.</p>;
  return (
    <div className="suggestions" role="group" aria-label="Suggested ratios">
      {suggestions.map(({ plan, text }, i) => (
        <div key={text} className="spread">
          <div>
            <p>
              <b>{i === 0 ? 'Suggested:' : 'Or:'}</b> {text}.
            </p>
            <Preview samples={samples} plan={plan} />
          </div>
          <button onClick={() => onEdit(plan)}>Edit…</button>
          <button className={i === 0 ? 'primary' : undefined} onClick={() => confirmRatios(plan)}>
            Use these
          </button>
        </div>
      ))}
    </div>
  );
}

interface Props {
  /** The outcome for the settings as they are now, once it is known. */
  attempt: Attempt | undefined;
  latest: Signatures | null;
}

/** How each study becomes ratios, or what it still needs. */
export function StudyList({ attempt, latest }: Props) {
  const state = useStore(useShallow(studiesIn));
  const samples = useStore((all) => all.samples);
  const [editing, setEditing] = useState<{ plan: RatioPlan | null } | null>(null);
  return (
    <section className="card ratio-list" aria-label="Ratios">
      <div className="spread">
        <h2>Ratios</h2>
        <ChooseFiles onFiles={addStudyFiles}>Add another study…</ChooseFiles>
      </div>
      {listStudies(state).map(({ name, settings }, place) => {
        const plan = settings.signature.ratios;
        const current = place === state.place;
        const problem = attempt?.problems.get(name);
        const done = latest?.studies.find(({ ratios }) => ratios.study.name === name);
        const status = done ? describeRatios(done.ratios) : problem ? 'Left out for now' : '…';
        const edit = () => {
          if (!current) switchStudy(place);
          if (current || (plan && !problem)) setEditing({ plan });
        };
        return (
          <div key={name} role="group" aria-label={name}>
            <div className="spread">
              <p>
                <b>{name}</b>{' '}
                <span className="muted">
                  {plan ? status : 'Left out until its controls are chosen'}
                </span>
              </p>
              <button disabled={current && !samples} onClick={edit}>
                {plan ? 'Edit ratios…' : current ? 'Set up by hand…' : 'Set up'}
              </button>
            </div>
            {problem && !current && <p className="alert">{problem.message}</p>}
            {problem && current && samples && <Problem error={problem} />}
            {!plan && current && samples && (
              <Suggestions samples={samples} onEdit={(plan) => setEditing({ plan })} />
            )}
          </div>
        );
      })}
      {editing && samples && (
        <RatioEditor samples={samples} start={editing.plan} onClose={() => setEditing(null)} />
      )}
    </section>
  );
}
