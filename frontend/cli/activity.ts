import { Command, Option } from 'commander';
import { nodeHost } from '../../wasm/node-host.ts';
import { Pool } from '../../wasm/pool.ts';
import { Analyser, type Result } from '../analysis/analyser.ts';
import { outputsOf } from '../analysis/tables.ts';
import { ALPHA, describeDirection, describeQuestion, formatP } from '../analysis/wording.ts';
import { at } from '../collections.ts';
import { counted, examples } from '../messages.ts';
import { assets, writeOutputs } from './files.ts';
import { addSettingFlags, settingsFrom, wholeNumber, type Flags } from './flags.ts';
import { addInputFlags, readInputs, type InputFlags } from './inputs.ts';

interface ActivityFlags extends Flags, InputFlags {
  out: string;
  workers?: number;
}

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

async function run(flags: ActivityFlags): Promise<void> {
  const settings = settingsFrom(flags);
  const pool = new Pool(nodeHost(new URL(/* @vite-ignore */ '.', import.meta.url)), flags.workers);
  try {
    pool.warm();
    const work = { pool, assets };
    const result = await new Analyser().run(work, await readInputs(work, flags), settings);
    const outputs = outputsOf(result);
    await writeOutputs(flags.out, outputs, ['tests.tsv']);
    console.log(
      [...summarise(result), `Wrote ${Object.keys(outputs).join(', ')} to ${flags.out}.`].join(
        '\n',
      ),
    );
  } finally {
    pool.close();
  }
}

export function activityCommand(): Command {
  const command = new Command('activity')
    .description('score pathway activity, and test it if a question is given')
    .addOption(new Option('--method <method>', 'how to score').choices(['plage']).default('plage'))
    .option('--workers <n>', 'threads to use (default: one for each core)', wholeNumber(1, 64))
    .requiredOption('--out <dir>', 'the folder to write to');
  return addSettingFlags(addInputFlags(command)).action(run);
}
