import type { Role } from '../../messages.ts';
import type { Work } from '../../work.ts';
import type { Contents, InputFile, Source } from '../source.ts';
import { isAnnotation, readAnnotation } from './annotation.ts';
import { isCls, readCls } from './cls.ts';
import { isGct, readGct } from './gct.ts';
import { looksLikeMatrix } from './layout.ts';
import { readMatrix } from './matrix.ts';
import { isSeriesMatrix, readSeriesMatrix } from './series.ts';
import { isGmt, readGmt } from './sets.ts';
import { readSheet } from './sheet.ts';
import { openText, type TextFile } from './text.ts';

interface Format {
  name: string;
  /** What it can serve as; the first is what it is taken for unless the user says. */
  roles: [Role, ...Role[]];
  recognise: (text: TextFile) => boolean | Promise<boolean>;
  read: (text: TextFile) => Promise<Contents>;
}

/** Tried in order. The last format of each role takes whatever is given for that role. */
const FORMATS: Format[] = [
  { name: 'GCT', roles: ['expression', 'samples'], recognise: isGct, read: readGct },
  {
    name: 'GEO series matrix',
    roles: ['expression', 'samples'],
    recognise: isSeriesMatrix,
    read: readSeriesMatrix,
  },
  { name: 'CLS', roles: ['samples'], recognise: isCls, read: readCls },
  { name: 'GMT', roles: ['sets'], recognise: isGmt, read: readGmt },
  { name: 'Expression table', roles: ['expression'], recognise: looksLikeMatrix, read: readMatrix },
  {
    name: 'Probe annotation',
    roles: ['annotation'],
    recognise: isAnnotation,
    read: readAnnotation,
  },
  { name: 'Sample sheet', roles: ['samples'], recognise: () => true, read: readSheet },
];

async function recognise(text: TextFile, role: Role | undefined): Promise<Format> {
  const candidates = FORMATS.filter(({ roles }) => !role || roles.includes(role));
  for (const format of candidates) {
    if (format === candidates.at(-1) || (await format.recognise(text))) return format;
  }
  throw new Error('No format has this role.');
}

/** Reads a file as `role` or, without one, as whatever its content shows it to be. */
export async function readSource(work: Work, file: InputFile, role?: Role): Promise<Source> {
  const text = await openText(work, file);
  const format = await recognise(text, role);
  const contents = await format.read(text);
  const serves = role ?? format.roles[0];
  if (serves !== 'expression') delete contents.expression;
  return { ...contents, file, format: format.name, role: serves };
}

export interface Batch {
  sources: Source[];
  /** One for each file that could not be read. The others are still in `sources`. */
  errors: Error[];
}

/** Reads files that were given together. `loaded` are earlier ones, which help to tell roles. */
export async function readSources(
  work: Work,
  files: readonly InputFile[],
  options: { role?: Role; loaded?: readonly Source[] } = {},
): Promise<Batch> {
  const batch: Batch = { sources: [], errors: [] };
  for (const file of files) {
    try {
      batch.sources.push(await readSource(work, file, options.role));
    } catch (error) {
      work.signal?.throwIfAborted();
      batch.errors.push(error as Error);
    }
  }
  return batch;
}
