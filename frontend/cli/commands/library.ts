import { Command, Option } from 'commander';
import { contentsOutput } from '../../analysis/library/contents.ts';
import type { Values } from '../../analysis/library/entry.ts';
import { writeLibrary } from '../../analysis/library/file.ts';
import {
  describeLibrary,
  removeEntries,
  studiesOf,
  type Merged,
} from '../../analysis/library/library.ts';
import { libraryProfiles } from '../../analysis/library/profiles.ts';
import { binary, notesOutput } from '../../analysis/outputs.ts';
import { counted, examples, InputError, quoted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { addWork, cautionLines, type Outcome } from '../job.ts';
import { openLibraries } from '../libraries.ts';
import { addTreeFlags, clusterByFlags, TREE_FILES } from '../tree-flags.ts';

export const command = new Command('library')
  .description('merge, list or cluster libraries of signatures')
  .exitOverride();

async function open(work: Work, paths: string[], without: string[] = []): Promise<Merged> {
  const merged = await openLibraries(work, paths);
  if (without.length === 0) return merged;
  const studies = studiesOf(merged.library.entries);
  const gone = without.flatMap((name) => {
    const study = studies.get(name);
    if (study) return study;
    throw new InputError(
      `--without: there is no study ${quoted(name)}. There are ${examples([...studies.keys()])}.`,
    );
  });
  const text = `${counted(gone.length, 'signature')} left out, from:`;
  return {
    library: (await removeEntries(work, merged.library, gone)).library,
    notes: [...merged.notes, { topic: 'samples', text, names: without }],
  };
}

function subcommand(
  name: string,
  description: string,
  job: (work: Work, merged: Merged) => Outcome | Promise<Outcome>,
): Command {
  const self = command
    .command(name)
    .description(description)
    .argument('<file...>', '.eplib files, or folders of them')
    .option('--without <study...>', 'leave these studies out');
  return addWork(self, async (work) => {
    const merged = await open(work, self.args, self.opts<{ without?: string[] }>().without);
    const { outputs, summary, stale } = await job(work, merged);
    return {
      outputs: { 'notes.txt': notesOutput(merged.notes), ...outputs },
      summary: [`${describeLibrary(merged.library)}.`, ...cautionLines(merged.notes), ...summary],
      stale,
    };
  });
}

subcommand('merge', 'make one library of several', (work, { library }) => ({
  outputs: {
    'library.eplib': binary(() => writeLibrary(work, library)),
    'library.tsv': contentsOutput(library),
  },
  summary: [],
}));

subcommand('list', 'print each study, and write a row for each signature', (_, { library }) => ({
  outputs: { 'library.tsv': contentsOutput(library) },
  summary: [...studiesOf(library.entries)].map(
    ([study, entries]) => `  ${study}: ${counted(entries.length, 'signature')}`,
  ),
}));

const cluster: Command = subcommand(
  'cluster',
  'cluster the signatures of all studies',
  async (work, merged) => {
    const { values } = cluster.opts<{ values: keyof Values }>();
    const { profiles, notes } = await libraryProfiles(work, merged.library, values);
    const clustered = await clusterByFlags(work, cluster, profiles);
    return {
      outputs: {
        ...clustered.outputs,
        'library.tsv': contentsOutput(merged.library),
        'notes.txt': notesOutput([...merged.notes, ...notes, ...clustered.notes]),
      },
      summary: clustered.summary,
      stale: TREE_FILES,
    };
  },
);
addTreeFlags(cluster)
  .setOptionValue('cluster', 'both')
  .addOption(
    new Option('--values <kind>', 'what is clustered')
      .choices(['sbef', 'pef', 'fingerprint'])
      .default('sbef'),
  );
