// Several studies on one command line.
import { Command, type OptionValues } from 'commander';
import { named, refuseIdle } from './options.ts';

/** Each `--` starts another study, which has the first one's gene sets and their size limits. */
export function furtherStudies(
  { args }: Command,
  addFlags: (study: Command) => Command,
): OptionValues[] {
  const parts: string[][] = [[]];
  for (const word of args) {
    if (word === '--') parts.push([]);
    else parts.at(-1)?.push(word);
  }
  return parts
    .filter(({ length }) => length > 0)
    .map((words) => {
      const study = addFlags(new Command().exitOverride().helpOption(false));
      study.showHelpAfterError('(what follows -- is another study; put other options before it)');
      study.parse(words, { from: 'user' });
      const shared = named('sets', 'minSize', 'maxSize');
      refuseIdle(study, shared, 'is for all studies. Give it before --.');
      return study.opts();
    });
}
