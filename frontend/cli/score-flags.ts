import { Option, type Command } from 'commander';
import { KERNELS, METHODS, type Method } from '../settings/score.ts';
import { addGroup, named, refuseIdle } from './options.ts';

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

/** The options of every method, without the choice of one. Those of a method not in use are refused. */
export function addMethodOptions(command: Command): Command {
  return addGroup(command, 'Scores:', [
    new Option('--ranks', 'rank each gene across samples first, to tame an outlying sample'),
    ...optionsByMethod().map(([, option]) => option),
  ]).hook('preAction', () => {
    const { method: chosen, methods } = command.opts<{ method?: Method; methods?: string[] }>();
    const used: readonly string[] = chosen ? [chosen] : (methods ?? METHODS);
    for (const [method, option] of optionsByMethod()) {
      const why = `needs --method${chosen ? '' : 's'} ${method}, not ${used.join(' ')}.`;
      if (!used.includes(method)) refuseIdle(command, named(option.attributeName()), why);
    }
  });
}

export function addScoreFlags(command: Command): Command {
  addGroup(command, 'Scores:', [
    new Option('--method <method>', 'how to score').choices(METHODS).default('plage'),
  ]);
  return addMethodOptions(command);
}
