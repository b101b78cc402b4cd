import * as Plot from '@observablehq/plot';
import { useEffect, useState } from 'react';
import { testScores } from '../../analysis/permutation.ts';
import { ALPHA, formatP } from '../../analysis/wording.ts';
import { INFLUENZA } from '../../catalogue.ts';
import { at, bestOf, countOf, indicesOf } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import { pack, rowsOf } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import { engine } from '../state/engine.ts';
import { influenza, once, type Lesson, type PlotFigure, type Scene } from './lesson.ts';
import { PathwayChoice } from './PathwayChoice.tsx';
import { choose, useLesson, type Choices } from './store.ts';

const SHUFFLES = 1000;
const MOST_PRETENDED = 40;
const TEST = { permutations: SHUFFLES, seed: 1, guard: false, signedMaxima: false };
const [ONE, LARGEST] = ['#56b4e9', '#e69f00'];

/** The test and its shuffles, with the real labels or with those of one shuffle. */
async function experiment(work: Work, labels?: Float64Array) {
  const { activity, answer } = await influenza();
  const design = { ...answer.plan.design, ...(labels && { labels: labels.slice() }) };
  const { statistic, pPerm, pMaxt } = await testScores(work, activity.scores, design, TEST);
  const hits = (p: Float64Array) => countOf([...p], (value) => value < ALPHA);
  return { design, statistic, pPerm, pMaxt, raw: hits(pPerm), adjusted: hits(pMaxt) };
}

async function traced(work: Work, outcome: Awaited<ReturnType<typeof experiment>>) {
  const { activity } = await influenza();
  const trace = await work.pool.call(
    'traceShuffles',
    pack(activity.scores),
    outcome.design,
    SHUFFLES,
    TEST.seed,
  );
  return { ...outcome, ...trace };
}

const real = once(async () => traced(engine, await experiment(engine)));

const pretended = once(async () => {
  const labels = rowsOf((await real()).labels).slice(0, MOST_PRETENDED);
  return Promise.all(labels.map((each) => experiment(engine, each)));
});

function Shuffler() {
  const { shuffles, pretend } = useLesson((state) => state.choices);
  const [filling, setFilling] = useState(false);
  useEffect(() => {
    if (!filling || shuffles >= SHUFFLES) return;
    const timer = setTimeout(
      () => choose({ shuffles: Math.min(SHUFFLES, Math.ceil(1.25 * shuffles + 1)) }),
      130,
    );
    return () => clearTimeout(timer);
  }, [filling, shuffles]);
  const set = (count: number) => {
    setFilling(false);
    choose({ shuffles: count });
  };
  const full = shuffles >= SHUFFLES;
  return (
    <>
      <button disabled={full} onClick={() => set(shuffles + 1)}>
        Shuffle once
      </button>
      <button className="primary" onClick={() => (full ? set(0) : setFilling(true))}>
        {full ? 'Empty the histograms' : `Fill to ${whole(SHUFFLES)}`}
      </button>
      <button onClick={() => choose({ pretend: (pretend % MOST_PRETENDED) + 1 })}>
        {pretend > 0 ? 'Try other shuffled labels' : 'Pretend shuffled labels are real'}
      </button>
      {pretend > 0 && (
        <button onClick={() => choose({ pretend: 0 })}>Restore the real labels</button>
      )}
    </>
  );
}

function histogram(
  name: string,
  values: number[],
  observed: number,
  fill: string,
  shuffled: boolean,
): PlotFigure {
  const end = Math.max(7, Math.ceil(observed + 0.5), Math.ceil(Math.max(0, ...values)));
  const options: Plot.PlotOptions = {
    height: 270,
    marginTop: 44,
    marginBottom: 40,
    x: {
      domain: [0, end],
      label: 'Size of the difference (|t|)',
      labelAnchor: 'center',
      labelArrow: 'none',
    },
    y: { label: 'Shuffles', labelArrow: 'none', grid: true, ticks: 4 },
    marks: [
      Plot.rectY(values, {
        ...Plot.binX({ y: 'count' }, { x: (t: number) => t, interval: 0.2 }),
        fill,
      }),
      Plot.ruleY([0, 4], { strokeOpacity: (y: number) => Number(y === 0) }),
      Plot.ruleX([observed], { strokeWidth: 2 }),
      Plot.text([observed], {
        x: (t: number) => t,
        text: () => `${shuffled ? 'SHUFFLED LABELS' : 'Real labels'}: ${observed.toFixed(2)}`,
        frameAnchor: 'top',
        textAnchor: observed > end / 2 ? 'end' : 'start',
        dy: -14,
        fontWeight: 'bold',
      }),
    ],
  };
  return { name: shuffled ? `${name} (shuffled labels)` : name, options };
}

