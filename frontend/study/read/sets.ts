import { countOf, unique } from '../../collections.ts';
import { errorAt, InputError } from '../../messages.ts';
import { mapGently } from '../../work.ts';
import type { Contents } from '../source.ts';
import { isComment } from './layout.ts';
import { allRecords, filled, hasExtension, type TextFile } from './text.ts';

/** Rows of different lengths, with hardly a decimal among them. */
export function isGmt(text: TextFile): boolean {
  if (hasExtension(text, 'gmt')) return true;
  const rows = text.head.filter((record) => !isComment(record)).map(filled);
  const cells = rows.slice(0, 50).flatMap((row) => row.slice(2));
  const ragged = unique(rows.map((row) => row.length)).length >= Math.min(4, rows.length);
  const uniqueInRow = rows.every((row) => unique(row.slice(2)).length >= 0.8 * (row.length - 2));
  const [first] = rows;
  const headed = rows.every((row) => first && row.length <= first.length);
  return (
    ragged && !headed && uniqueInRow && countOf(cells, (cell) => /^-?\d+[.,]\d+$/.test(cell)) === 0
  );
}

/** One set a line: its name, a description, then its genes. */
export async function readGmt(text: TextFile): Promise<Contents> {
  const records = (await allRecords(text)).filter((record) => !isComment(record));
  if (records.every(({ cells }) => cells.length < 3)) {
    throw new InputError(
      `${text.name} holds no gene sets. Each line of a GMT file has a name, a description and genes, separated by tabs.`,
    );
  }
  const sets = await mapGently(
    text.work,
    records,
    ({ cells: [name, description = '', ...genes], line }) => {
      if (!name)
        throw errorAt(text.name, line, 'the set has no name. Put one in the first column.');
      return { name, description, genes: genes.filter(Boolean) };
    },
  );
  return { sets, notes: [] };
}
