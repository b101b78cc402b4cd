import type { Settings } from './settings.ts';

/** One way to answer an `InputError`: a button in the page, flags on the command line. */
export interface Choice {
  label: string;
  patch: Partial<Settings>;
}

/** What a file is for. */
export type Role = 'expression' | 'samples' | 'sets' | 'annotation';

/** Something the user can mend or decide. The message says what, where and how. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly choices: Choice[];
  /** The kind of file that would mend it. */
  readonly needs: Role | undefined;

  constructor(message: string, remedy: { choices?: Choice[]; needs?: Role } = {}) {
    super(message);
    this.choices = remedy.choices ?? [];
    this.needs = remedy.needs;
  }
}

export function errorAt(file: string, line: number, message: string): InputError {
  return new InputError(`${file}, line ${line}: ${message}`);
}

/** Something that was dropped, repaired or assumed. */
export interface Note {
  topic: 'files' | 'samples' | 'values' | 'genes' | 'sets' | 'test';
  text: string;
  /** Every item that the note is about. */
  names?: string[];
  /** Whether it could change how a result is read, so belongs beside it. */
  important?: boolean;
}

/** A note about `names`, or none if there are none. */
export function noteOn(
  topic: Note['topic'],
  names: string[],
  text: (count: number) => string,
  important = false,
): Note[] {
  return names.length > 0 ? [{ topic, text: text(names.length), names, important }] : [];
}

/** A note about how a file was read. */
export function fileNote(file: string, text: string, important = false): Note {
  return { topic: 'files', text: `${file}: ${text}`, important };
}

export function whole(value: number): string {
  return value.toLocaleString('en-US');
}

/** "1 gene", "2,000 genes". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

export function quoted(text: string): string {
  return `“${text.length > 60 ? `${text.slice(0, 57)}…` : text}”`;
}

/** The first few names, as a phrase. */
export function examples(names: readonly string[], most = 4): string {
  const shown = names.slice(0, most).map(quoted);
  if (names.length > most) shown.push(`${whole(names.length - most)} more`);
  return new Intl.ListFormat('en-GB').format(shown);
}

/** Two groups that are too small to test. A Fisher signature can still describe them. */
export class TooFewToTest extends InputError {}
