// Codes in place of the names of samples and patients, for what is exported.
import { at, byName, countOf, unique } from '../collections.ts';
import type { Settings } from '../settings.ts';
import type { Source, TextColumn } from '../study/source.ts';
import { table, type Output, type Rename } from './outputs.ts';
import { looksLikeSubjects } from './repeats.ts';

const PERSONAL =
  /patient|subject|donor|participant|individual|sample|name|barcode|mrn|(^|[^a-z])id$/i;
const DESCRIPTIVE = /type|group|class|status|source|organism|age|sex|gene/i;

/** A number this short is a code already, and could not be told from an axis label. */
const SHORT_NUMBER = /^\d{1,3}$/;

/** Within a sentence, such a name could be a word of it. Initials and "C1" could not. */
const SHORT_WORD = /^(.|\p{L}\p{Ll})$/u;

/** The notes name such subjects when they repeat, though the question ignores the column. */
function mayBeNamed({ name, cells }: TextColumn): boolean {
  const labels = cells.filter((cell) => cell && cell !== 'NA');
  const numbers = labels.map((label) => Number(label.replace(',', '.')));
  const numeric = 2 * countOf(numbers, Number.isFinite) >= numbers.length;
  return (
    unique(labels).length > 2 &&
    looksLikeSubjects({ name, labels, numbers: numeric ? numbers : null })
  );
}

function subjectColumns({ subjects, signature: { ratios } }: Settings): string[] {
  const donors = ratios?.kind === 'groups' && ratios.paired ? ratios.within : null;
  return ['column' in subjects ? subjects.column : null, donors].filter((name) => name !== null);
}

/** Each name with its code: S for the matrix's samples, P for what a sheet identifies people by. */
export function codeNames(
  studies: readonly {
    sources: readonly Pick<Source, 'expression' | 'sheet'>[];
    settings: Settings;
  }[],
  alsoSamples: readonly string[] = [],
): Map<string, string> {
  const all = studies.flatMap(({ sources }) => sources);
  const samples = new Set([
    ...alsoSamples,
    ...all.flatMap((each) => each.expression?.samples ?? []),
  ]);
  const subjects = studies
    .flatMap(({ settings }) => subjectColumns(settings))
    .map((name) => name.toLowerCase());
  const people = all
    .flatMap(({ sheet }) => sheet?.columns ?? [])
    .filter(
      ({ name, cells }) =>
        subjects.includes(name.toLowerCase()) ||
        (PERSONAL.test(name) && !DESCRIPTIVE.test(name)) ||
        mayBeNamed({ name, cells }) ||
        cells.some((cell) => samples.has(cell)) ||
        (cells.length > 3 &&
          unique(cells).length === cells.length &&
          cells.every((cell) => isNaN(parseFloat(cell)))),
    )
    .flatMap(({ cells }) => cells.map((cell) => cell.trim()))
    .filter((cell) => !samples.has(cell))
    // As the sheet's labels spell it.
    .flatMap((cell) => [cell, cell.normalize().replace(/\s+/g, ' ')]);

  const codes = new Map<string, string>();
  for (const [letter, names] of [
    ['S', [...samples]],
    ['P', people],
  ] as const) {
    const list = unique(names).filter((name) => name && name !== 'NA' && !SHORT_NUMBER.test(name));
    const digits = Math.max(3, String(list.length).length);
    list
      .sort(byName)
      .forEach((name, i) => codes.set(name, `${letter}${String(i + 1).padStart(digits, '0')}`));
  }
  return codes;
}

const LEAST_FRAGMENT = 2;

/** Takes off the longest start of a name that ends `head`, and the longest end of one that starts `tail`. */
function findCutName(names: readonly string[], head: string, tail: string) {
  const wordStarts = Array.from(head.matchAll(/(?<![\p{L}\d])\S/gu), ({ index }) => index);
  const wordEnds = Array.from(tail.matchAll(/\S(?![\p{L}\d])/gu), ({ index }) => index + 1);
  const fragment = (parts: string[], fits: (name: string, part: string) => boolean) =>
    parts.find((part) => part.length >= LEAST_FRAGMENT && names.some((name) => fits(name, part))) ??
    '';
  const start = fragment(
    wordStarts.map((i) => head.slice(i)),
    (name, part) => name.startsWith(part),
  );
  const end = fragment(wordEnds.map((i) => tail.slice(0, i)).reverse(), (name, part) =>
    name.endsWith(part),
  );
  return {
    before: head.slice(0, head.length - start.length),
    fitting:
      start || end ? names.filter((name) => name.startsWith(start) && name.endsWith(end)) : [],
    after: tail.slice(end.length),
  };
}

/** Replaces whole names within a text, and a name that a figure has cut short with "…". */
export function renamer(codes: ReadonlyMap<string, string>): Rename {
  const names = [...codes.keys()].sort((a, b) => b.length - a.length);
  const patterns = names.filter((name) => !SHORT_WORD.test(name)).map(escape);
  const short = names.filter((name) => SHORT_WORD.test(name)).map(escape);
  const within = new RegExp(
    [
      `(?<![\\p{L}\\d]|\\d\\.)(?:${patterns.join('|') || '$^'})(?![\\p{L}\\d])`,
      `(?<=^\\s*|[“(,']|[:;] | over )(?:${short.join('|') || '$^'})(?=$|[”:;,)']| \\(| over )`,
    ].join('|'),
    'gmu',
  );
  return (text) => {
    const whole = codes.get(text);
    if (whole) return whole;
    const replace = (part: string) => part.replace(within, (name) => codes.get(name) ?? name);
    const [head = '', ...rest] = text.split('…');
    if (rest.length === 0) return replace(text);
    const { before, fitting, after } = findCutName(names, head, rest.join('…'));
    const code = fitting.length === 1 ? codes.get(at(fitting, 0)) : undefined;
    // A gap stays where it also cut something else.
    const gap = (word: boolean) => (word ? '…' : '');
    const middle = code
      ? gap(/[\p{L}\d]$/u.test(before)) + code + gap(/^[\p{L}\d]/u.test(after))
      : '…';
    return replace(before) + middle + replace(after);
  };
}

function escape(name: string): string {
  return name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

export function keyOutput(codes: ReadonlyMap<string, string>): Output {
  return table(() => [['code', 'name'], ...[...codes].map(([name, code]) => [code, name])]);
}
