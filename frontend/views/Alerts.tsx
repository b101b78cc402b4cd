import { InputError, type Role } from '../messages.ts';
import { ChooseFiles } from './common/ChooseFiles.tsx';
import { RemoveButton } from './common/controls.tsx';
import { choose } from './state/analysis.ts';
import { setState, useStore } from './state/store.ts';

const NEEDED: Record<Role, string> = {
  expression: 'Add expression values…',
  samples: 'Add a sample sheet…',
  sets: 'Add gene sets…',
  annotation: 'Add a probe annotation…',
};

function Problem({ error }: { error: Error }) {
  const { choices = [], needs } = error instanceof InputError ? error : {};
  const answerable = choices.length > 0 || needs !== undefined;
  return (
    <div className={answerable ? 'alert ask' : 'alert'} role="alert">
      <div>
        <p>{error.message}</p>
        {answerable && (
          <div className="buttons">
            {choices.map((choice) => (
              <button key={choice.label} onClick={() => choose(choice)}>
                {choice.label}
              </button>
            ))}
            {needs && <ChooseFiles role={needs}>{NEEDED[needs]}</ChooseFiles>}
          </div>
        )}
      </div>
    </div>
  );
}

/** Files that could not be read, and whatever stands between the study and a run. */
export function Alerts() {
  const failures = useStore((state) => state.failures);
  const problem = useStore((state) => state.problem);
  return (
    <div className="alerts">
      {failures.map((error, i) => (
        <div key={i} className="alert" role="alert">
          <p>{error.message}</p>
          <RemoveButton
            label="Dismiss"
            onClick={() => setState({ failures: failures.filter((each) => each !== error) })}
          />
        </div>
      ))}
      {problem && <Problem error={problem} />}
    </div>
  );
}
