import { folderOf, sampleNameOf } from '../../study/read/file-names.ts';
import type { Source } from '../../study/source.ts';

/** A study's accession, or else its table's name, numbered if another study has it. */
export function nameStudy(sources: readonly Source[], taken: readonly string[] = []): string {
  const files = sources.filter(({ role }) => role === 'expression').map(({ file }) => file.name);
  const [first = '', second] = files;
  const accession = /(?<![a-z])(GSE\d+|GDS\d+|E-[A-Z]{4}-\d+)/i.exec(files.join(' '))?.[0];
  const base = accession ?? ((second ? folderOf(first) : sampleNameOf(first)) || 'Study');
  let name = base;
  for (let copy = 2; taken.includes(name); copy++) name = `${base} (${copy})`;
  return name;
}
