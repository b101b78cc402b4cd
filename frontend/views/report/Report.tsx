import type { Study } from '../../analysis/analyser.ts';
import { whole, type Note } from '../../messages.ts';
import { NoteList } from '../common/NoteList.tsx';
import { ScaleField } from '../setup/Options.tsx';
import { update } from '../state/analysis.ts';
import { answersIn } from '../state/answers.ts';
import { keyOf } from '../state/files.ts';
import { useStore } from '../state/store.ts';
import { SourceCard } from './SourceCard.tsx';
import './report.css';

const TOPICS: Record<Note['topic'], string> = {
  files: 'Files',
  samples: 'Samples',
  values: 'Values',
  genes: 'Genes',
  sets: 'Gene sets',
  test: 'Question',
};

function Overview({ study: { samples, genes, pathways, scaling } }: { study: Study }) {
  return (
    <div className="tiles">
      <p className="card">
        <b>{whole(samples.names.length)}</b>samples
      </p>
      <p className="card">
        <b>{whole(genes.names.length)}</b>usable genes
      </p>
      <p className="card">
        <b>{whole(pathways.sets.length)}</b>pathways
      </p>
      <div className="card scale-tile">
        <p>
          <b>{scaling.found}</b>
          {scaling.done}
        </p>
        <ScaleField />
      </div>
    </div>
  );
}

function Answers() {
  const answers = answersIn(useStore((state) => state.settings));
  return answers.length === 0 ? null : (
    <section className="card">
      <h2>What you decided</h2>
      {answers.map(({ label, patch }) => (
        <p key={label}>
          {label}{' '}
          <button className="link" onClick={() => update(patch)}>
            Undo
          </button>
        </p>
      ))}
    </section>
  );
}

export function Report() {
  const loaded = useStore((state) => state.loaded);
  const study = useStore((state) => state.study);
  const example = useStore((state) => state.example);
  const notes = study?.notes ?? loaded.flatMap(({ source }) => source.notes);
  const files = loaded.filter(({ origin }) => origin === 'file' || origin === 'example');
  return (
    <>
      {example && (
        <p>
          <b>{example.title}.</b> {example.summary} <span className="muted">{example.credit}</span>
        </p>
      )}
      {study && <Overview study={study} />}
      <Answers />
      {notes.length > 0 && (
        <section className="card">
          <h2>What was assumed, changed or left out</h2>
          <dl className="topics">
            {Object.entries(TOPICS).map(([topic, title]) => {
              const own = notes.filter((note) => note.topic === topic);
              return (
                own.length > 0 && (
                  <div key={topic}>
                    <dt>{title}</dt>
                    <dd>
                      <NoteList notes={own} />
                    </dd>
                  </div>
                )
              );
            })}
          </dl>
        </section>
      )}
      {files.length > 0 && (
        <section className="card">
          <h2>How the files were read</h2>
          {files.map(({ source }) => (
            <SourceCard key={keyOf(source)} source={source} open={files.length <= 4} />
          ))}
        </section>
      )}
    </>
  );
}
