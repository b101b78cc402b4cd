import { useCallback, useState } from 'react';
import { keyOutput } from '../../analysis/codes.ts';
import { unchanged } from '../../analysis/outputs.ts';
import type { Example } from '../../catalogue.ts';
import { counted } from '../../messages.ts';
import { PROJECT_EXTENSION } from '../../project/project.ts';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { Check, RemoveButton } from '../common/controls.tsx';
import { blobOf } from '../common/Download.tsx';
import { saveExport } from '../export/ExportMenu.tsx';
import { currentCodes, useCoded } from '../export/names.ts';
import { usePinned } from '../export/pinned.ts';
import { save } from '../export/save.ts';
import { linkTo } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { useJob } from '../state/useJob.ts';
import { keep, useKept } from './kept.ts';
import { withProjectFile } from './projects.ts';
import { gatherReport } from './report.ts';
import { reportFile, type Report } from './ReportPage.tsx';
import { EraseButton } from './Storage.tsx';
import './share.css';

function ReportCard({ report }: { report: Report }) {
  const pinned = usePinned();
  const methods = report.sections.flatMap((section) => section.methods ?? []).join('\n\n');
  const [copied, setCopied] = useState(false);
  const whole = {
    ...report,
    sections: [
      ...report.sections,
      {
        title: 'Chosen figures',
        figures: pinned.map(({ name, svg }) => ({ name, svg: () => svg })),
      },
    ],
  };
  return (
    <>
      {methods ? (
        <blockquote aria-label="Methods paragraph" tabIndex={0}>
          {methods}
        </blockquote>
      ) : (
        <p className="muted">Run an analysis, and its methods paragraph appears here.</p>
      )}
      {pinned.length > 0 && (
        <ul className="notes" aria-label="Chosen figures">
          {pinned.map((figure, i) => (
            <li key={i} className="spread">
              {figure.name}
              <RemoveButton
                label={`Remove ${figure.name}`}
                onClick={() =>
                  usePinned.setState(
                    pinned.filter((each) => each !== figure),
                    true,
                  )
                }
              />
            </li>
          ))}
        </ul>
      )}
      <div className="buttons">
        <button
          className="primary"
          onClick={() =>
            void saveExport({ file: 'report.html', make: (rename) => reportFile(whole, rename) })
          }
        >
          Save the report
        </button>
        {methods && isSecureContext && (
          <button
            onClick={() => void navigator.clipboard.writeText(methods).then(() => setCopied(true))}
          >
            {copied ? 'Copied' : 'Copy the methods'}
          </button>
        )}
      </div>
    </>
  );
}

function Names() {
  const coded = useCoded();
  const saveKey = () =>
    saveExport({ file: 'codes.tsv', make: () => blobOf(keyOutput(currentCodes()), unchanged) });
  return (
    <section className="card">
      <h2>Names in what you export</h2>
      <p>
        Names of samples and subjects may identify patients. In tables, figures and the report,
        codes such as S001 can stand for these {counted(currentCodes().size, 'name')}. Coded results
        are still patient data.
      </p>
      <div className="buttons">
        <Check checked={coded} onChange={(on) => useCoded.setState(on, true)}>
          Replace names by codes
        </Check>
        {coded && <button onClick={() => void saveKey()}>Save the key</button>}
      </div>
    </section>
  );
}

function ProjectCard() {
  const { kept } = useKept();
  return (
    <section className="card">
      <h2>Project</h2>
      <p>
        One file with your files and settings. It reopens to the same numbers, here or with{' '}
        <code>eigenpath run</code>. It holds your data whole, with the real names.
      </p>
      <div className="buttons">
        <button
          className="primary"
          onClick={() => void withProjectFile((file) => save(`project${PROJECT_EXTENSION}`, file))}
        >
          Save the project
        </button>
      </div>
      <h3>In this browser</h3>
      <p role="status">
        {kept
          ? `A copy was kept at ${kept.saved.toLocaleString('en-GB')}. Later changes are not in it.`
          : 'No project is kept unless you ask.'}{' '}
        Anyone who uses this browser could open a kept copy, and clearing the browser erases it.
      </p>
      <div className="buttons">
        <button onClick={() => void withProjectFile(keep)}>
          {kept ? 'Replace the kept copy' : 'Keep a copy here'}
        </button>
        <EraseButton />
      </div>
    </section>
  );
}

function Link({ example }: { example: Example }) {
  const settings = useStore((state) => state.settings);
  return (
    <section className="card">
      <h2>Link</h2>
      <p>This opens the example with the present settings, and gives everyone the same numbers.</p>
      <input
        readOnly
        aria-label="Link"
        value={linkTo(example, settings)}
        onFocus={({ target }) => target.select()}
      />
    </section>
  );
}

export function Share() {
  const example = useStore(({ example, loaded }) =>
    loaded.every(({ origin }) => origin === 'example' || origin === 'default') ? example : null,
  );
  const settings = useStore((state) => state.settings);
  const result = useStore((state) => state.result);
  const job = useJob(
    useCallback((work: Work) => gatherReport(work, settings, result), [settings, result]),
  );
  return (
    <div className="share">
      <section className="card">
        <h2>Report</h2>
        <p>
          One page that opens anywhere, with results, figures, import notes, methods, citations,
          versions and seed. To put in any other figure, choose “Add to the report” under Save
          figure.
        </p>
        <Awaited job={job}>{(report) => <ReportCard report={report} />}</Awaited>
      </section>
      <div>
        <Names />
        <ProjectCard />
        {example && <Link example={example} />}
      </div>
    </div>
  );
}
