// What the flags of every command are built from.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../messages.ts';
import { DEFAULT_SETTINGS, LARGEST_SEED } from '../settings.ts';

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  return (text: string): number => {
    const value = Number(text);
    if (text.trim() && Number.isInteger(value) && value >= least && value <= most) return value;
    const range =
      most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function addGroup(command: Command, heading: string, options: Option[]): Command {
  for (const option of options) command.addOption(option.helpGroup(heading));
  return command;
}

/** Refuses any of these flags that was given, since it would have no effect. */
export function refuseIdle(command: Command, idle: (option: Option) => boolean, why: string): void {
  const given = command.options.find(
    (option) => idle(option) && command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (given) throw new InputError(`${given.long ?? ''} ${why}`);
}

export function named(...names: string[]): (option: Option) => boolean {
  return (option) => names.includes(option.attributeName());
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'for whatever is drawn at random')
    .argParser(wholeNumber(0, LARGEST_SEED))
    .default(DEFAULT_SETTINGS.seed);
}
