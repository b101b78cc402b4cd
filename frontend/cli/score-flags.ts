import { Option, type Command } from 'commander';
import { addGroup } from './options.ts';

export function addScoreFlags(command: Command): Command {
  return addGroup(command, 'Scores:', [
    new Option('--method <method>', 'how to score').choices(['plage']).default('plage'),
    new Option('--ranks', 'rank each gene across samples first, to tame an outlying sample'),
  ]);
}
