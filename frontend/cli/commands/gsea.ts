import { Command, type Option } from 'commander';
import { listComparisons, type GseaStudy } from '../../analysis/gsea/comparisons.ts';
import type { Gsea } from '../../analysis/gsea/gsea.ts';
import {
  clusteredScore,
  profileComparisons,
  profileOutputsOf,
  type EnrichmentProfiles,
} from '../../analysis/gsea/profiles.ts';
import { gseaOutputsOf } from '../../analysis/gsea/tables.ts';
import { describeRun, describeVerdict, formatAdjusted } from '../../analysis/gsea/wording.ts';
import { nameStudy } from '../../analysis/signature/study-name.ts';
import { clusterProfiles } from '../../analysis/tree/both.ts';
import { describeClustering } from '../../analysis/tree/methods.ts';
import { ALPHA } from '../../analysis/wording.ts';
import { counted, examples, InputError, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import { readRankFile, type RankFile } from '../../study/read/rnk.ts';
import type { Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { openFiles } from '../files.ts';
import {
  addMethodFlags,
  addStudyFlags,
  gseaSettingsFrom,
  named,
  refuseIdle,
  type MethodFlags,
  type StudyFlags,
} from '../gsea-flags.ts';
import { readInputs } from '../inputs.ts';
import { addWork, type Outcome } from '../job.ts';
import { addTreeFlags, TREE_FILES, treeSettingsFrom } from '../tree-flags.ts';

type Flags = StudyFlags & MethodFlags & { rnk?: string[]; seed: number };

const OPTIONAL_FILES = ['ranking.rnk', 'es.tsv', 'nes.tsv', ...TREE_FILES];
const MOST_PRINTED = 10;

export const command = new Command('gsea')
  .description('find the gene sets that gather at the ends of a ranking, and cluster several')
  .usage('[options] [-- <another study’s input and question>]...')
  .argument('[studies...]');
addTreeFlags(addMethodFlags(addStudyFlags(command, 'expression')));

function isIn(flags: Command): (option: Option) => boolean {
  return named(...flags.options.map((option) => option.attributeName()));
}

function refuseIdleFlags({ form, expression, rnk, permute }: Flags): void {
  if (form === '2003') refuseIdle(command, named('weight'), 'is for --form 2005.');
  else refuseIdle(command, named('signed'), 'is for --form 2003.');
  if (form === '2003' && command.opts<Flags>().clusterBy === 'nes')
    throw new InputError('The 2003 form has no NES to cluster by.');
  if (expression) return;
  if (!rnk) throw new InputError('Give --expression with --compare, or a ranked list with --rnk.');
  const ofStudy = isIn(addStudyFlags(new Command(), 'sets'));
  const ofList = named('sets', 'annotation', 'sheet', 'ids', 'minSize', 'maxSize');
  const ofLabels = named('ranking', ...(permute === 'labels' ? ['permute'] : []));
  refuseIdle(
    command,
    (option) => (ofStudy(option) && !ofList(option)) || ofLabels(option),
    'needs --expression: a ranked list has no samples.',
  );
}

/** Each `--` starts another study, which has the first one's gene sets and options. */
function furtherStudies(): StudyFlags[] {
  const { args } = command;
  const starts = [0, ...args.flatMap((word, i) => (word === '--' ? i + 1 : []))];
  return starts.flatMap((start, i) => {
    const words = args.slice(start, (starts[i + 1] ?? Infinity) - 1);
    if (words.length === 0) return [];
    const study = addStudyFlags(new Command().exitOverride().helpOption(false), 'sets');
    study.showHelpAfterError('(what follows -- is another study; put other options before it)');
    study.parse(words, { from: 'user' });
    refuseIdle(
      study,
      named('sets', 'minSize', 'maxSize'),
      'is for all studies. Give it before --.',
    );
    return study.opts<StudyFlags>();
  });
}

async function readStudies(work: Work, flags: Flags, first: Source[]): Promise<GseaStudy[]> {
  const studies: GseaStudy[] = [];
  const sets = first.filter(({ sets }) => sets);
  for (const own of [...(flags.expression ? [flags] : []), ...furtherStudies()]) {
    const settings = gseaSettingsFrom(own, flags);
    if (!settings.question)
      throw new InputError('GSEA needs a question: --compare COLUMN:A:B or --correlate COLUMN.');
    const sources = own === flags ? first : [...(await readInputs(work, own)), ...sets];
    const taken = studies.map(({ name }) => name);
    studies.push({ name: own.study ?? nameStudy(sources, taken), sources, settings });
  }
  return studies;
}

function warnings(notes: readonly Note[]): string[] {
  return notes
    .filter(({ important }) => important)
    .map(({ text, names }) => `Note: ${text}${names ? ` (${examples(names)})` : ''}`);
}

function report(result: Gsea): Outcome {
  const hits = result.findings.filter(({ q }) => q < ALPHA).slice(0, MOST_PRINTED);
  return {
    outputs: gseaOutputsOf(result),
    summary: [
      describeRun(result),
      ...warnings(result.notes),
      `${result.title}: ${describeVerdict(result)}`,
      ...hits.map(({ name, change, q }) => `  ${name}: ${change}, q ${formatAdjusted(q, result)}`),
    ],
  };
}

async function cluster(
  work: Work,
  profiles: EnrichmentProfiles,
  { gsea, seed }: Settings,
): Promise<Outcome> {
  const { columns, sets } = profiles;
  const { axes, tree } = treeSettingsFrom({ cluster: 'both', ...command.opts() });
  const matrix = {
    values: profiles[clusteredScore(gsea)],
    pathways: sets.map(({ name }) => name),
    samples: columns.map(({ name }) => name),
  };
  const { trees, notes, outputs } = await clusterProfiles(work, matrix, axes, { tree, seed });
  const methods = describeClustering(tree, seed, trees).replaceAll('samples', 'comparisons');
  return {
    outputs: { ...profileOutputsOf(profiles, gsea, { methods, notes }), ...outputs },
    summary: [
      ...warnings([...profiles.notes, ...notes]),
      ...columns.map(({ name, verdict }) => `${name}: ${verdict}`),
      `${counted(columns.length, 'comparison')} share ${counted(sets.length, 'set')}.`,
    ],
  };
}

addWork(command, async (work) => {
  const flags = command.opts<Flags>();
  refuseIdleFlags(flags);
  const settings = gseaSettingsFrom(flags, flags);
  const sources = await readInputs(work, flags);
  const lists: RankFile[] = [];
  for (const path of new Set(flags.rnk))
    for (const file of await openFiles(path)) lists.push(await readRankFile(work, file));

  const studies = await readStudies(work, flags, sources);
  const listed = await listComparisons(work, studies, { lists, sources, settings });
  const [only, second] = listed.comparisons;
  if (!only || second) {
    const outcome = await cluster(work, await profileComparisons(work, listed), settings);
    return { ...outcome, stale: OPTIONAL_FILES };
  }
  const ofTrees = isIn(addTreeFlags(new Command()));
  refuseIdle(
    command,
    (option) => ofTrees(option) || named('clusterBy')(option),
    'needs several comparisons, studies or ranked lists to cluster.',
  );
  const result = await only.run(work);
  const notes = [...listed.notes, ...result.notes];
  return { ...report({ ...result, notes }), stale: OPTIONAL_FILES };
});
