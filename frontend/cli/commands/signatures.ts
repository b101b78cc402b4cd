import { Command } from 'commander';
import { Analyser } from '../../analysis/analyser.ts';
import { libraryOutput } from '../../analysis/library/file.ts';
import type { Outputs } from '../../analysis/outputs.ts';
import {
  makeSignatures,
  signReadyStudies,
  type Signatures,
  type StudyInput,
} from '../../analysis/signature/make.ts';
import { profilesOf } from '../../analysis/signature/profiles.ts';
import { nameStudy } from '../../analysis/signature/study-name.ts';
import { signatureTables } from '../../analysis/signature/tables.ts';
import { describeOutcome } from '../../analysis/signature/wording.ts';
import { clusterProfiles, type Clustered } from '../../analysis/tree/both.ts';
import { itemsOf, type Profiles } from '../../analysis/tree/build.ts';
import { describeClustering } from '../../analysis/tree/methods.ts';
import { jaccardMatrix } from '../../analysis/tree/overlap.ts';
import { jaccardOutput } from '../../analysis/tree/tables.ts';
import { at } from '../../collections.ts';
import type { Project } from '../../project/project.ts';
import type { Settings } from '../../settings.ts';
import { rulesOf } from '../../settings/signature.ts';
import type { Work } from '../../work.ts';
import { addReadingFlags, settingsFrom, type Flags } from '../flags.ts';
import { furtherStudies } from '../further-studies.ts';
import { addInputFlags, readInputs, type InputFlags } from '../inputs.ts';
import { addWork, cautionLines, type Outcome } from '../job.ts';
import {
  addRatioFlags,
  addRuleFlags,
  signatureSettingsFrom,
  type SignatureFlags,
} from '../signature-flags.ts';
import { addTreeFlags, clusterByFlags, TREE_FILES, treeSettingsFrom } from '../tree-flags.ts';

type StudyFlags = Flags & InputFlags & SignatureFlags;

/** More signatures than this are left to signatures.tsv. */
const MOST_PRINTED = 20;
const JACCARD_FILE = 'jaccard.tsv';

export const command = new Command('signatures')
  .description(
    'describe each treated sample against its control by Fisher’s test, and cluster them',
  )
  .usage('[options] [-- <another study’s input and ratio options>]...')
  .argument('[studies...]');
addTreeFlags(addRuleFlags(addRatioFlags(addReadingFlags(addInputFlags(command)))));
command.option('--jaccard', 'also write the signed Jaccard similarity of every two signatures');
command.setOptionValueWithSource('cluster', 'both', 'default');

function settingsOf(flags: StudyFlags): Settings {
  const reading = settingsFrom({ ...flags, compare: undefined, pair: undefined });
  return { ...reading, signature: signatureSettingsFrom(flags) };
}

async function readStudies(work: Work): Promise<StudyInput[]> {
  const further = furtherStudies(command, (study) =>
    addRatioFlags(addReadingFlags(addInputFlags(study, ['sets']))),
  );
  const all = [command.opts(), ...further] as StudyFlags[];
  const studies: StudyInput[] = [];
  for (const [flags, own] of all.map((each) => [each, settingsOf(each)] as const)) {
    const read = await readInputs(work, flags);
    const [first] = studies;
    const { minSize, maxSize, signature } = first?.settings ?? own;
    const taken = studies.map(({ name }) => name);
    studies.push({
      name: flags.study ?? nameStudy(read, taken),
      sources: [...read, ...(first?.sources.filter(({ sets }) => sets) ?? [])],
      settings: {
        ...own,
        minSize,
        maxSize,
        signature: { ...own.signature, ...rulesOf(signature) },
      },
      analyser: new Analyser(),
    });
  }
  return studies;
}

async function outcomeOf(
  work: Work,
  signatures: Signatures,
  { signature, tree, seed }: Settings,
  cluster: (profiles: Profiles) => Promise<Clustered & { summary?: string[] }>,
): Promise<Outcome> {
  const { origins, notes } = signatures;
  const profiles = await profilesOf(work, signatures, signature.values);
  const clustered = await cluster(profiles);
  const clustering = describeClustering(tree, seed, clustered.trees, profiles.noun);
  return {
    outputs: {
      ...signatureTables({ ...signatures, notes: [...notes, ...clustered.notes] }, clustering),
      ...clustered.outputs,
      'signatures.eplib': libraryOutput(work, signatures),
    },
    stale: [...TREE_FILES, JACCARD_FILE],
    summary: [
      ...cautionLines(notes),
      ...origins.slice(0, MOST_PRINTED).map((each) => `${each.label}: ${describeOutcome(each)}`),
      ...(origins.length > MOST_PRINTED ? [`signatures.tsv describes all ${origins.length}.`] : []),
      ...(clustered.summary ?? []),
    ],
  };
}

async function jaccardOutputs(work: Work, signatures: Signatures): Promise<Outputs> {
  const items = itemsOf(await profilesOf(work, signatures, 'sbef'), 'samples');
  return { [JACCARD_FILE]: jaccardOutput(await jaccardMatrix(work, items), items.names) };
}

addWork(command, async (work) => {
  const studies = await readStudies(work);
  const settings = { ...at(studies, 0).settings, tree: treeSettingsFrom(command.opts()).tree };
  const signatures = await makeSignatures(work, studies);
  const jaccard = command.opts().jaccard ? await jaccardOutputs(work, signatures) : {};
  const outcome = await outcomeOf(work, signatures, settings, (profiles) =>
    clusterByFlags(work, command, profiles),
  );
  return { ...outcome, outputs: { ...outcome.outputs, ...jaccard } };
});

export async function rerun(work: Work, { studies, current }: Project): Promise<Outcome | null> {
  const { signatures, problems } = await signReadyStudies(
    work,
    studies.map(({ name, loaded, settings }) => ({
      name,
      sources: loaded.map(({ source }) => source),
      settings,
      analyser: new Analyser(),
    })),
  );
  const [problem] = problems.values();
  if (!signatures && problem) throw problem;
  if (!signatures) return null;
  const { settings } = at(studies, current);
  const outcome = await outcomeOf(work, signatures, settings, (profiles) =>
    clusterProfiles(work, profiles, settings.tree.signatures, settings),
  );
  const refusals = [...problems].map(([name, { message }]) => `${name}: Not run. ${message}`);
  return { ...outcome, summary: [...outcome.summary, ...refusals] };
}
