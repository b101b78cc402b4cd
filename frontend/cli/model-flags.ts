// What the commands for reference models share.
import { Option, type Command } from 'commander';
import { NOT_IN_MODELS } from '../analysis/model/wording.ts';
import { InputError } from '../messages.ts';

/** Flags of other commands that a user may well try here, each with why it does not apply. */
export const STUDY_FLAGS = {
  '--pair <column>': NOT_IN_MODELS.pairs,
  '--subject <column>': NOT_IN_MODELS.pairs,
  '--adjust <column...>': NOT_IN_MODELS.covariates,
  '--ranks': NOT_IN_MODELS.ranks,
  '--method <name>': NOT_IN_MODELS.method,
};

/** Keeps these flags out of the help, and answers each with its reason. */
export function refuseFlags(command: Command, reasons: Record<string, string>): void {
  for (const [flags, reason] of Object.entries(reasons)) {
    const wanted = new Option(flags);
    const known = command.options.find(({ long }) => long === wanted.long);
    if (!known) command.addOption(wanted);
    const name = (known ?? wanted).hideHelp().attributeName();
    command.hook('preAction', () => {
      if (command.getOptionValueSource(name) !== 'cli') return;
      if (name === 'method' && command.getOptionValue(name) === 'plage') return;
      throw new InputError(`${reason} Leave out --${wanted.name()}.`);
    });
  }
}
