import * as Plot from '@observablehq/plot';
import { makeSignatures } from '../../analysis/signature/make.ts';
import { takeRatios } from '../../analysis/signature/ratios.ts';
import { buildTree, itemsOf } from '../../analysis/tree/build.ts';
import { EXAMPLES } from '../../catalogue.ts';
import { at, bestOf, countOf, indicesOf } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { Select } from '../common/controls.tsx';
import { barcodeFigure } from '../signature/figure.ts';
import { engine } from '../state/engine.ts';
import { once, readExample, type Lesson, type Scene } from './lesson.ts';
import { choose, useLesson, type Choices } from './store.ts';

const THREE_STUDIES = at(EXAMPLES, 2);
const CUTOFF = { min: 0.5, max: 5, step: 0.1 };
const COLOURS = { down: '#3a83c6', unchanged: '#97a3b0', up: '#d6453d' };

const study = once(() => readExample(THREE_STUDIES));

async function signWith(work: Work, sigmas: number) {
  const input = await study();
  const { settings } = input;
  const signature = { ...settings.signature, sigmas };
  return makeSignatures(work, [{ ...input, settings: { ...settings, signature } }]);
}

const questions = once(async (): Promise<Scene['questions']> => {
  const [usual, strict] = [await signWith(engine, 2), await signWith(engine, 4)];
  const { label, test } = at(usual.origins, 0);
  const ups = (set: number) => countOf(usual.signatures, ({ sbef }) => sbef[set] === 1);
  const commonest = bestOf(indicesOf(usual.sets), ups) ?? 0;
  const later = at(strict.origins, 0).test;
  return [
    [
      `At a cut-off of 2, how many genes changed in ${label}, and how many pathways are called?`,
      `${test.up} up and ${test.down} down, of ${whole(test.measured)}; ${counted(test.calls, 'pathway')}.`,
    ],
    [
      'What happens to that sample at a cut-off of 4?',
      `${counted(later.up + later.down, 'gene')} and ${counted(later.calls, 'pathway')} remain. A call that survives a wide range of cut-offs deserves more trust.`,
    ],
    [
      'At a cut-off of 2, name a pathway that is up in the most volunteers. Does that show it is so in everyone with influenza?',
      `${at(usual.sets, commonest).title}, in ${ups(commonest)} of ${usual.origins.length}. No: each test is about the genes of one person, and only the agreement between people speaks for others.`,
    ],
  ];
});

function Slider() {
  const sigmas = useLesson((state) => state.choices.sigmas);
  return (
    <label className="field">
      <span>Cut-off</span>
      <input
        type="range"
        {...CUTOFF}
        value={sigmas}
        onChange={({ target }) => choose({ sigmas: target.valueAsNumber })}
      />
      <span aria-hidden>{sigmas.toFixed(1)} standard deviations</span>
    </label>
  );
}

function ratioPlot(ratios: Float64Array, lower: number, upper: number): Plot.PlotOptions {
  const colour = (x: number) =>
    x < lower ? COLOURS.down : x > upper ? COLOURS.up : COLOURS.unchanged;
  const bars = Plot.binX<Plot.RectYOptions>(
    { y: 'count' },
    { x: (x: number) => x, fill: colour, interval: 0.05, inset: 0 },
  );
  return {
    height: 250,
    marginBottom: 40,
    marginTop: 28,
    x: { label: 'log₂ ratio of hour 69 to hour 0', labelAnchor: 'center', labelArrow: 'none' },
    y: {
      label: 'Genes (square-root scale)',
      labelArrow: 'none',
      type: 'sqrt',
      grid: true,
      ticks: 4,
    },
    color: { type: 'identity' },
    marks: [
      Plot.rectY([...ratios], bars),
      Plot.ruleX([lower, upper], { strokeWidth: 2 }),
      Plot.dot([lower, upper], {
        x: (x: number) => x,
        frameAnchor: 'middle',
        r: 7,
        fill: 'var(--paper)',
        stroke: 'currentColor',
        strokeWidth: 2,
      }),
    ],
  };
}

async function draw(work: Work, { volunteer, sigmas }: Choices): Promise<Scene> {
  const answered = await questions();
  const signatures = await signWith(work, sigmas);
  const { label, test, study: signed } = at(signatures.origins, volunteer);
  const ratios = at(await takeRatios(work, signed.ratios, signed.genes), volunteer);
  const { profiles, model } = await barcodeFigure(work, signatures, 'sbef');
  const { tree: settings, seed } = (await study()).settings;
  const called = profiles.sets.length > 0;
  const tree = called ? await buildTree(work, itemsOf(profiles, 'samples'), settings, seed) : null;

  const { lower, upper } = test;
  const onDrag = (x: number) => {
    const wanted = (sigmas * Math.abs(2 * x - lower - upper)) / (upper - lower);
    choose({ sigmas: Math.min(CUTOFF.max, Math.max(CUTOFF.min, Math.round(10 * wanted) / 10)) });
  };
  const columns = {
    ...model.columns,
    tracks: [],
    tree,
    selected: new Set([volunteer]),
    onSelect: ([first = volunteer]: number[]) => choose({ volunteer: first }),
  };
  return {
    controls: (
      <>
        <Select
          label="Volunteer’s sample"
          value={String(volunteer)}
          options={signatures.origins.map((origin, j) => [String(j), origin.label])}
          onChange={(j) => choose({ volunteer: Number(j) })}
        />
        <Slider />
      </>
    ),
    findings: [
      `At ${sigmas.toFixed(1)} standard deviations, ${label} has ${counted(test.up, 'gene')} up and ${whole(test.down)} down, of ${whole(test.measured)}, and ${counted(test.calls, 'pathway')} with a call. Over all ${signatures.origins.length} volunteers, ${whole(profiles.sets.length)} of ${signatures.sets.length} pathways have one.`,
    ],
    figures: [
      [
        {
          name: `The ratios of ${label}`,
          options: ratioPlot(ratios, lower, upper),
          legend: Object.entries(COLOURS).map(([name, colour]) => ({ label: name, colour })),
          onDrag,
        },
        ...(called ? [{ ...model, name: 'Each volunteer’s barcode', columns }] : []),
      ],
    ],
    questions: answered,
  };
}

export const barcode: Lesson = {
  id: 'barcode',
  title: 'From ratios to a barcode',
  example: {
    ...THREE_STUDIES,
    summary: '9 volunteers fell ill with influenza. How did each one’s blood change in 69 hours?',
  },
  text: [
    'With one sample before and one after, there is nothing to shuffle. But each gene has a ratio, and the few far from the middle count as changed. Drag the lines, or move the slider, to choose how far.',
    'A pathway that holds more of the changed genes than chance would give it is called up or down. One person’s calls are their barcode, and people with similar barcodes join early in the tree.',
  ],
  terms: {
    'log₂ ratio': '1 is doubled, −1 is halved, and 0 is no change.',
    'Fisher’s exact test':
      'The chance of so many changed genes in a pathway, if they were scattered at random.',
    Call: 'Up or down where that chance, adjusted for the number of pathways, is at most 0.05.',
    'Barcode (sBEF)': 'A sample’s calls, as −1, 0 and 1.',
  },
  draw,
};
