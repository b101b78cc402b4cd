// What every computing command does around its analysis.
import type { Command } from 'commander';
import { nodeHost } from '../../wasm/node-host.ts';
import { Pool } from '../../wasm/pool.ts';
import type { Outputs } from '../analysis/tables.ts';
import type { Settings } from '../settings.ts';
import type { Source } from '../study/source.ts';
import type { Work } from '../work.ts';
import { assets, writeOutputs } from './files.ts';
import { settingsFrom, wholeNumber, type Flags } from './flags.ts';
import { addInputFlags, readInputs, type InputFlags } from './inputs.ts';

interface JobFlags extends Flags, InputFlags {
  out: string;
  workers?: number;
}

type Job = (
  work: Work,
  sources: Source[],
  settings: Settings,
) => Promise<{ outputs: Outputs; summary: string[]; stale?: string[] }>;

async function run(job: Job, flags: JobFlags): Promise<void> {
  const settings = settingsFrom(flags);
  const pool = new Pool(nodeHost(new URL(/* @vite-ignore */ '.', import.meta.url)), flags.workers);
  try {
    pool.warm();
    const work = { pool, assets };
    const {
      outputs,
      summary,
      stale = [],
    } = await job(work, await readInputs(work, flags), settings);
    await writeOutputs(flags.out, outputs, stale);
    console.log(
      [...summary, `Wrote ${Object.keys(outputs).join(', ')} to ${flags.out}.`].join('\n'),
    );
  } finally {
    pool.close();
  }
}

export function addJob(command: Command, job: Job): Command {
  return addInputFlags(command)
    .option('--workers <n>', 'threads to use (default: one for each core)', wholeNumber(1, 64))
    .requiredOption('--out <dir>', 'the folder to write to')
    .action((flags: JobFlags) => run(job, flags));
}
