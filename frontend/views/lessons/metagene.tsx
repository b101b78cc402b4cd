import { listGenes } from '../../analysis/pathway.ts';
import { formatSigned } from '../../analysis/wording.ts';
import { INFLUENZA } from '../../catalogue.ts';
import { at, bestOf, countOf, indicesOf, pick } from '../../collections.ts';
import { activityByGroup } from '../../figures/activity-plots.ts';
import { bandOfSample, bandsFor } from '../../figures/bands.ts';
import type { HeatmapModel } from '../../figures/heatmap/model.ts';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import { pack, rowsOf, type Rows } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import { percent } from '../results/columns.tsx';
import { influenza, type Lesson, type Scene } from './lesson.ts';
import { PathwayChoice } from './PathwayChoice.tsx';
import { choose, START, type Choices } from './store.ts';

const GENES_SHOWN = 20;

async function questions(work: Work): Promise<Scene['questions']> {
  const result = await influenza();
  const { sets } = result.study.pathways;
  const { varianceExplained, noiseBaseline } = result.activity;
  const set = sets.findIndex(({ name }) => name === START.choices.metagene);
  const genes = await listGenes(work, result, set);
  const heaviest = at(genes, 0);
  const weakest = bestOf(indicesOf(sets), (i) => -at(varianceExplained, i)) ?? 0;
  const { title } = at(sets, set);
  return [
    [
      `How much of the variation in “${title}” does one pattern explain, and how much would it explain of noise?`,
      `${percent(at(varianceExplained, set))}, against ${percent(at(noiseBaseline, set))} of noise of the same shape.`,
    ],
    [
      'Which gene has the largest weight there, and what does a negative weight mean?',
      `${heaviest.name} (${formatSigned(heaviest.weight, 3)}). A gene with a negative weight falls when the activity rises; ${countOf(genes, ({ weight }) => weight < 0)} of the ${genes.length} do.`,
    ],
    [
      `Choose “${at(sets, weakest).title}”. Is one number for each sample a fair summary of it?`,
      `Less so. The pattern explains ${percent(at(varianceExplained, weakest))}, the least of all ${sets.length} pathways, so much is left in the residual.`,
    ],
  ];
}

async function draw(work: Work, choices: Choices): Promise<Scene> {
  const result = await influenza();
  const { samples, plan, pathways } = result.study;
  const set = pathways.sets.findIndex(({ name }) => name === choices.metagene);
  const { title } = at(pathways.sets, set);
  const genes = await listGenes(work, result, set);
  const values = genes.map((gene) => gene.values);
  const weights = Float64Array.from(genes, ({ weight }) => weight);
  const { fit, residual } = await work.pool.call('splitMetagene', pack(values), weights.slice());

  // Evenly spaced by weight, so that the weak and the contrary genes are seen too.
  const count = Math.min(GENES_SHOWN, genes.length);
  const shown = indicesOf({ length: count }).map((i) =>
    Math.round((i * (genes.length - 1)) / (count - 1)),
  );
  const weight = (row: number) => at(weights, at(shown, row));
  const axis = sampleAxis(samples, plan);
  const heatmap = (name: string, rows: Rows, weighted = false): HeatmapModel => ({
    name,
    values: pick(rows, shown),
    height: 300,
    unit: 'Standardised expression',
    scale: { kind: 'diverging', limit: 2.5 },
    rows: {
      noun: 'gene',
      labels: pick(genes, shown).map((gene) => gene.name),
      side: weighted
        ? { title: 'Weight', text: (row) => formatSigned(weight(row)), value: weight, bars: true }
        : undefined,
    },
    columns: { ...axis, tracks: axis.tracks?.slice(0, 1) },
  });

  const scores = at(result.activity.scores, set);
  const bands = bandsFor(samples, plan);
  const clouds = await work.pool.call(
    'describeClouds',
    scores.slice(),
    scores.slice(),
    bandOfSample(bands, scores.length),
  );
  return {
    controls: (
      <PathwayChoice
        sets={pathways.sets}
        value={choices.metagene}
        onChange={(metagene) => choose({ metagene })}
      />
    ),
    findings: [
      `${title}: one pattern explains ${percent(at(result.activity.varianceExplained, set))} of the variation in ${genes.length} genes, where noise would give ${percent(at(result.activity.noiseBaseline, set))}. ${count} of them are shown, evenly spaced by weight.`,
    ],
    figures: [
      [heatmap('1. What was measured', values), heatmap('2. Weight × activity', rowsOf(fit), true)],
      [
        heatmap('3. What is left (1 minus 2)', rowsOf(residual)),
        {
          name: '4. The activity of each sample',
          options: activityByGroup({
            score: 'PLAGE',
            scores,
            samples: samples.names,
            bands,
            clouds,
          }),
        },
      ],
    ],
    questions: await questions(work),
  };
}

export const metagene: Lesson = {
  id: 'metagene',
  title: 'What a metagene is',
  example: INFLUENZA,
  text: [
    'A pathway has many genes, and we want one number for each sample. PLAGE looks for the one pattern across the samples that the genes share best. Each gene follows that pattern to some degree: its weight. Each sample has some level of it: its activity.',
    'Weight times activity rebuilds the table as well as one pattern can. If little is left over, the activity is a fair summary. The groups play no part in any of this.',
  ],
  terms: {
    Standardised: 'Shifted and scaled so that every gene has mean 0 and standard deviation 1.',
    Metagene: 'The list of weights. It is the first singular vector of the table.',
    'Rank-one approximation': 'The table rebuilt from one list of weights and one of activities.',
    Residual: 'The measured value minus the rebuilt one.',
  },
  draw,
};
