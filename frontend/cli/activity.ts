import { Command, Option } from 'commander';
import { Analyser, type Result } from '../analysis/analyser.ts';
import { outputsOf } from '../analysis/tables.ts';
import { ALPHA, describeDirection, describeQuestion, formatP } from '../analysis/wording.ts';
import { at } from '../collections.ts';
import { counted, examples } from '../messages.ts';
import { addQuestionFlags, addReadingFlags } from './flags.ts';
import { addJob } from './job.ts';

function summarise({ study, answer, notes }: Result): string[] {
  const { sets } = study.pathways;
  const lines = [
    `${counted(sets.length, 'set')} scored from ${counted(study.genes.names.length, 'gene')} and ${counted(study.samples.names.length, 'sample')} (${study.scaling.found}, ${study.scaling.done}).`,
    ...notes
      .filter(({ important }) => important)
      .map(({ text, names }) => `Note: ${text}${names ? ` (${examples(names)})` : ''}`),
  ];
  if (!answer) return lines;
  const hits = answer.findings.filter(({ pFwer }) => pFwer < ALPHA);
  return [
    ...lines,
    `${describeQuestion(answer.plan)}: ${counted(hits.length, 'set')} with p_fwer below ${ALPHA}; the smallest attainable p is ${formatP(answer.smallestP)}.`,
    ...hits
      .slice(0, 10)
      .map(
        (hit) =>
          `  ${at(sets, hit.set).name}: ${describeDirection(answer.plan, hit)}, p_fwer ${formatP(hit.pFwer)}`,
      ),
  ];
}

export function activityCommand(): Command {
  const command = new Command('activity')
    .description('score pathway activity, and test it if a question is given')
    .addOption(new Option('--method <method>', 'how to score').choices(['plage']).default('plage'))
    .option('--ranks', 'rank each gene across samples first, to tame an outlying sample');
  return addJob(addQuestionFlags(addReadingFlags(command)), async (work, sources, settings) => {
    const result = await new Analyser().run(work, sources, settings);
    return { outputs: outputsOf(result), summary: summarise(result), stale: ['tests.tsv'] };
  });
}
