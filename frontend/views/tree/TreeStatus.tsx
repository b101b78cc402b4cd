// What the trees are waiting for or, once they are done, how to read them.
import { SIDES, type Side } from '../../analysis/tree/build.ts';
import { aboutTime } from '../../analysis/tree/cost.ts';
import { secondsToWait } from '../../analysis/tree/support.ts';
import { counted } from '../../messages.ts';
import type { TreeSettings } from '../../settings/tree.ts';
import { ProgressBar } from '../common/TaskProgress.tsx';
import { engine } from '../state/engine.ts';
import { configureTree } from './TreeControls.tsx';
import type { TreeState } from './useTree.ts';

type States = Record<Side, TreeState>;

function explain({ support, replicates }: TreeSettings): string {
  const trees = counted(replicates, 'resampled tree');
  return support === 'au'
    ? 'A branch’s numbers are the percentage of resampled trees that have it (bootstrap support), then the approximately unbiased (AU) value; 95 or more is strong.'
    : `A branch’s number is the percentage of ${trees} that have it (${support} support).`;
}

function Hindrance({
  side,
  state,
  settings,
}: {
  side: Side;
  state: TreeState;
  settings: TreeSettings;
}) {
  const { job, tree, onRequest, current, noun } = state;
  const setting = side === 'samples' ? 'sampleSupport' : 'pathwaySupport';
  if (job.error) {
    return (
      <span className="tree-fault" role="alert">
        {job.error.message}
      </span>
    );
  }
  if (job.cancelled) {
    return (
      <span>
        The {noun} tree{current && '’s support'} was cancelled.{' '}
        <button className="link" onClick={job.retry}>
          Run again
        </button>
      </span>
    );
  }
  return (
    onRequest &&
    tree && (
      <button className="link" onClick={() => configureTree({ [setting]: 'always' })}>
        Find the {noun} tree’s support ({aboutTime(secondsToWait(engine, tree, settings))})
      </button>
    )
  );
}

export function TreeStatus({ states, settings }: { states: States; settings: TreeSettings }) {
  const all = SIDES.map((side) => states[side]);
  const running = all.find(({ job }) => job.progress)?.job;
  const supported = all.some(({ tree }) => tree?.nodes.some(({ support }) => support !== null));
  return (
    <div className="tree-status">
      {running?.progress ? (
        <ProgressBar progress={running.progress} onCancel={running.cancel} />
      ) : (
        <p className="muted small">
          {supported && <span>{explain(settings)}</span>}{' '}
          {states.samples.tree && (
            <span>Select a branch of {states.samples.noun}s to see what they share.</span>
          )}{' '}
          {SIDES.map((side) => (
            <Hindrance key={side} side={side} state={states[side]} settings={settings} />
          ))}
        </p>
      )}
    </div>
  );
}
