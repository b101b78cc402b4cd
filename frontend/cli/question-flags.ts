// The flags that ask a question.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { sameName } from '../analysis/covariates.ts';
import { InputError, quoted } from '../messages.ts';
import { DEFAULT_SETTINGS, type Question, type Settings, type Subjects } from '../settings.ts';
import { MOST_PERMUTATIONS } from '../settings/question.ts';
import { addGroup, wholeNumber } from './options.ts';

export interface QuestionFlags {
  compare?: { column: string; a: string; b: string };
  anova?: string;
  correlate?: string;
  survival?: { column: string; event: string };
  adjust?: string[] | false;
  contrasts?: boolean;
  correlateBy?: string;
  eventIs?: string[];
  parametric?: boolean;
  moderated?: boolean;
  pooled?: boolean;
  spearman?: boolean;
  signedMaxima?: boolean;
  pair?: string;
  subject?: string;
  independent?: boolean;
}

function splitNames(text: string): string[] {
  return text.split(/(?<!\\):/).map((part) => part.replaceAll('\\:', ':'));
}

function parseSurvival(text: string): QuestionFlags['survival'] {
  const [column, event, ...extra] = splitNames(text);
  if (column && event && extra.length === 0) return { column, event };
  throw new InvalidArgumentError(
    'Write TIME:EVENT, the two columns’ names. A colon within a name is written \\:.',
  );
}

export function parseComparison(text: string, earlier?: unknown): QuestionFlags['compare'] {
  if (earlier) throw new InvalidArgumentError('This command makes one comparison in a run.');
  const [column, a, b, ...extra] = splitNames(text);
  if (column && a && b && extra.length === 0) return { column, a, b };
  throw new InvalidArgumentError(
    'Write COLUMN:A:B, for A minus B. A colon within a name is written \\:.',
  );
}

export function comparisonOption(): Option {
  return new Option('--compare <COLUMN:A:B>', 'group A minus group B').argParser(parseComparison);
}

/** Saying how to read a column does not adjust for it. One that `--no-adjust` took back may stay. */
function refuseUnadjusted(command: Command): void {
  const adjusted: string[] = [];
  command.on('option:adjust', (name?: string) => name && adjusted.push(name));
  command.hook('preAction', () => {
    for (const reading of ['categorical', 'numeric']) {
      const names = (command.getOptionValue(reading) ?? []) as string[];
      const idle = names.find((name) => !adjusted.some((each) => sameName(each, name)));
      if (idle !== undefined)
        throw new InputError(
          `--${reading} only says how to read ${quoted(idle)}. Name it in --adjust too.`,
        );
    }
  });
}

export function addQuestionFlags(command: Command): Command {
  const { permutations } = DEFAULT_SETTINGS;
  refuseUnadjusted(command);
  return addGroup(command, 'Question:', [
    comparisonOption().conflicts(['anova', 'correlate']),
    new Option('--anova <column>', 'differences across all groups').conflicts('correlate'),
    new Option('--correlate <column>', 'correlation with a numeric column'),
    new Option('--survival <TIME:EVENT>', 'Cox score test of the time to an event')
      .argParser(parseSurvival)
      .conflicts(['compare', 'anova', 'correlate', 'pair', 'pooled', 'spearman', 'signedMaxima']),
    new Option('--event-is <value...>', 'with --survival: the values that mean an event'),
    new Option('--adjust <column...>', 'covariates and batches to adjust for'),
    new Option('--no-adjust', 'take back an earlier --adjust'),
    new Option('--categorical <column...>', 'covariates whose numbers name categories'),
    new Option('--numeric <column...>', 'covariates whose numbers are amounts'),
    new Option('--contrasts', 'with --anova: also test every two groups'),
    new Option('--no-contrasts', 'take back an earlier --contrasts'),
    new Option('--correlate-by <column>', 'with --correlate: also within each of these groups'),
    new Option('--parametric', 'for few samples: p from the t or F distribution, with Holm'),
    new Option('--moderated', 'with --compare, and not PLAGE: limma’s moderated t, with Holm'),
    new Option('--no-moderated', 'take back an earlier --moderated'),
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
  survival,
  pooled = false,
  spearman,
  signedMaxima = false,
}: QuestionFlags): Question | null {
  if (compare) return { kind: 'compare', ...compare, pooled };
  if (survival) return { kind: 'survival', ...survival };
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
  const adjust = flags.adjust === false ? [] : (flags.adjust ?? []);
  const general = [
    'column' in subjects && subjects.kind,
    adjust.length > 0 && 'adjust',
    flags.parametric && 'parametric',
    flags.moderated && 'moderated',
  ].find(Boolean);
  if (!question && general) {
    throw new InputError(
      `--${general} needs a question: --compare, --anova, --correlate or --survival.`,
    );
  }
  for (const [flag, given, kind] of [
    ['contrasts', flags.contrasts, 'anova'],
    ['correlate-by', flags.correlateBy, 'correlate'],
    ['event-is', flags.eventIs, 'survival'],
    ['pooled', flags.pooled, 'compare'],
    ['spearman', flags.spearman, 'correlate'],
    ['signed-maxima', flags.signedMaxima, 'correlate'],
  ] as const) {
    if (given && question?.kind !== kind) throw new InputError(`--${flag} needs --${kind}.`);
  }
  return { question, subjects, adjust };
}

/** The flags for a patch's settings that no flag is named after, and the patch without them. */
export function questionWords({ subjects, adjust, ...others }: Partial<Settings>) {
  const words = [
    ...(subjects ? [`--${subjects.kind}`, ...('column' in subjects ? [subjects.column] : [])] : []),
    // A repeated flag adds to the earlier one, so that has to be taken back first.
    ...(adjust ? ['--no-adjust', ...(adjust.length > 0 ? ['--adjust', ...adjust] : [])] : []),
  ];
  return { words, others };
}
