// Columns of one name from several files.
import { at, indicesOf, pick, positionsOf, unique } from '../collections.ts';
import { counted, examples, noteOn, quoted, type Note } from '../messages.ts';
import type { Column } from './columns.ts';

export interface Given {
  column: Column;
  file: string;
}

/** Each sample's value from whichever column has one. */
function overlay(columns: Column[]): Column {
  const first = at(columns, 0);
  const from = first.labels.map(
    (_, j) => columns.find(({ labels }) => labels[j] !== null) ?? first,
  );
  return {
    name: first.name,
    labels: from.map(({ labels }, j) => labels[j] ?? null),
    numbers: columns.every(({ numbers }) => numbers)
      ? from.map(({ numbers }, j) => numbers?.[j] ?? NaN)
      : null,
    ambiguous: columns.find(({ ambiguous }) => ambiguous)?.ambiguous,
  };
}

function disagreements(columns: Column[]): number[] {
  const values = (j: number) => unique(columns.flatMap(({ labels }) => labels[j] ?? []));
  return indicesOf(at(columns, 0).labels).filter((j) => values(j).length > 1);
}

/**
 * Columns that agree become one, so each batch can have its own sheet. Where two of the user's
 * sheets disagree, neither keeps the plain name, so that no question takes the wrong one unasked.
 * What the expression file says yields to a sheet.
 */
export function combineColumns(
  names: Column,
  sheets: Given[],
  own: Given[],
): { columns: Column[]; notes: Note[] } {
  const columns = new Map([[names.name, names]]);
  const add = ({ column, file }: Given, plain: boolean) => {
    const rival = columns.get(column.name);
    if (rival?.labels.every((label, j) => label === column.labels[j])) return;
    let name = plain ? column.name : `${column.name} (${file})`;
    for (let copy = 1; columns.has(name); copy++)
      name = `${column.name} (${file}${copy > 1 ? `, ${copy}` : ''})`;
    columns.set(name, { ...column, name });
  };
  const filled = ({ column }: Given) => column.labels.some(Boolean);

  const given = sheets.filter(filled);
  const notes = [...positionsOf(given.map(({ column }) => column.name))].flatMap(
    ([name, positions]) => {
      const alike = pick(given, positions);
      const versions = alike.map(({ column }) => column);
      const differing = disagreements(versions);
      if (differing.length === 0) add({ ...at(alike, 0), column: overlay(versions) }, true);
      else for (const each of alike) add(each, false);
      const files = examples(unique(alike.map(({ file }) => file)));
      return noteOn(
        'samples',
        differing.map((j) => names.labels[j] ?? ''),
        (n) =>
          `Columns named ${quoted(name)} in ${files} disagree on ${counted(n, 'sample')}, so each is listed with its file’s name.`,
        true,
      );
    },
  );
  for (const each of own.filter(filled)) add(each, true);
  return { columns: [...columns.values()], notes };
}
