import { scoreActivity } from '../../../frontend/analysis/activity.ts';
import { Analyser } from '../../../frontend/analysis/analyser.ts';
import { buildTree, itemsOf } from '../../../frontend/analysis/tree/build.ts';
import { growTree } from '../../../frontend/analysis/tree/grow.ts';
import { leavesOf } from '../../../frontend/analysis/tree/tree.ts';
import { DEFAULT_SETTINGS } from '../../../frontend/settings.ts';
import { pack } from '../../../frontend/study/rows.ts';

const CALLED = 0.05;

/** Generated genes ignore the sets, so real signatures would be empty. The strongest scores stand in. */
function callsOf(scores) {
  const sizes = pack(scores).values.map(Math.abs).sort();
  const least = sizes[Math.floor((1 - CALLED) * sizes.length)];
  return scores.map((row) => row.map((x) => (Math.abs(x) >= least ? Math.sign(x) : 0)));
}

export async function measure({ work, time, sources, share }, { repeats }) {
  const settings = { ...DEFAULT_SETTINGS, ids: 'literal' };
  const { pathways, samples } = await new Analyser().prepare(work, sources, settings);
  const { scores } = await scoreActivity(work, pathways);
  const names = { samples: samples.names, pathways: pathways.sets.map(({ name }) => name) };

  const seconds = {};
  const task = { repeats, samples: samples.names.length, replicates: settings.tree.replicates };
  for (const [job, values] of Object.entries({ scores, sbef: callsOf(scores) })) {
    const items = itemsOf({ ...names, values }, 'samples');
    const timed = await time(repeats, () => buildTree(work, items, settings.tree, 1));
    const tree = timed.result;
    seconds[job] = timed.seconds;
    task[job] = tree.nodes
      .slice(0, -1)
      .map(({ support }, node) => ({ support, leaves: leavesOf(tree, node) }));
    share(`tree-${job}.f64`, pack(values).values);
  }
  const rows = itemsOf({ ...names, values: scores }, 'pathways');
  seconds.pathways = (await time(repeats, () => growTree(work, rows, settings.tree))).seconds;
  return { seconds, task };
}
