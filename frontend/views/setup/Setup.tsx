import { useState } from 'react';
import { ChooseFiles } from '../common/ChooseFiles.tsx';
import { TaskProgress } from '../common/TaskProgress.tsx';
import { SetBrowser } from '../sets/SetBrowser.tsx';
import { PairPrompt } from '../signature/PairPrompt.tsx';
import { run } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';
import { Filters } from './Filters.tsx';
import { GroupEditor } from './GroupEditor.tsx';
import { Options } from './Options.tsx';
import { QuestionForm } from './QuestionForm.tsx';
import { MethodField } from './ScoreOptions.tsx';
import { SourceList } from './SourceList.tsx';
import { Studies } from './Studies.tsx';
import './setup.css';

function RunButton() {
  const busy = useStore(({ task }) => task !== null && task.kind !== 'prepare');
  const preparing = useStore(({ task, study }) => task !== null && !study);
  const possible = useStore(({ study, problem }) => study !== null || !problem);
  const asked = useStore(({ settings }) => settings.question !== null);
  if (busy || preparing) return <TaskProgress />;
  return (
    <button
      className={asked ? 'primary' : undefined}
      disabled={!possible}
      onClick={() => void run()}
    >
      {asked ? 'Run analysis' : 'Score without a test'}
    </button>
  );
}

export function Setup() {
  const allSamples = useStore((state) => state.allSamples);
  const samples = useStore((state) => state.samples);
  const [dialog, setDialog] = useState<'sets' | 'groups' | null>(null);
  const close = () => setDialog(null);
  return (
    <aside className="setup" aria-label="Analysis">
      <div className="setup-steps">
        <Studies />
        <section>
          <div className="spread">
            <h2>Data</h2>
            <ChooseFiles>Add files…</ChooseFiles>
          </div>
          <SourceList sets={false} />
        </section>
        <section>
          <div className="spread">
            <h2>Gene sets</h2>
            <button onClick={() => setDialog('sets')}>Browse…</button>
          </div>
          <SourceList sets />
        </section>
        {allSamples && samples && (
          <>
            <Filters all={allSamples} kept={samples.names.length} />
            <section>
              <div className="spread">
                <h2>Question</h2>
                <button onClick={() => setDialog('groups')}>Type groups…</button>
              </div>
              <QuestionForm samples={samples} />
              {samples.columns.length === 1 && <PairPrompt samples={samples} />}
              <MethodField />
            </section>
          </>
        )}
        <Options />
      </div>
      <footer>
        <RunButton />
      </footer>
      {dialog === 'sets' && <SetBrowser onClose={close} />}
      {dialog === 'groups' && allSamples && <GroupEditor samples={allSamples} onClose={close} />}
    </aside>
  );
}
