// Settings from flags, and back again for telling the user which flag answers a question.
import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  DEFAULT_SETTINGS,
  LARGEST_SEED,
  MOST_PERMUTATIONS,
  type Filter,
  type Question,
  type Settings,
  type Subjects,
} from '../settings.ts';
import { InputError } from '../messages.ts';

export interface Flags extends Partial<
  Pick<
    Settings,
    | 'samplesIn'
    | 'sampleColumn'
    | 'clsLabels'
    | 'sampleType'
    | 'labelCase'
    | 'scale'
    | 'ids'
    | 'minSize'
    | 'maxSize'
    | 'ranks'
    | 'permutations'
    | 'guard'
    | 'seed'
  >
> {
  pseudobulk?: string[] | false;
  where?: Filter[];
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

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  return (text: string): number => {
    const value = Number(text);
    if (text.trim() && Number.isInteger(value) && value >= least && value <= most) return value;
    const range =
      most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** Values of one column are alternatives; different columns must all hold. */
function addFilter(text: string, filters: Filter[] = []): Filter[] {
  const [, column, not, value] = /^(.+?)(!?)=(.+)$/.exec(text) ?? [];
  if (column === undefined || value === undefined)
    throw new InvalidArgumentError('Write COLUMN=VALUE or COLUMN!=VALUE.');
  const same = filters.find(
    (filter) => filter.column.toLowerCase() === column.toLowerCase() && filter.keep === !not,
  );
  same?.values.push(value);
  return same ? filters : [...filters, { column, values: [value], keep: !not }];
}

function parseComparison(text: string): Flags['compare'] {
  const [column, a, b, ...extra] = text
    .split(/(?<!\\):/)
    .map((part) => part.replaceAll('\\:', ':'));
  if (column && a && b && extra.length === 0) return { column, a, b };
  throw new InvalidArgumentError(
    'Write COLUMN:A:B, for A minus B. A colon within a name is written \\:.',
  );
}

function addGroup(command: Command, heading: string, options: Option[]): Command {
  for (const option of options) command.addOption(option.helpGroup(heading));
  return command;
}

export function comparisonOption(): Option {
  return new Option('--compare <COLUMN:A:B>', 'group A minus group B').argParser(parseComparison);
}

export function addReadingFlags(command: Command): Command {
  const { minSize } = DEFAULT_SETTINGS;
  return addGroup(command, 'Input:', [
    new Option('--scale <scale>', 'what the values are')
      .choices(['auto', 'as-is', 'log2', 'counts'])
      .default('auto'),
    new Option('--ids <mode>', 'whether identifiers must match exactly')
      .choices(['auto', 'literal'])
      .default('auto'),
    new Option('--where <COLUMN=VALUE...>', 'keep only these samples; != removes them').argParser(
      addFilter,
    ),
    new Option('--min-size <n>', 'fewest usable genes in a set')
      .argParser(wholeNumber(1))
      .default(minSize),
    new Option('--max-size <n>', 'most usable genes in a set').argParser(wholeNumber(1)),
    new Option('--samples-in <direction>', 'which way the expression table lies').choices([
      'auto',
      'columns',
      'rows',
    ]),
    new Option('--pseudobulk <column...>', 'sum single cells by these columns'),
    new Option('--no-pseudobulk', 'take each cell as a sample'),
    new Option('--sample-column <column>', 'the sheet’s column of sample names, if two fit'),
    new Option('--cls-labels <reading>', 'how to read numeric CLS labels').choices([
      'index',
      'appearance',
    ]),
    new Option(
      '--label-case <choice>',
      'for labels that differ only in case or punctuation',
    ).choices(['merge', 'keep']),
    new Option('--sample-type <code>', 'which barcodes to use when a patient has several, or all'),
  ]);
}

export function addQuestionFlags(command: Command): Command {
  const { permutations, seed } = DEFAULT_SETTINGS;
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
    new Option('--seed <n>', 'for the random permutations')
      .argParser(wholeNumber(0, LARGEST_SEED))
      .default(seed),
  ]);
}

function questionFrom({
  compare,
  anova,
  correlate,
  pooled = false,
  spearman,
  signedMaxima = false,
}: Flags): Question | null {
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

function subjectsFrom({ pair, subject, independent }: Flags): Subjects {
  if (pair !== undefined) return { kind: 'pair', column: pair };
  if (subject !== undefined) return { kind: 'subject', column: subject };
  return { kind: independent ? 'independent' : 'unstated' };
}

export function settingsFrom(flags: Flags): Settings {
  const question = questionFrom(flags);
  const subjects = subjectsFrom(flags);
  if (!question && 'column' in subjects) {
    throw new InputError(`--${subjects.kind} needs a question: --compare, --anova or --correlate.`);
  }
  const named = Object.entries(flags).filter(([name]) => name in DEFAULT_SETTINGS);
  return {
    ...DEFAULT_SETTINGS,
    ...Object.fromEntries(named),
    pseudobulk: flags.pseudobulk === false ? [] : (flags.pseudobulk ?? null),
    filters: flags.where ?? [],
    question,
    subjects,
  };
}

/** Safe to paste into a POSIX shell, whatever a name holds. */
function shellWord(word: string): string {
  return /^[\w.:=/-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function flagsFor({
  filters = [],
  subjects,
  pseudobulk,
  ...plain
}: Partial<Settings>): string {
  const words = [
    ...filters.flatMap(({ column, values, keep }) => [
      '--where',
      ...values.map((value) => `${column}${keep ? '' : '!'}=${value}`),
    ]),
    ...(subjects ? [`--${subjects.kind}`, ...('column' in subjects ? [subjects.column] : [])] : []),
    ...(pseudobulk
      ? [pseudobulk.length > 0 ? '--pseudobulk' : '--no-pseudobulk', ...pseudobulk]
      : []),
    ...Object.entries(plain).flatMap(([name, value]) => [
      `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`,
      value as string,
    ]),
  ];
  return words.map(shellWord).join(' ');
}
