import { at, bestOf, byName, countOf, pick, positionsOf, unique } from '../collections.ts';
import { examples, InputError, quoted } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Work } from '../work.ts';
import { withoutAccented } from './names.ts';
import { readCells } from './read/text.ts';
import type { TextColumn } from './source.ts';

/** One thing that is known about each sample. */
export interface Column {
  name: string;
  /** Null where it is missing. */
  labels: (string | null)[];
  /** For a mostly numeric column; NaN where the label is missing or is text such as ">70". */
  numbers: number[] | null;
  /** A cell such as 1,200 that leaves the numbers in doubt, so that only the labels may be used. */
  ambiguous?: string;
}

export interface Samples {
  names: string[];
  /** Where each one is in the expression matrix. */
  positions: number[];
  columns: Column[];
}

export interface Level {
  label: string;
  samples: number[];
}

const WITH_UNIT = /^(.*\d)\s*([%°\p{L}][^\d\s]*)$/u;
const CENSORED = /^[<>≤≥]=?\s*[\d.,]+$/;

/** "3 mg/L" as "3", provided that the column has no other unit. */
function withoutUnit(cells: string[]): string[] {
  const parts = cells.map((cell) => WITH_UNIT.exec(cell));
  const units = unique(parts.flatMap((part) => part?.[2]?.toLowerCase() ?? []));
  const usual = countOf(parts, Boolean) * 2 > countOf(cells, (cell) => /\d/.test(cell));
  return units.length === 1 && usual ? cells.map((cell, i) => parts[i]?.[1] ?? cell) : cells;
}

export async function typeColumn(work: Work, { name, cells }: TextColumn): Promise<Column> {
  const bare = withoutUnit(cells);
  const { kinds, values, ambiguous } = await readCells(work, bare);
  const numbers = countOf(kinds, (kind) => kind === 'number');
  const words = countOf(kinds, (kind, i) => kind === 'text' && !CENSORED.test(at(bare, i)));
  const numeric = numbers > 0 && numbers >= words;
  const isMissing = (i: number) => kinds[i] === 'absent' || (numeric && kinds[i] === 'placeholder');
  return {
    name,
    labels: cells.map((cell, i) => (isMissing(i) ? null : cell.normalize().replace(/\s+/g, ' '))),
    numbers: numeric ? Array.from(values) : null,
    ambiguous: cells[ambiguous],
  };
}

/** The column's rows in another order; -1 gives a missing value. */
export function rearrange({ labels, numbers, ...rest }: Column, rows: readonly number[]): Column {
  return {
    ...rest,
    labels: rows.map((row) => labels[row] ?? null),
    numbers: numbers && rows.map((row) => numbers[row] ?? NaN),
  };
}

export function subset(samples: Samples, kept: readonly number[]): Samples {
  return {
    names: pick(samples.names, kept),
    positions: pick(samples.positions, kept),
    columns: samples.columns.map((column) => rearrange(column, kept)),
  };
}

export function levelsOf({ labels, numbers }: Column): Level[] {
  const value = ({ samples }: Level) => numbers?.[at(samples, 0)] ?? NaN;
  return Array.from(positionsOf(labels), ([label, samples]) => ({ label, samples })).sort(
    (a, b) => value(a) - value(b) || byName(a.label, b.label),
  );
}

/** The item with this name or, failing that, the only one that differs from it just in case. */
function findNamed<T>(
  items: readonly T[],
  nameOf: (item: T) => string,
  name: string,
): T | undefined {
  const wanted = name.normalize().trim();
  const alike = items.filter((item) => nameOf(item).toLowerCase() === wanted.toLowerCase());
  if (alike.length === 0) {
    const garbled = (text: string) =>
      text.includes('\ufffd') && withoutAccented(text) === withoutAccented(wanted);
    return items.find((item) => garbled(nameOf(item)));
  }
  return alike.length === 1 ? alike[0] : alike.find((item) => nameOf(item) === wanted);
}

/** A label without its case, final stop or the joins between words. ER+ and ER- stay apart. */
function gistOf(label: string): string {
  return label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\p{L})([ _-](?=\p{L})|[.,;]$)/gu, '');
}

/** Spells a number one way throughout, and asks about labels that differ only in case or punctuation. */
function unifySpellings(column: Column, labelCase: Settings['labelCase']): Column {
  const { labels } = column;
  const numbers = column.ambiguous ? null : column.numbers;
  const keys = labels.map((label, i) => {
    const number = numbers?.[i] ?? NaN;
    if (!Number.isNaN(number)) return String(number);
    return labelCase === 'keep' ? label : label && gistOf(label);
  });

  const unified = [...labels];
  const clashes: string[] = [];
  for (const samples of positionsOf(keys).values()) {
    const spellings = unique(samples.map((i) => labels[i] ?? '')).sort(byName);
    const usual = bestOf(spellings, (spelling) => countOf(samples, (i) => labels[i] === spelling));
    for (const i of samples) unified[i] = usual ?? null;
    const isNumber = !Number.isNaN(numbers?.[at(samples, 0)] ?? NaN);
    if (spellings.length > 1 && !isNumber) clashes.push(spellings.join(' / '));
  }
  if (clashes.length > 0 && labelCase === 'ask') {
    throw new InputError(
      `Column ${quoted(column.name)} has labels that differ only in letter case or punctuation: ${examples(clashes)}. Are they the same?`,
      {
        choices: [
          { label: 'Merge them', patch: { labelCase: 'merge' } },
          { label: 'Keep them apart', patch: { labelCase: 'keep' } },
        ],
      },
    );
  }
  return { ...column, labels: unified };
}

/** The column that a setting names, ready to be split into groups. */
export function findColumn(
  samples: Samples,
  name: string,
  labelCase: Settings['labelCase'],
): Column {
  const column = findNamed(samples.columns, (each) => each.name, name);
  if (column) return unifySpellings(column, labelCase);
  const known = samples.columns.map((each) => each.name);
  throw known.length > 1
    ? new InputError(`There is no column ${quoted(name)}. The samples have ${examples(known, 12)}.`)
    : new InputError(
        `There is no column ${quoted(name)}, because nothing describes the samples. Add a sample sheet.`,
        { needs: 'samples' },
      );
}

export function findLevel(column: Column, label: string): Level {
  const levels = levelsOf(column);
  const level =
    findNamed(levels, (each) => each.label, label) ??
    levels.find(
      ({ samples }) => label.trim() && column.numbers?.[at(samples, 0)] === Number(label),
    );
  if (level) return level;
  const known = levels.map((each) => each.label);
  throw new InputError(
    `No sample has ${quoted(label)} in column ${quoted(column.name)}. ${known.length > 0 ? `Its values are ${examples(known, 12)}.` : 'It is empty for these samples.'}`,
  );
}
