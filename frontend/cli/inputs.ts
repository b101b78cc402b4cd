// The flags that name files, and the sources that those files give.
import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { COLLECTIONS, readShipped } from '../catalogue.ts';
import { examples, InputError, type Role } from '../messages.ts';
import { readSources } from '../study/read/formats.ts';
import type { InputFile, Source } from '../study/source.ts';
import type { Work } from '../work.ts';
import { openFiles } from './files.ts';

const ROLES = ['expression', 'samples', 'sets', 'annotation'] as const;

export type InputFlags = Partial<Record<Role | 'sheet', string[]>>;

/** A command that can do without expression values or gene sets names them in `optional`. */
export function addInputFlags(command: Command, optional: Role[] = []): Command {
  const option = (role: Role, value: string, help: string) =>
    new Option(`--${role} ${value}`, help).makeOptionMandatory(!optional.includes(role));
  const shipped = COLLECTIONS.map(({ name }) => name.toLowerCase()).join(', ');
  return command
    .addOption(
      option('expression', '<file...>', 'tables, a file for each sample, a zip or a folder'),
    )
    .option('--samples <file...>', 'sample sheets or a CLS file')
    .addOption(option('sets', '<file|name...>', `files of gene sets, or built in: ${shipped}`))
    .option('--annotation <file...>', 'probes and their genes')
    .option(
      '--sheet <[ROLE=]NAME...>',
      'the sheet to read in a workbook, such as samples=Clinical',
    );
}

async function readPaths(work: Work, paths: string[], role: Role, loaded: Source[], part?: string) {
  const files: InputFile[] = [];
  for (const path of paths) for (const file of await openFiles(path)) files.push({ ...file, part });
  const { sources, errors } = await readSources(work, files, { role, loaded });
  const unexpected = errors.find(({ name }) => name !== 'InputError');
  if (errors.length > 0)
    throw (
      unexpected ??
      new InputError(
        errors
          .slice(0, 5)
          .map(({ message }) => message)
          .join('\n'),
      )
    );
  return sources;
}

/** A name with no role is for the first kind of input that is given as a workbook. */
function sheetFor(role: Role, sheets: string[]): string | undefined {
  const named = (sheet: string) => ROLES.find((each) => sheet.startsWith(`${each}=`));
  return sheets.find((sheet) => named(sheet) === role) ?? sheets.find((sheet) => !named(sheet));
}

export async function readInputs(work: Work, flags: InputFlags): Promise<Source[]> {
  const sources: Source[] = [];
  let sheets = flags.sheet ?? [];
  for (const role of ROLES) {
    const paths: string[] = [];
    for (const path of new Set(flags[role])) {
      const shipped = COLLECTIONS.find(({ name }) => name.toLowerCase() === path.toLowerCase());
      const described = sources.some(
        ({ file, sheet, parts }) => file.name === path && sheet && !parts,
      );
      if (role === 'sets' && shipped && !existsSync(path))
        sources.push(await readShipped(work, shipped));
      else if (role !== 'samples' || !described) paths.push(path);
    }
    const sheet = sheetFor(role, sheets);
    const read = await readPaths(work, paths, role, sources, sheet?.replace(`${role}=`, ''));
    if (read.some(({ parts }) => parts)) sheets = sheets.filter((other) => other !== sheet);
    sources.push(...read);
  }
  if (sheets.length > 0)
    throw new InputError(`--sheet names ${examples(sheets)}, but there is no workbook for that.`);
  return sources;
}
