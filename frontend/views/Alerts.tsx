import { examples, InputError, TooFewToTest, type Role } from '../messages.ts';
import { ChooseFiles } from './common/ChooseFiles.tsx';
import { RemoveButton } from './common/controls.tsx';
import { choose } from './state/analysis.ts';
import { settlePending } from './state/files.ts';
import { setState, useStore } from './state/store.ts';
import { allTabs } from './tabs.ts';

const NEEDED: Record<Role, string> = {
  expression: 'Add expression values…',
  samples: 'Add a sample sheet…',
  sets: 'Add gene sets…',
  annotation: 'Add a probe annotation…',
};

export function Problem({ error }: { error: Error }) {
  const { choices = [], needs } = error instanceof InputError ? error : {};
  const describable = error instanceof TooFewToTest;
  const answerable = describable || choices.length > 0 || needs !== undefined;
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
            {describable && (
              <button onClick={() => setState({ tab: 'signatures' })}>
                Show the Fisher signature
              </button>
            )}
            {needs && <ChooseFiles role={needs}>{NEEDED[needs]}</ChooseFiles>}
          </div>
        )}
      </div>
    </div>
  );
}

function Pending() {
  const pending = useStore((state) => state.pending);
  const tables = pending.filter(({ source }) => source.role === 'expression');
  const names = tables.map(({ source }) => source.file.name);
  const valueless = tables.every(({ source }) => source.noValues);
  return names.length === 0 ? null : (
    <div className="alert ask" role="alert">
      <div>
        <p>Expression values are already loaded. What should be done with {examples(names)}?</p>
        <div className="buttons">
          <button onClick={() => settlePending('study')}>Add as another study</button>
          <button onClick={() => settlePending('replace')}>Replace the study</button>
          <button onClick={() => settlePending('merge')}>
            {valueless ? 'Use it to describe these samples' : 'Add them as more samples'}
          </button>
        </div>
      </div>
      <RemoveButton label="Dismiss" onClick={() => setState({ pending: [] })} />
    </div>
  );
}

/** Files that could not be read, and whatever stands between the study and a run. */
export function Alerts() {
  const failures = useStore((state) => state.failures);
  // Signatures need no test, and once they are set up their view states what stands in their way.
  const problem = useStore(({ problem, tab, samples, settings }) => {
    const moot = problem instanceof TooFewToTest || (samples && settings.signature.ratios);
    if (tab === 'signatures' && moot) return null;
    const wantsValues = problem instanceof InputError && problem.needs === 'expression';
    return wantsValues && allTabs().some(({ id, standalone }) => id === tab && standalone)
      ? null
      : problem;
  });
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
      <Pending />
      {problem && <Problem error={problem} />}
    </div>
  );
}
