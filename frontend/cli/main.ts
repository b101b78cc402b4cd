import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError, TooFewToTest } from '../messages.ts';
import { flagsFor } from './flags.ts';

/** The exit status where the page would ask or refuse. */
const REFUSED = 2;

function explain(error: Error): string {
  if (!(error instanceof InputError)) return error.message;
  const answers = error.choices.map(({ label, patch }) => `  ${label}: ${flagsFor(patch)}`);
  return [
    error.message,
    ...answers,
    ...(error instanceof TooFewToTest
      ? ['  Run `eigenpath signatures` with the same files and --compare.']
      : []),
    ...(error.needs ? [`  Give the file with --${error.needs}.`] : []),
  ].join('\n');
}

const program = new Command('eigenpath')
  .description('Pathway-level analysis of gene expression.')
  .version(version)
  .exitOverride();
const commands = import.meta.glob<Command>('./commands/*.ts', { eager: true, import: 'command' });
for (const command of Object.values(commands)) program.addCommand(command.exitOverride());

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : REFUSED;
  } else {
    console.error(explain(error as Error));
    process.exitCode = (error as Error).name === 'InputError' ? REFUSED : 1;
  }
});
