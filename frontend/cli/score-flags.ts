import { Option, type Command } from 'commander';
import { InputError } from '../messages.ts';
import { KERNELS, METHODS, type Method } from '../settings/score.ts';
import { addGroup } from './options.ts';

function optionsByMethod(): [Method, Option][] {
  return [
    ['gsva', new Option('--kernel <kernel>', 'GSVA’s kernel (default: gaussian)').choices(KERNELS)],
    ['gsva', new Option('--no-max-diff', 'GSVA: take the walk’s furthest point alone')],
    [
      'gsva',
      new Option('--abs-ranking', 'GSVA: count genes at either extreme alike').conflicts('maxDiff'),
    ],
    ['ssgsea', new Option('--no-normalise', 'ssGSEA: do not divide the scores by their range')],
  ];
}

/** The options of every method, without the choice of one. */
export function addMethodOptions(command: Command): Command {
  return addGroup(command, 'Scores:', [
    new Option('--ranks', 'rank each gene across samples first, to tame an outlying sample'),
    ...optionsByMethod().map(([, option]) => option),
  ]);
}

export function addScoreFlags(command: Command): Command {
  addGroup(command, 'Scores:', [
    new Option('--method <method>', 'how to score').choices(METHODS).default('plage'),
  ]);
  return addMethodOptions(command).hook('preAction', () => {
    const { method: chosen } = command.opts<{ method: Method }>();
    for (const [method, option] of optionsByMethod()) {
      if (method !== chosen && command.getOptionValueSource(option.attributeName()) === 'cli')
        throw new InputError(`${option.long ?? ''} needs --method ${method}, not ${chosen}.`);
    }
  });
}