async function draw(work: Work, { tested, shuffles, pretend }: Choices): Promise<Scene> {
  const { sets } = (await influenza()).study.pathways;
  const [truth, nulls] = [await real(), await pretended()];
  const misleading = indicesOf(sets).filter((i) => at(truth.pPerm, i) < ALPHA);
  const usual = bestOf(misleading, (i) => at(truth.pMaxt, i)) ?? 0;
  const set = tested ? sets.findIndex(({ name }) => name === tested) : usual;
  const shown = pretend > 0 ? await traced(work, at(nulls, pretend - 1)) : truth;

  const observed = Math.abs(at(shown.statistic, set));
  const own = [...at(rowsOf(shown.strengths), set).subarray(0, shuffles)];
  const maxima = [...shown.maxima.subarray(0, shuffles)];
  const reach = (values: number[]) => whole(countOf(values, (t) => t >= observed * (1 - 1e-10)));
  const pValues = (outcome: typeof truth, i: number) =>
    `raw p ${formatP(at(outcome.pPerm, i))}, adjusted p ${formatP(at(outcome.pMaxt, i))}`;
  const tally = (some: typeof nulls) =>
    `${countOf(some, ({ raw }) => raw)} gave a raw p below ${ALPHA}, and ${countOf(some, ({ adjusted }) => adjusted)} an adjusted one`;
  const { name, title } = at(sets, set);
  return {
    controls: (
      <>
        <PathwayChoice sets={sets} value={name} onChange={(next) => choose({ tested: next })} />
        <Shuffler />
      </>
    ),
    caution:
      pretend > 0
        ? `Shuffled labels (try ${pretend}). Nothing shown now is a real finding.`
        : undefined,
    findings: [
      shuffles === 0
        ? `${title} has |t| = ${observed.toFixed(2)}. Shuffle the labels to see what chance gives.`
        : `${title} has |t| = ${observed.toFixed(2)}. Of ${counted(shuffles, 'shuffle')}, ${reach(own)} reached that in this pathway, and ${reach(maxima)} in some pathway${shuffles === SHUFFLES ? `: ${pValues(shown, set)}` : ''}.`,
      `With ${pretend > 0 ? 'these shuffled' : 'the real'} labels, ${shown.raw} of ${sets.length} pathways have a raw p below ${ALPHA}, and ${shown.adjusted} an adjusted one.${pretend > 0 ? ` Of ${counted(pretend, 'try', 'tries')} so far, ${tally(nulls.slice(0, pretend))}.` : ''}`,
    ],
    figures: [
      [
        histogram('This pathway, in each shuffle', own, observed, ONE, pretend > 0),
        histogram(
          `The largest of ${sets.length} pathways, in each shuffle`,
          maxima,
          observed,
          LARGEST,
          pretend > 0,
        ),
      ],
    ],
    questions: [
      [
        `Fill the histograms for “${at(sets, usual).title}”. What are its two p-values, and which would you report?`,
        `With ${whole(SHUFFLES)} shuffles, ${pValues(truth, usual)}. Report the adjusted one, unless the pathway was named before the data were seen.`,
      ],
      [
        'Why does the second histogram lie to the right of the first?',
        `Each of its values is the largest of ${sets.length} tries, and the best of many is seldom small.`,
      ],
      [
        'Try several sets of shuffled labels. How often does some pathway look significant?',
        `Of the ${MOST_PRETENDED} tries, ${tally(nulls)}. In the long run an adjusted one comes in 1 try of 20.`,
      ],
    ],
  };
}

export const maxT: Lesson = {
  id: 'max-t',
  title: 'Why p-values need max-T',
  example: INFLUENZA,
  text: [
    'If illness made no difference, the labels “symptomatic” and “asymptomatic” could be dealt out at random. So we deal them out many times, and see how large a difference chance makes.',
    'But we test 50 pathways and look at the best. The fair rival to our best is chance’s best: the largest t of all pathways in each shuffle. This is the single-step test of the PLAGE paper; the Results view uses a refinement of it.',
  ],
  terms: {
    t: 'The difference between the groups’ means, divided by its standard error.',
    'Raw p':
      'The share of shuffles in which this pathway differs as much. The real labels count as one more.',
    'Adjusted p (max-T)': 'The share of shuffles in which any pathway differs as much.',
    'Family-wise error': 'The chance of even one false finding among all the pathways.',
  },
  draw,
};
