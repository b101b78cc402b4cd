import { isDeepStrictEqual } from 'node:util';
import { Command, type Option } from 'commander';
import {
  listComparisons,
  sharingOptions,
  type GseaStudy,
} from '../../analysis/gsea/comparisons.ts';
import { unpackLists } from '../../analysis/gsea/kept.ts';
import { nameStudy } from '../../analysis/signature/study-name.ts';
import { at } from '../../collections.ts';
import { InputError } from '../../messages.ts';
import type { Project } from '../../project/project.ts';
import { DEFAULT_SETTINGS } from '../../settings.ts';
import { readRankFile, type RankFile } from '../../study/read/rnk.ts';
import type { Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import { openFiles } from '../files.ts';
import { furtherStudies } from '../further-studies.ts';
import {
  addMethodFlags,
  addStudyFlags,
  gseaSettingsFrom,
  type MethodFlags,
  type StudyFlags,
} from '../gsea-flags.ts';
import { runComparisons } from '../gsea-outcome.ts';
import { readInputs } from '../inputs.ts';
import { addWork, type Outcome } from '../job.ts';
import { named, refuseIdle } from '../options.ts';
import { addTreeFlags, treeSettingsFrom } from '../tree-flags.ts';

type Flags = StudyFlags & MethodFlags & { rnk?: string[]; seed: number };

export const command = new Command('gsea')
  .description('find the gene sets that gather at the ends of a ranking, and cluster several')
  .usage('[options] [-- <another study’s input and question>]...')
  .argument('[studies...]');
addTreeFlags(addMethodFlags(addStudyFlags(command, 'expression')));

function isIn(flags: Command): (option: Option) => boolean {
  return named(...flags.options.map((option) => option.attributeName()));
}

function refuseIdleFlags({ form, expression, rnk, permute, clusterBy }: Flags): void {
  if (form === '2003') refuseIdle(command, named('weight'), 'is for --form 2005.');
  else refuseIdle(command, named('signed'), 'is for --form 2003.');
  if (form === '2003' && clusterBy === 'nes')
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

async function readStudies(work: Work, flags: Flags, first: Source[]): Promise<GseaStudy[]> {
  const studies: GseaStudy[] = [];
  const sets = first.filter(({ sets }) => sets);
  const further = furtherStudies(command, (study) => addStudyFlags(study, 'sets')) as StudyFlags[];
  for (const own of [...(flags.expression ? [flags] : []), ...further]) {
    const settings = gseaSettingsFrom(own, flags);
    if (!settings.question)
      throw new InputError('GSEA needs a question: --compare COLUMN:A:B or --correlate COLUMN.');
    const sources = own === flags ? first : [...(await readInputs(work, own)), ...sets];
    const taken = studies.map(({ name }) => name);
    studies.push({ name: own.study ?? nameStudy(sources, taken), sources, settings });
  }
  return studies;
}

addWork(command, async (work) => {
  const flags = command.opts<Flags>();
  refuseIdleFlags(flags);
  const { tree } = treeSettingsFrom({ cluster: 'both', ...command.opts() });
  const settings = { ...gseaSettingsFrom(flags, flags), tree };
  const sources = await readInputs(work, flags);
  const lists: RankFile[] = [];
  for (const path of new Set(flags.rnk))
    for (const file of await openFiles(path)) lists.push(await readRankFile(work, file));

  const studies = await readStudies(work, flags, sources);
  const listed = await listComparisons(work, studies, { lists, sources, settings });
  if (listed.comparisons.length === 1) {
    const ofTrees = isIn(addTreeFlags(new Command()));
    refuseIdle(
      command,
      (option) => ofTrees(option) || named('clusterBy')(option),
      'needs several comparisons, studies or ranked lists to cluster.',
    );
  }
  return runComparisons(work, listed, settings);
});

/** A project uses GSEA if it holds ranked lists, has changed its options or was saved in its tab. */
export async function rerun(work: Work, project: Project): Promise<Outcome | null> {
  const all = project.studies.map(({ name, loaded, settings }) => ({
    name,
    sources: loaded.map(({ source }) => source),
    settings,
  }));
  const { sources, settings } = at(all, project.current);
  const kept = project.kept.gsea;
  const untouched = isDeepStrictEqual(settings.gsea, DEFAULT_SETTINGS.gsea);
  if (!kept && untouched && project.view !== 'gsea') return null;

  const lists = kept ? await unpackLists(work, kept) : [];
  const listed = await listComparisons(work, sharingOptions(all, settings), {
    lists,
    sources,
    settings,
  });
  return listed.comparisons.length > 0 ? runComparisons(work, listed, settings) : null;
}
