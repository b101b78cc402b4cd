import { EXAMPLES } from '../../catalogue.ts';
import { Alerts } from '../Alerts.tsx';
import { ChooseFiles } from '../common/ChooseFiles.tsx';
import { TaskProgress } from '../common/TaskProgress.tsx';
import { KeptProject } from '../share/Storage.tsx';
import { openExample } from '../state/files.ts';
import { allTabs, isEntrance } from '../tabs.ts';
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
      <KeptProject />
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
            <dt>Or something saved</dt>
            <dd>A project, signature library, reference model or ranked list</dd>
          </dl>
          <ChooseFiles primary>Choose files…</ChooseFiles>
        </section>
        <section className="card examples">
          <h2>Or try a real study</h2>
          {EXAMPLES.map((example, i) => (
            <div key={example.id}>
              <p>
                <b>{example.title}</b>
                <br />
                {example.summary}
              </p>
              <details className="muted small">
                <summary>Source</summary>
                {example.credit}
              </details>
              <button
                aria-label={i === 0 ? undefined : `Open ${example.title}`}
                onClick={() => void openExample(example)}
              >
                {i === 0 ? 'Run the example' : 'Open'}
              </button>
            </div>
          ))}
        </section>
      </div>
      <nav className="buttons" aria-label="Without a study">
        <span className="muted">Without a study:</span>
        {allTabs()
          .filter(isEntrance)
          .map(({ id, label }) => (
            <a key={id} href={`#${id}`}>
              {label}
            </a>
          ))}
      </nav>
      <p className="muted small">
        Methods: PLAGE (Tomfohr, Lu and Kepler 2005) and pathway signatures (Beltrame et al. 2009),
        with GSEA, GSVA and others beside them. For research use.
      </p>
    </main>
  );
}
