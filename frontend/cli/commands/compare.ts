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
import type { Project } from '../../project/project.ts';
import type { Settings } from '../../settings.ts';
import { RIVALS } from '../../settings/score.ts';
import type { Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { addReadingFlags } from '../flags.ts';
import { addJob, cautionLines, type Outcome } from '../job.ts';
import { addGroup } from '../options.ts';
import { addQuestionFlags } from '../question-flags.ts';
import { addMethodOptions } from '../score-flags.ts';

const MARKS = { up: '+', down: '-', mixed: '~' };

function summarise(comparison: Comparison): string[] {
  const { plan, methods, sets, shared, notes, methodNotes } = comparison;
  const line = (cells: string[], label: string) =>
    `${cells.map((cell) => cell.padStart(10)).join('')}  ${label}`;
  return [
    ...cautionLines([...notes, ...methodNotes]),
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

async function compare(work: Work, sources: Source[], settings: Settings): Promise<Outcome> {
  const comparison = await compareMethods(work, { analyser: new Analyser(), sources, settings });
  return { outputs: comparisonOutputs(comparison), summary: summarise(comparison) };
}

addJob(command, compare);

/** A project compares methods if it has changed which, or was saved in their tab. */
export async function rerun(work: Work, project: Project): Promise<Outcome | null> {
  const { loaded, settings } = at(project.studies, project.current);
  if (project.view !== 'compare' && settings.methods.length === RIVALS.length) return null;
  return compare(
    work,
    loaded.map(({ source }) => source),
    settings,
  );
}
