// The flags of `eigenpath gsea`.
import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../messages.ts';
import { DEFAULT_SETTINGS, type Settings } from '../settings.ts';
import { GSEA_WEIGHTS, MOST_GSEA_PERMUTATIONS, type GseaSettings } from '../settings/gsea.ts';
import { addReadingFlags, settingsFrom, type Flags } from './flags.ts';
import { addInputFlags, type InputFlags } from './inputs.ts';
import { addGroup, wholeNumber } from './options.ts';
import { addQuestionFlags, comparisonOption, parseComparison } from './question-flags.ts';

export type StudyFlags = Omit<Flags, 'compare'> &
  InputFlags & { compare?: GseaSettings['comparisons']; within?: string; study?: string };

export type MethodFlags = Omit<GseaSettings, 'comparisons' | 'within'>;

const USUAL = DEFAULT_SETTINGS.gsea;

/** The flags of `activity`'s question that GSEA honours as they are. It refuses the others. */
const HONOURED = ['correlate', 'pooled', 'spearman', 'pair', 'subject', 'independent'];
const REPLACED = ['compare', 'permutations'];

function refused(option: Option): Option {
  return new Option(option.flags).hideHelp().argParser(() => {
    throw new InputError(
      `GSEA cannot honour ${option.long ?? ''}: it ranks genes by two groups or a correlation, with no covariates, and permutes. Use \`eigenpath activity\` for this.`,
    );
  });
}

/** What belongs to one study: its files and its question. */
export function addStudyFlags(command: Command, optional: 'expression' | 'sets'): Command {
  addReadingFlags(addInputFlags(command, [optional]));
  const compare = new Option(
    comparisonOption().flags,
    'group A minus group B; repeat it to cluster several',
  )
    .argParser((text, earlier: unknown[] | undefined) => [
      ...(earlier ?? []),
      parseComparison(text),
    ])
    .conflicts('correlate');
  const questions = addQuestionFlags(new Command()).options.filter(
    (option) => !REPLACED.includes(option.attributeName()) && !option.negate,
  );
  return addGroup(command, 'Question:', [
    compare,
    ...questions.map((each) => (HONOURED.includes(each.attributeName()) ? each : refused(each))),
    new Option(
      '--within <column>',
      'ask it apart for each value of this column, and cluster those',
    ),
    new Option('--study <name>', 'what to call the study, among several'),
  ]);
}

function parseWeight(text: string): number {
  const weight = GSEA_WEIGHTS.find((each) => text.trim() && each === Number(text));
  if (weight !== undefined) return weight;
  throw new InvalidArgumentError(`Give one of ${GSEA_WEIGHTS.join(', ')}.`);
}

/** What all studies and lists share. */
export function addMethodFlags(command: Command): Command {
  for (const name of ['minSize', 'maxSize'] as const) {
    command.options.find((option) => option.attributeName() === name)?.default(USUAL[name]);
    command.setOptionValueWithSource(name, USUAL[name], 'default');
  }
  return addGroup(command, 'GSEA:', [
    new Option('--rnk <file...>', 'ranked lists, in place of expression or beside it'),
    new Option('--form <year>', 'Subramanian’s or Mootha’s')
      .choices(['2005', '2003'])
      .default(USUAL.form),
    new Option('--ranking <metric>', 'with --compare: what ranks the genes')
      .choices(['signal-to-noise', 't'])
      .default(USUAL.ranking)
      .conflicts('correlate'),
    new Option('--weight <power>', `for 2005: ${GSEA_WEIGHTS.join(', ')}; 0 is “classic”`)
      .argParser(parseWeight)
      .default(USUAL.weight),
    new Option('--signed', 'for 2003: rank by the metric, not by its size').default(USUAL.signed),
    new Option('--permute <what>', 'permuting genes ignores their correlation')
      .choices(['labels', 'genes'])
      .default(USUAL.permute),
    new Option('--permutations <n>', 'all are enumerated if there are fewer')
      .argParser(wholeNumber(1, MOST_GSEA_PERMUTATIONS))
      .default(USUAL.permutations),
    new Option('--cluster-by <score>', 'with several comparisons or lists')
      .choices(['es', 'nes'])
      .default(USUAL.clusterBy),
  ]);
}

export function gseaSettingsFrom(
  study: StudyFlags,
  shared: MethodFlags & { seed: number },
): Settings {
  const { form, ranking, permute, weight, signed, permutations, minSize, maxSize } = shared;
  const [compare, ...comparisons] = study.compare ?? [];
  return {
    ...settingsFrom({ ...study, compare }),
    seed: shared.seed,
    gsea: {
      ...{ form, ranking, permute, weight, signed, permutations, minSize, maxSize },
      comparisons,
      within: study.within ?? null,
      clusterBy: shared.clusterBy,
    },
  };
}
