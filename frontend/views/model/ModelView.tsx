import { useCallback, useState } from 'react';
import { fitModel } from '../../analysis/model/fit.ts';
import { modelBlob } from '../../analysis/model/kept.ts';
import type { Model } from '../../analysis/model/model.ts';
import { MODEL_FILE } from '../../analysis/model/tables.ts';
import { describeModel } from '../../analysis/model/wording.ts';
import { counted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { NoteList } from '../common/NoteList.tsx';
import { TaskProgress } from '../common/TaskProgress.tsx';
import { saveExport } from '../export/ExportMenu.tsx';
import { engine } from '../state/engine.ts';
import { getState, useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { chooseModel } from './files.ts';
import { NewSamples } from './NewSamples.tsx';
import { PickFiles } from './PickFiles.tsx';
import { NO_MODEL, useModel } from './store.ts';
import './model.css';

async function fitStudy(work: Work): Promise<void> {
  const { loaded, settings } = getState();
  const sources = loaded.map(({ source }) => source);
  const { model, notes } = await fitModel(work, sources, settings);
  work.signal?.throwIfAborted();
  useModel.setState({ model, file: null, unsaved: true, notes });
}

function MakeModel() {
  const study = useStore((state) => state.study);
  const samples = useStore((state) => state.samples);
  const [asked, setAsked] = useState<typeof study>(null);
  const fitting = asked !== null && asked === study;
  const job = useJob(fitting ? fitStudy : null);
  return (
    <section className="card">
      <h2>Make a model from a cohort</h2>
      {study && samples ? (
        <>
          <p>
            It will describe the {counted(samples.names.length, 'sample')} of this study, in its{' '}
            {counted(study.pathways.sets.length, 'pathway')}, whatever the question. A model sees
            only the patterns that vary within its cohort, so include the kinds of patient that you
            want to tell apart, and not the controls alone.
          </p>
          {fitting ? (
            <Awaited job={job}>{() => null}</Awaited>
          ) : (
            <button className="primary" onClick={() => setAsked(study)}>
              Make the model
            </button>
          )}
        </>
      ) : (
        <p className="muted">
          Drop the cohort’s expression values on this page, then come back here.
        </p>
      )}
    </section>
  );
}

function Start() {
  return (
    <>
      <section className="summary">
        <h1>Compare a new patient with a cohort</h1>
        <p className="muted">
          A reference model keeps what is usual for each pathway in a cohort. Save it once; later,
          even one new sample can be placed within that cohort without the cohort’s data.
        </p>
      </section>
      <div className="model-start">
        <MakeModel />
        <section className="card">
          <h2>Use a saved model</h2>
          <p>Drop an .epmodel file on this page, alone or with the patient’s file.</p>
          <PickFiles accept=".epmodel" onPick={chooseModel}>
            Open a model…
          </PickFiles>
        </section>
      </div>
    </>
  );
}

function OpenModel({ model }: { model: Model }) {
  const { file, unsaved, notes } = useModel();
  const save = useCallback(async () => {
    await saveExport({ file: MODEL_FILE, make: () => modelBlob(engine, model) });
    useModel.setState({ unsaved: false });
  }, [model]);
  const close = () => {
    if (!unsaved || confirm('Close this model without saving it?')) useModel.setState(NO_MODEL);
  };
  return (
    <section className="card" aria-label="Reference model">
      <div className="spread model-head">
        <div>
          <h2>{file ?? 'Your reference model'}</h2>
          <p className="muted">{describeModel(model)}</p>
        </div>
        <div className="buttons">
          <button className={unsaved ? 'primary' : undefined} onClick={() => void save()}>
            Save the model
          </button>
          <button onClick={close}>Close</button>
        </div>
      </div>
      {!file && (
        <p className="small">
          The file holds each gene’s mean and deviation, and each pathway’s weights and smoothed
          quantiles: no sample’s name, values or scores. It is still made from patients’ data, and
          someone who has a person’s profile could tell whether they were in the cohort.
        </p>
      )}
      <NoteList notes={notes.filter(({ important }) => important)} />
    </section>
  );
}

export function ModelView() {
  const model = useModel((state) => state.model);
  const alone = useStore((state) => state.loaded.length === 0);
  return (
    <>
      {alone && <TaskProgress />}
      {model ? (
        <>
          <OpenModel model={model} />
          <NewSamples model={model} />
        </>
      ) : (
        <Start />
      )}
    </>
  );
}
