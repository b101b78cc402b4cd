import { Command } from 'commander';
import { Analyser } from '../../analysis/analyser.ts';
import { profilesOf } from '../../analysis/tree/activity.ts';
import { clusterProfiles } from '../../analysis/tree/both.ts';
import { at } from '../../collections.ts';
import { InputError } from '../../messages.ts';
import { CHANGED_FINDINGS, findingsOf, type Project } from '../../project/project.ts';
import { readProject } from '../../project/read.ts';
import type { Work } from '../../work.ts';
import { activityOutcome } from '../activity-outcome.ts';
import { openFiles } from '../files.ts';
import { addWork, type Outcome } from '../job.ts';

interface Rerunnable {
  command: Command;
  rerun?: (work: Work, project: Project) => Promise<Outcome | null>;
}

const others = import.meta.glob<Rerunnable>(['./*.ts', '!./run.ts'], { eager: true });

const SETTLE = 'Open the project in the page to settle this, and save it again.';

function within(folder: string, { outputs, summary, stale = [] }: Outcome): Outcome {
  const files = Object.entries(outputs).map(
    ([name, output]) => [`${folder}/${name}`, output] as const,
  );
  return {
    outputs: Object.fromEntries(files),
    summary: [`${folder}:`, ...summary.map((line) => `  ${line}`)],
    stale: stale.map((name) => `${folder}/${name}`),
  };
}

async function rerunActivity(work: Work, project: Project, place: number): Promise<Outcome | null> {
  const { loaded, settings } = at(project.studies, place);
  const saved = place === project.current ? project.findings : null;
  const sources = loaded.map(({ source }) => source);
  const forSignatures = settings.signature.ratios && !settings.question && saved === null;
  if (forSignatures || !sources.some(({ role }) => role === 'expression')) return null;

  const result = await new Analyser().run(work, sources, settings);
  const trees = await clusterProfiles(work, profilesOf(result), settings.tree.activity, settings);
  const notes = [...result.notes];
  if (saved !== null && saved !== findingsOf(result))
    notes.unshift({ topic: 'test', text: CHANGED_FINDINGS, important: true });
  return activityOutcome(work, { ...result, notes }, trees);
}

export const command = new Command('run')
  .description('rerun a project that was saved in the page')
  .argument('<project>', 'the .eigenpath file');

/** Each analysis of the project, with the folder for its files, if not the top one. */
function partsOf(work: Work, project: Project) {
  const { studies, current, findings } = project;
  return [
    ...studies.map((_, place) => ({
      folder: studies.length > 1 ? `study-${place + 1}` : '',
      answered: place === current && findings !== null,
      run: () => rerunActivity(work, project, place),
    })),
    ...Object.values(others).map(({ command: other, rerun }) => ({
      folder: other.name(),
      answered: false,
      run: () => rerun?.(work, project),
    })),
  ];
}

/** A project can be saved with an analysis half set up, and its other results stand. */
async function rerunAll(work: Work): Promise<Outcome> {
  const project = await readProject(work, at(await openFiles(at(command.args, 0)), 0));
  const parts: Outcome[] = [];
  const refusals: string[] = [];
  for (const { folder, answered, run } of partsOf(work, project)) {
    try {
      const part = await run();
      if (part) parts.push(folder ? within(folder, part) : part);
    } catch (error) {
      if (!(error instanceof Error && error.name === 'InputError')) throw error;
      refusals.push(`${folder || 'activity'}: Not run. ${error.message}`);
      if (answered) throw new InputError([...refusals, SETTLE].join('\n'));
    }
  }
  if (parts.length === 0) {
    throw new InputError(
      refusals.length > 0
        ? [...refusals, SETTLE].join('\n')
        : 'The project holds nothing to run. Add data to it in the page.',
    );
  }
  return {
    outputs: Object.fromEntries(parts.flatMap(({ outputs }) => Object.entries(outputs))),
    summary: [...parts.flatMap(({ summary }) => summary), ...refusals],
    stale: parts.flatMap(({ stale = [] }) => stale),
  };
}

addWork(command, rerunAll, { seeded: false });
