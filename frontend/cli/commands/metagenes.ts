import { Command } from 'commander';
import { noteActivity, scoredStudy } from '../../analysis/activity.ts';
import { Analyser } from '../../analysis/analyser.ts';
import { findMetagenes, METAGENES } from '../../analysis/outlook/metagenes.ts';
import { findMetapathways, METAPATHWAYS } from '../../analysis/outlook/metapathways.ts';
import { metageneOutputs, metapathwayOutputs } from '../../analysis/outlook/tables.ts';
import { notesOutput } from '../../analysis/outputs.ts';
import { at, bestOf, indicesOf } from '../../collections.ts';
import type { Project } from '../../project/project.ts';
import type { Settings } from '../../settings.ts';
import type { Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob, type Outcome } from '../job.ts';
import { wholeNumber } from '../options.ts';
import { addQuestionFlags } from '../question-flags.ts';
import { addScoreFlags } from '../score-flags.ts';
import { summarise } from '../summary.ts';

export const command = new Command('metagenes')
  .description('find each pathway’s further metagenes, and the metapathways of all of them')
  .option('--metagenes <n>', 'how many for each pathway', wholeNumber(1, 10), METAGENES)
  .option('--metapathways <n>', 'how many', wholeNumber(1, 50), METAPATHWAYS)
  .addHelpText('after', '\nNothing is tested: a question only decides how the genes are prepared.');
for (const add of [addReadingFlags, addScoreFlags, addQuestionFlags]) add(command);

async function decompose(
  work: Work,
  sources: Source[],
  settings: Settings,
  counts = { metagenes: METAGENES, metapathways: METAPATHWAYS },
): Promise<Outcome> {
  const analyser = new Analyser();
  const prepared = await analyser.prepare(work, sources, settings);
  const activity = await analyser.score(work, prepared, settings);
  const study = scoredStudy(prepared, activity);
  const [metapathways, metagenes] = await Promise.all([
    findMetapathways(work, activity.scores, counts.metapathways),
    findMetagenes(work, study.pathways, counts.metagenes),
  ]);
  const notes = [...study.notes, ...noteActivity(activity, study)];
  return {
    outputs: {
      ...metageneOutputs(study, metagenes),
      ...metapathwayOutputs({ study, activity }, metapathways),
      'notes.txt': notesOutput(notes),
    },
    summary: [
      ...summarise({ study, settings, activity, answer: null, notes }),
      ...metapathways.map(({ share, weights }, k) => {
        const set = bestOf(indicesOf(weights), (i) => Math.abs(at(weights, i))) ?? 0;
        return `  Metapathway ${k + 1}: ${(100 * share).toFixed(1)}% of the variance, led by ${at(study.pathways.sets, set).name}`;
      }),
    ],
  };
}

addJob(command, (work, sources, settings) =>
  decompose(work, sources, settings, command.opts<{ metagenes: number; metapathways: number }>()),
);

export async function rerun(work: Work, project: Project): Promise<Outcome | null> {
  if (!project.kept.metapathways) return null;
  const { loaded, settings } = at(project.studies, project.current);
  return decompose(
    work,
    loaded.map(({ source }) => source),
    settings,
  );
}
