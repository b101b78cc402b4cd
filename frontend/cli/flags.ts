// Settings from flags, and back again for telling the user which flag answers a question.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_SETTINGS, type Filter, type Settings } from '../settings.ts';
import { addGroup, wholeNumber } from './options.ts';
import { questionSettingsFrom, questionWords, type QuestionFlags } from './question-flags.ts';

/** A flag that is named as a setting is that setting. */
export interface Flags extends QuestionFlags {
  pseudobulk?: string[] | false;
  where?: Filter[];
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

export function settingsFrom(flags: Flags): Settings {
  const named = Object.entries(flags).filter(([name]) => name in DEFAULT_SETTINGS);
  return {
    ...DEFAULT_SETTINGS,
    ...Object.fromEntries(named),
    pseudobulk: flags.pseudobulk === false ? [] : (flags.pseudobulk ?? null),
    filters: flags.where ?? [],
    ...questionSettingsFrom(flags),
  };
}

/** Safe to paste into a POSIX shell, whatever a name holds. */
function shellWord(word: string): string {
  return /^[\w.:=/-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function flagsFor({ filters = [], pseudobulk, ...rest }: Partial<Settings>): string {
  const { words: asked, others } = questionWords(rest);
  const words = [
    ...filters.flatMap(({ column, values, keep }) => [
      '--where',
      ...values.map((value) => `${column}${keep ? '' : '!'}=${value}`),
    ]),
    ...asked,
    ...(pseudobulk
      ? [pseudobulk.length > 0 ? '--pseudobulk' : '--no-pseudobulk', ...pseudobulk]
      : []),
    ...Object.entries(others).flatMap(([name, value]) => wordsFor(name, value)),
  ];
  return words.map(shellWord).join(' ');
}

/** A setting, or each of a group of settings, as the flag of its name. */
function wordsFor(name: string, value: unknown): string[] {
  const flag = name.replace(/[A-Z]/g, '-$&').toLowerCase();
  if (value === null) return [];
  if (typeof value === 'boolean') return [value ? `--${flag}` : `--no-${flag}`];
  if (typeof value === 'object' && !Array.isArray(value))
    return Object.entries(value).flatMap((entry) => wordsFor(...entry));
  return [`--${flag}`, ...[value].flat().map(String)];
}
