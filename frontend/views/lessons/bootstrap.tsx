import { profilesOf } from '../../analysis/tree/activity.ts';
import { buildTree, itemsOf } from '../../analysis/tree/build.ts';
import { nodeOf } from '../../analysis/tree/groups.ts';
import { growTree } from '../../analysis/tree/grow.ts';
import { leavesOf, percentOf, type Tree } from '../../analysis/tree/tree.ts';
import { INFLUENZA } from '../../catalogue.ts';
import { at, bestOf, countOf, indicesOf, pick } from '../../collections.ts';
import type { HeatmapModel } from '../../figures/heatmap/model.ts';
import { sampleAxis } from '../../figures/heatmap/samples.ts';
import { counted, whole } from '../../messages.ts';
import { pack } from '../../study/rows.ts';
import type { Work } from '../../work.ts';
import { engine } from '../state/engine.ts';
import { influenza, once, type Lesson, type Scene } from './lesson.ts';
import { choose, type Choices } from './store.ts';

const MOST_SHOWN = 30;

const grown = once(async () => {
  const result = await influenza();
  const { tree: settings, seed } = result.settings;
  const profiles = profilesOf(result);
  const items = itemsOf(profiles, 'samples');
  const replicates = indicesOf({ length: MOST_SHOWN }).map(async (index) => {
    const counts = await engine.pool.call('traceReplicate', pack(profiles.values), index, seed);
    const rows = indicesOf(counts).flatMap((row) => Array<number>(at(counts, row)).fill(row));
    const values = pick(profiles.values, rows);
    return { rows, values, tree: await growTree(engine, { ...items, values }, settings) };
  });
  return {
    values: profiles.values,
    replicates: await Promise.all(replicates),
    tree: await buildTree(engine, items, settings, seed),
  };
});

function supportOf({ nodes }: Tree, node: number): number {
  return percentOf(nodes[node]?.support ?? 0);
}

async function draw(_: Work, { replicate, branch }: Choices): Promise<Scene> {
  const { study, settings } = await influenza();
  const { values, tree, replicates } = await grown();
  const branches = indicesOf(tree.nodes).slice(0, -1);
  const middling = bestOf(branches, (node) => -Math.abs(supportOf(tree, node) - 60)) ?? 0;
  const selected = new Set(branch.length > 0 ? branch : leavesOf(tree, middling));
  const support = nodeOf(tree, selected)?.support;
  const shown = at(replicates, replicate - 1);
  const recovered = countOf(replicates.slice(0, replicate), (each) => nodeOf(each.tree, selected));

  const axis = sampleAxis(study.samples, study.plan);
  const titles = study.pathways.sets.map(({ title }) => title);
  const heatmap = (
    name: string,
    model: Pick<HeatmapModel, 'values'>,
    labels: string[],
    of: Tree,
  ): HeatmapModel => ({
    name,
    values: model.values,
    unit: 'Activity',
    scale: { kind: 'diverging', limit: 0.6 },
    height: 200,
    rows: { noun: 'pathway', labels },
    columns: {
      ...axis,
      tracks: axis.tracks?.slice(0, 1),
      tree: of,
      selected,
      onSelect: (items) => choose({ branch: items }),
    },
  });
  const supports = branches.map((node) => supportOf(tree, node));
  const largest = bestOf(branches, (node) => leavesOf(tree, node).length) ?? 0;
  const all = whole(settings.tree.replicates);
  return {
    controls: (
      <>
        <button
          className="primary"
          onClick={() => choose({ replicate: (replicate % MOST_SHOWN) + 1 })}
        >
          Draw the pathways again
        </button>
        <span className="muted">Choose another branch in the first tree to follow it.</span>
      </>
    ),
    findings: [
      `Replicate ${replicate} drew ${new Set(shown.rows).size} different pathways of the ${titles.length}, some of them several times.`,
      typeof support === 'number'
        ? `The marked branch of ${counted(selected.size, 'sample')} ${nodeOf(shown.tree, selected) ? 'is' : 'is not'} in its tree. It was in ${recovered} of ${counted(replicate, 'replicate')} so far, and is in ${percentOf(support)}% of all ${all}: that is its support.`
        : 'The marked samples are no branch of the first tree, so they have no support to follow.',
    ],
    figures: [
      [
        heatmap('The tree of all pathways, with support', { values }, titles, tree),
        heatmap(`The tree of replicate ${replicate}`, shown, pick(titles, shown.rows), shown.tree),
      ],
    ],
    questions: [
      [
        'How many samples does the largest branch hold, and what is its support?',
        `${leavesOf(tree, largest).length} samples, which stay together in ${supportOf(tree, largest)}% of ${all} replicates.`,
      ],
      [
        'What is the lowest support in the tree? What would you say about that branch in a paper?',
        `${Math.min(...supports)}%. Nothing: another choice of pathways would often have joined those samples differently.`,
      ],
      [
        'Does a support of 100% show that a group is a real kind of patient?',
        'No. It shows that the grouping does not hang on a few pathways. A batch gets 100% too, and pathways that share genes raise the numbers.',
      ],
    ],
  };
}

export const bootstrap: Lesson = {
  id: 'bootstrap',
  title: 'What bootstrap support means',
  example: INFLUENZA,
  text: [
    'Clustering always gives a tree, even of noise. To see which branches to believe, we ask whether they would have appeared with a slightly different list of pathways.',
    'We draw 50 pathways from the 50, at random and with repeats, and grow the tree again. The number on a branch is how often exactly its samples come out together.',
  ],
  terms: {
    Branch: 'A point of the tree, with all the samples below it.',
    Replicate: 'One random draw of pathways, and its tree.',
    'Bootstrap support': 'The percentage of replicates that hold the branch.',
  },
  draw,
};
