import { Command, Option } from 'commander';
import { Analyser } from '../../analysis/analyser.ts';
import { compareMethods, isHit, type Comparison } from '../../analysis/compare/compare.ts';
import {
  CHOOSE_FIRST,
  comparisonOutputs,
  describeAgreement,
} from '../../analysis/compare/tables.ts';
import { describeQuestion } from '../../analysis/wording.ts';
import { at } from '../../collections.ts';
import { RIVALS } from '../../settings/score.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob } from '../job.ts';
import { addGroup } from '../options.ts';
import { addQuestionFlags } from '../question-flags.ts';
import { addMethodOptions } from '../score-flags.ts';

const MARKS = { up: '+', down: '-', mixed: '~' };

function summarise(comparison: Comparison): string[] {
  const { plan, methods, sets, shared, notes, methodNotes } = comparison;
  const line = (cells: string[], label: string) =>
    `${cells.map((cell) => cell.padStart(10)).join('')}  ${label}`;
  return [
    ...[...notes, ...methodNotes]
      .filter(({ important }) => important)
      .map(({ text }) => `Note: ${text}`),
    `${describeQuestion(plan)}. ${describeAgreement(comparison)}`,
    line(
      methods.map(({ method }) => method),
      'rank; if significant, + up, - down or ~ mixed',
    ),
    ...sets.slice(0, 10).map(({ name, verdicts }) =>
      line(
        verdicts.map(
          (one) => `${one?.rank ?? 'NA'}${one && isHit(one) ? MARKS[one.direction] : ' '}`,
        ),
        name,
      ),
    ),
    line(
      shared.map((row, m) => `${at(row, m)} `),
      'sets significant, of all tested',
    ),
    CHOOSE_FIRST,
  ];
}

export const command = new Command('compare').description(
  'put one question to several methods, and show where they agree',
);
addReadingFlags(command);
addGroup(command, 'Scores:', [
  new Option('--methods <method...>', 'those to compare (default: all)').choices(RIVALS),
]);
addQuestionFlags(addMethodOptions(command));

addJob(command, async (work, sources, settings) => {
  const comparison = await compareMethods(work, { analyser: new Analyser(), sources, settings });
  return { outputs: comparisonOutputs(comparison), summary: summarise(comparison) };
});
