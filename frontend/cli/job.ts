// What every computing command does around its analysis.
import type { Command } from 'commander';
import { nodeHost } from '../../wasm/node-host.ts';
import { Pool } from '../../wasm/pool.ts';
import type { Outputs } from '../analysis/outputs.ts';
import { examples, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Source } from '../study/source.ts';
import type { Work } from '../work.ts';
import { assets, writeOutputs } from './files.ts';
import { settingsFrom, type Flags } from './flags.ts';
import { addInputFlags, readInputs, type InputFlags } from './inputs.ts';
import { seedOption, wholeNumber } from './options.ts';

export interface Outcome {
  outputs: Outputs;
  /** Lines to print. */
  summary: string[];
  /** Files that an earlier run may have left and that would now mislead. */
  stale?: string[];
}

/** The notes that belong beside a result, as lines to print. */
export function cautionLines(notes: readonly Note[]): string[] {
  return notes
    .filter(({ important }) => important)
    .map(({ text, names }) => `Note: ${text}${names ? ` (${examples(names)})` : ''}`);
}

/** Gives a command its workers and writes its outputs. `command.opts()` has its flags. */
export function addWork(
  command: Command,
  job: (work: Work) => Promise<Outcome>,
  { seeded = true } = {},
): Command {
  if (seeded) command.addOption(seedOption());
  return command
    .option('--workers <n>', 'threads to use (default: one for each core)', wholeNumber(1, 64))
    .requiredOption('--out <dir>', 'the folder to write to')
    .action(async () => {
      const { out, workers } = command.opts<{ out: string; workers?: number }>();
      const pool = new Pool(nodeHost(new URL(/* @vite-ignore */ '.', import.meta.url)), workers);
      try {
        pool.warm();
        const { outputs, summary, stale = [] } = await job({ pool, assets });
        await writeOutputs(out, outputs, stale);
        console.log([...summary, `Wrote ${Object.keys(outputs).join(', ')} to ${out}.`].join('\n'));
      } finally {
        pool.close();
      }
    });
}

/** As `addWork`, for a command that takes a study's files. */
export function addJob(
  command: Command,
  job: (work: Work, sources: Source[], settings: Settings) => Promise<Outcome>,
): Command {
  return addWork(addInputFlags(command), async (work) => {
    const flags = command.opts<Flags & InputFlags>();
    const settings = settingsFrom(flags);
    return job(work, await readInputs(work, flags), settings);
  });
}
