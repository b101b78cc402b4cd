import { INFLUENZA } from '../../catalogue.ts';
import { Alerts } from '../Alerts.tsx';
import { ChooseFiles } from '../common/ChooseFiles.tsx';
import { TaskProgress } from '../common/TaskProgress.tsx';
import { openExample } from '../state/files.ts';
import './welcome.css';

export function Welcome() {
  return (
    <main className="welcome">
      <h1>Which pathways differ between your samples?</h1>
      <p className="lead">
        Eigenpath scores each pathway’s activity in every sample and tests it against your question.
        It all happens in this browser tab: no account, and nothing is sent anywhere.
      </p>
      <Alerts />
      <TaskProgress />
      <div className="welcome-cards">
        <section className="card drop-zone">
          <h2>Drop your files here</h2>
          <dl>
            <dt>Expression values</dt>
            <dd>Counts, TPM or intensities: a table, workbook, GEO download or folder</dd>
            <dt>Sample sheet</dt>
            <dd>Groups and measurements; or type the groups later</dd>
            <dt>Gene sets, probe annotation</dt>
            <dd>Only if you need your own</dd>
          </dl>
          <ChooseFiles primary>Choose files…</ChooseFiles>
        </section>
        <section className="card">
          <h2>Or try a real study</h2>
          <p>
            <b>{INFLUENZA.title}.</b> {INFLUENZA.summary}
          </p>
          <p className="muted small">{INFLUENZA.credit}</p>
          <button onClick={() => void openExample(INFLUENZA)}>Run the example</button>
        </section>
      </div>
      <p className="muted small">
        Method: PLAGE, pathway level analysis of gene expression (Tomfohr, Lu and Kepler,{' '}
        <i>BMC Bioinformatics</i> 2005). For research use.
      </p>
    </main>
  );
}
