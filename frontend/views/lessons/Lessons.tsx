import type { Plot } from '@observablehq/plot';
import { useCallback, type PointerEvent } from 'react';
import { at } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { Heatmap } from '../../figures/heatmap/Heatmap.tsx';
import type { Work } from '../../work.ts';
import { Awaited } from '../common/Awaited.tsx';
import { usePlace } from '../state/route.ts';
import { useJob } from '../state/useJob.ts';
import { barcode } from './barcode.tsx';
import { bootstrap } from './bootstrap.tsx';
import { saveHandout } from './handout.ts';
import type { Lesson, PlotFigure, Scene } from './lesson.ts';
import { maxT } from './max-t.tsx';
import { metagene } from './metagene.tsx';
import { useLesson } from './store.ts';
import './lessons.css';

const LESSONS = [metagene, maxT, barcode, bootstrap];

function Plotted({ onDrag, ...figure }: PlotFigure) {
  const drag = (event: PointerEvent<HTMLElement>) => {
    const place = event.currentTarget;
    if (event.type === 'pointerdown' && (event.target as Element).closest('svg'))
      place.setPointerCapture(event.pointerId);
    const svg = place.querySelector<SVGSVGElement & Plot>('svg');
    if (svg && place.hasPointerCapture(event.pointerId))
      onDrag?.(Number(svg.scale('x')?.invert?.(event.clientX - svg.getBoundingClientRect().left)));
  };
  return (
    <div {...(onDrag && { className: 'draggable', onPointerDown: drag, onPointerMove: drag })}>
      <Figure {...figure} title={figure.name} />
    </div>
  );
}

function Questions({ lesson, scene }: { lesson: Lesson; scene: Scene }) {
  const typed = useLesson((state) => state.typed);
  return (
    <section className="card">
      <h2>Questions</h2>
      <ol className="questions">
        {scene.questions.map(([question, answer]) => (
          <li key={question}>
            <label>
              {question}
              <textarea
                rows={1}
                value={typed[question] ?? ''}
                onChange={({ target }) =>
                  useLesson.setState({ typed: { ...typed, [question]: target.value } })
                }
              />
            </label>
            <details>
              <summary>Show the answer</summary>
              {answer}
            </details>
          </li>
        ))}
      </ol>
      <div className="buttons">
        <button className="primary" onClick={() => void saveHandout(lesson, scene, 'typed')}>
          Save a report to hand in
        </button>
        <button onClick={() => void saveHandout(lesson, scene, 'right')}>
          Save the answers, to print
        </button>
      </div>
    </section>
  );
}

function Stage({ scene: { controls, caution, findings, figures } }: { scene: Scene }) {
  return (
    <section className={caution ? 'card pretend' : 'card'} aria-label="Try it">
      <div className="buttons">{controls}</div>
      <div className="told" role="status">
        {caution && <p className="caution">{caution}</p>}
        {findings.map((text, i) => (
          <p key={i}>{text}</p>
        ))}
      </div>
      {figures.map((row, i) => (
        <div key={i} className="side-by-side">
          {row.map((figure, j) => (
            <div key={j}>
              <h2>{figure.name}</h2>
              {'options' in figure ? <Plotted {...figure} /> : <Heatmap {...figure} />}
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}

function Page({ lesson }: { lesson: Lesson }) {
  const choices = useLesson((state) => state.choices);
  const job = useJob(useCallback((work: Work) => lesson.draw(work, choices), [lesson, choices]));
  const { title, text, terms, example } = lesson;
  return (
    <>
      <div className="side-by-side">
        <div className="told">
          <h1>{title}</h1>
          {text.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
          <p className="muted small">
            Real data: {example.summary} {example.credit}{' '}
            <a href={`#example/${example.id}`}>Open the full analysis</a>
          </p>
        </div>
        <dl className="card">
          {Object.entries(terms).map(([term, meaning]) => (
            <div key={term}>
              <dt>{term}</dt> <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Awaited job={job}>
        {(scene) => (
          <>
            <Stage scene={scene} />
            <Questions lesson={lesson} scene={scene} />
          </>
        )}
      </Awaited>
    </>
  );
}

export function Lessons() {
  const place = usePlace();
  const lesson = LESSONS.find(({ id }) => id === place) ?? at(LESSONS, 0);
  return (
    <div className="lessons">
      <nav aria-label="Lessons">
        {LESSONS.map(({ id, title }, i) => (
          <a key={id} href={`#lessons/${id}`} aria-current={id === lesson.id}>
            {i + 1}. {title}
          </a>
        ))}
      </nav>
      <Page key={lesson.id} lesson={lesson} />
    </div>
  );
}
