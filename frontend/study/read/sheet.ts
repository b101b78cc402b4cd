import { countOf } from '../../collections.ts';
import { errorAt, InputError, quoted, whole, type Note } from '../../messages.ts';
import { LIMITS } from '../limits.ts';
import type { Contents, TextColumn } from '../source.ts';
import { noteSkipped } from './layout.ts';
import { allRecords, filled, isComment, type TextFile } from './text.ts';

export interface Table {
  columns: TextColumn[];
  notes: Note[];
}

/** Reads a table of text under a header, passing over titles, comments and empty columns. */
export async function readTable(text: TextFile): Promise<Table> {
  if (text.head.some(({ cells }) => cells.length > LIMITS.sheetColumns)) {
    throw new InputError(
      `${text.name} has more than the limit of ${whole(LIMITS.sheetColumns)} columns for a sample sheet. Remove those that you do not need.`,
    );
  }
  const records = await allRecords(text);
  const later = records.slice(Math.floor(records.length / 2)).slice(0, 200);
  const usual =
    later.map((record) => filled(record).length).sort((a, b) => a - b)[later.length >> 1] ?? 0;

  // A header names nearly every column. It may start with #, if no other header follows.
  const wide = records
    .slice(0, 400)
    .filter((record) => filled(record).length >= Math.max(usual - 1, Math.min(usual, 2)));
  const comments = wide.findIndex((record) => !isComment(record));
  const header = comments === 1 && /^#\w/.test(wide[0]?.cells[0] ?? '') ? wide[0] : wide[comments];
  const rows = records.filter(
    (record) =>
      header && record.line > header.line && !(isComment(record) && filled(record).length < usual),
  );
  if (!header || rows.length === 0) {
    throw new InputError(
      `${text.name} has no rows under a header. Give a header line, then one line for each item.`,
    );
  }

  // R's write.table leaves out the cell above the row names.
  const longer = countOf(rows, ({ cells }) => cells.length === header.cells.length + 1);
  const oneShort = longer === rows.length && rows.some(({ cells }) => cells.at(-1));
  const names = oneShort ? ['', ...header.cells] : header.cells;
  const ragged = rows.find(({ cells }) => cells.slice(names.length).some(Boolean));
  if (ragged) {
    throw errorAt(
      text.name,
      ragged.line,
      `${quoted(filled(ragged).at(-1) ?? '')} lies beyond the header’s ${names.length} columns. Check for an extra separator, or put quotes around a cell that holds one.`,
    );
  }

  return {
    columns: names
      .map((name, j) => ({
        name: name.replace(/^#(?=.)/, '') || `column ${j + 1}`,
        cells: rows.map(({ cells }) => cells[j] ?? ''),
      }))
      .filter(({ cells }) => cells.some(Boolean)),
    notes: noteSkipped(
      text.name,
      records.filter(({ line }) => line < header.line),
    ),
  };
}

export async function readSheet(text: TextFile): Promise<Contents> {
  const { columns, notes } = await readTable(text);
  return { sheet: { by: 'name', columns }, notes };
}
