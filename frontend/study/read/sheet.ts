import { countOf } from '../../collections.ts';
import { errorAt, InputError, quoted, whole } from '../../messages.ts';
import { mapGently } from '../../work.ts';
import { checkShape, LIMITS } from '../limits.ts';
import type { Contents } from '../source.ts';
import { noteSkipped } from './layout.ts';
import { allRecords, columnOf, filled, isComment, type TextFile, type TextRecord } from './text.ts';

const NAMES_HEADER = /^((sample|patient|subject|specimen|library)[ ._-]?(id|name|code)?|id|name)$/i;

/** A header names nearly every column. It may start with #, if no other header follows. */
function findHeader(head: TextRecord[], usual: number): TextRecord | undefined {
  const wide = head.filter(
    (record) => filled(record).length >= Math.max(usual - 1, Math.min(usual, 2)),
  );
  const plain = wide.filter((record) => !isComment(record));

  // Below a title or a banner that is as wide, the header shows itself by its first word.
  const isWorded = (record: TextRecord) => NAMES_HEADER.test(filled(record)[0] ?? '');
  const worded = plain
    .slice(0, 10)
    .find((record, i) => isWorded(record) && !plain.slice(i + 1, i + 2).some(isWorded));
  if (worded && worded !== plain.at(-1)) return worded;
  return wide[1] === plain[0] && /^#\w/.test(wide[0]?.cells[0] ?? '') ? wide[0] : plain[0];
}

/** Reads a table of text under a header, passing over titles, comments and empty columns. */
export async function readSheet(text: TextFile): Promise<Contents> {
  if (text.head.some(({ cells }) => cells.length > LIMITS.sheetColumns)) {
    throw new InputError(
      `${text.name} has more than the limit of ${whole(LIMITS.sheetColumns)} columns for a sample sheet. Remove those that you do not need.`,
    );
  }
  const records = await allRecords(text);
  const later = records.slice(Math.floor(records.length / 2)).slice(0, 200);
  const usual =
    later.map((record) => filled(record).length).sort((a, b) => a - b)[later.length >> 1] ?? 0;
  const header = findHeader(text.head, usual);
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

  checkShape(text.name, rows.length, names.length);
  const columns = await mapGently(text.work, names, (name, j) => ({
    name: name.replace(/^#(?=.)/, '') || `column ${j + 1}`,
    cells: columnOf(rows, j),
  }));
  return {
    sheet: { by: 'name', columns: columns.filter(({ cells }) => cells.some(Boolean)) },
    notes: noteSkipped(
      text.name,
      records.filter(({ line }) => line < header.line),
    ),
  };
}
