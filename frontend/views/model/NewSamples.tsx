import { useCallback } from 'react';
import type { Model } from '../../analysis/model/model.ts';
import { placeSamples } from '../../analysis/model/place.ts';
import { InputError, type Choice } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { openForModel, openSamples, scoreStudy } from './files.ts';
import { PickFiles } from './PickFiles.tsx';
import { SampleReport } from './SampleReport.tsx';
import { useModel } from './store.ts';

function answer({ patch }: Choice): void {
  const { settings } = useModel.getState();
  const filters = [...settings.filters, ...(patch.filters ?? [])];
  useModel.setState({ settings: { ...settings, ...patch, filters } });
}

/** Its choices are about the new samples, so they must not reach the study's settings. */
function Refusal({ error: { message, choices, needs } }: { error: InputError }) {
  return (
    <div className="alert" role="alert">
      <div>
        <p>{message}</p>
        <div className="buttons">
          {choices.map((choice) => (
            <button key={choice.label} onClick={() => answer(choice)}>
              {choice.label}
            </button>
          ))}
          {needs === 'annotation' && (
            <PickFiles onPick={(files) => openSamples(files, needs)}>
              Add a probe annotation…
            </PickFiles>
          )}
          <PickFiles onPick={openForModel}>Choose another file…</PickFiles>
        </div>
      </div>
    </div>
  );
}

export function NewSamples({ model }: { model: Model }) {
  const { sources, settings } = useModel();
  const hasStudy = useStore((state) => state.samples !== null);
  const place = useCallback(
    async (work: Work) => {
      const placed = await placeSamples(work, model, sources, settings);
      useModel.setState({ names: placed.samples });
      return placed;
    },
    [model, sources, settings],
  );
  const job = useJob(sources.length > 0 ? place : null);

  if (job.error instanceof InputError) return <Refusal error={job.error} />;
  if (sources.length > 0) {
    // One patient's report must never stay in view as if it were the next one's.
    const current = job.progress ? { ...job, value: undefined } : job;
    return <Awaited job={current}>{(placed) => <SampleReport placed={placed} />}</Awaited>;
  }
  return (
    <section className="card model-drop">
      <h1>Drop a new patient’s file here</h1>
      <p className="muted">
        One sample or several, as{' '}
        {model.levels.transform === 'log-cpm' ? 'raw counts' : model.found} from the cohort’s
        platform and pipeline. The genes may be named in another way.
      </p>
      <div className="buttons">
        <PickFiles primary onPick={openForModel}>
          Choose a sample’s file…
        </PickFiles>
        {hasStudy && <button onClick={scoreStudy}>Score the open study</button>}
      </div>
    </section>
  );
}
