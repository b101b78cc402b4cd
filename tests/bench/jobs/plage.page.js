import { scoreActivity } from '../../../frontend/analysis/activity.ts';
import { Analyser } from '../../../frontend/analysis/analyser.ts';
import { testScores } from '../../../frontend/analysis/permutation.ts';
import { DEFAULT_SETTINGS } from '../../../frontend/settings.ts';
import { readSource } from '../../../frontend/study/read/formats.ts';
import { pack } from '../../../frontend/study/rows.ts';

export async function measure(
  { work, time, files, sources, share },
  { questions, repeats, alone },
) {
  const analyser = new Analyser();
  const prepare = (question) =>
    analyser.prepare(work, sources, { ...DEFAULT_SETTINGS, ids: 'literal', question });

  const { pathways } = await prepare(null);
  const plage = await time(repeats, () => scoreActivity(work, pathways));
  const { scores } = plage.result;
  const seconds = { plage: plage.seconds };
  seconds.read = (await time(repeats, () => readSource(work, files[0], 'expression'))).seconds;

  const sets = pathways.sets.map(({ members }) => [...members]);
  const task = { repeats, samples: scores[0].length, sets, groups: {}, p: {}, stepDown: {} };
  for (const [name, question] of Object.entries(questions)) {
    const { design } = (await prepare(question)).plan;
    const test = (guard) =>
      testScores(work, scores, design, {
        permutations: 10_000,
        seed: 1,
        guard,
        signedMaxima: false,
      });
    const classical = await time(repeats, () => test(false));
    seconds[name] = classical.seconds;
    seconds[`${name} guarded`] = (await time(repeats, () => test(true))).seconds;
    if (question.kind !== 'compare') continue;
    task.groups[name] = [...design.labels].map((label) => (Number.isNaN(label) ? -1 : label));
    task.p[name] = [...classical.result.pMaxt];
    task.stepDown[name] = [...classical.result.pStepdown];
  }

  if (!alone) {
    // The peers get the values on a log scale, and only the genes that the sets hold.
    const { rows, recipe } = pathways.genes;
    share('genes.f64', (await work.pool.call('transformRows', pack(rows), recipe)).values);
    share('scores.f64', pack(scores).values);
  }
  return { seconds, task };
}
