// The flags that ask a question.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../messages.ts';
import { DEFAULT_SETTINGS, type Question, type Settings, type Subjects } from '../settings.ts';
import { MOST_PERMUTATIONS } from '../settings/question.ts';
import { addGroup, wholeNumber } from './options.ts';

export interface QuestionFlags {
  compare?: { column: string; a: string; b: string };
  anova?: string;
  correlate?: string;
  pooled?: boolean;
  spearman?: boolean;
  signedMaxima?: boolean;
  pair?: string;
  subject?: string;
  independent?: boolean;
}

function parseComparison(text: string): QuestionFlags['compare'] {
  const [column, a, b, ...extra] = text
    .split(/(?<!\\):/)
    .map((part) => part.replaceAll('\\:', ':'));
  if (column && a && b && extra.length === 0) return { column, a, b };
  throw new InvalidArgumentError(
    'Write COLUMN:A:B, for A minus B. A colon within a name is written \\:.',
  );
}

export function comparisonOption(): Option {
  return new Option('--compare <COLUMN:A:B>', 'group A minus group B').argParser(parseComparison);
}

export function addQuestionFlags(command: Command): Command {
  const { permutations } = DEFAULT_SETTINGS;
  return addGroup(command, 'Question:', [
    comparisonOption().conflicts(['anova', 'correlate']),
    new Option('--anova <column>', 'differences across all groups').conflicts('correlate'),
    new Option('--correlate <column>', 'correlation with a numeric column'),
    new Option('--pooled', 'with --compare: Student’s t instead of Welch’s').conflicts([
      'anova',
      'correlate',
      'pair',
    ]),
    new Option('--spearman', 'with --correlate: by ranks').conflicts(['anova', 'compare']),
    new Option(
      '--signed-maxima',
      'with --correlate: the paper’s one-tailed rule in p_maxt',
    ).conflicts(['anova', 'compare']),
    new Option('--pair <column>', 'with --compare: a paired test').conflicts([
      'anova',
      'correlate',
      'subject',
      'independent',
    ]),
    new Option('--subject <column>', 'count each subject once').conflicts('independent'),
    new Option('--independent', 'treat samples as independent although subjects repeat'),
    new Option('--permutations <n>', 'all are enumerated if there are fewer')
      .argParser(wholeNumber(1, MOST_PERMUTATIONS))
      .default(permutations),
    new Option('--no-guard', 'leave out the guard against unequal spread'),
  ]);
}

function questionFrom({
  compare,
  anova,
  correlate,
  pooled = false,
  spearman,
  signedMaxima = false,
}: QuestionFlags): Question | null {
  if (compare) return { kind: 'compare', ...compare, pooled };
  if (anova !== undefined) return { kind: 'anova', column: anova };
  if (correlate === undefined) return null;
  return {
    kind: 'correlate',
    column: correlate,
    method: spearman ? 'spearman' : 'pearson',
    signedMaxima,
  };
}

function subjectsFrom({ pair, subject, independent }: QuestionFlags): Subjects {
  if (pair !== undefined) return { kind: 'pair', column: pair };
  if (subject !== undefined) return { kind: 'subject', column: subject };
  return { kind: independent ? 'independent' : 'unstated' };
}

export function questionSettingsFrom(flags: QuestionFlags): Partial<Settings> {
  const question = questionFrom(flags);
  const subjects = subjectsFrom(flags);
  if (!question && 'column' in subjects) {
    throw new InputError(`--${subjects.kind} needs a question: --compare, --anova or --correlate.`);
  }
  return { question, subjects };
}

/** The flags for a patch's settings that no flag is named after, and the patch without them. */
export function questionWords({ subjects, ...others }: Partial<Settings>) {
  const words = subjects
    ? [`--${subjects.kind}`, ...('column' in subjects ? [subjects.column] : [])]
    : [];
  return { words, others };
}
