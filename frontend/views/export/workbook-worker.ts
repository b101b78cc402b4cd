import { expose } from 'comlink';
import writeWorkbook from 'write-excel-file/universal';
import type { Cell, Row } from '../../analysis/outputs.ts';

type Value = string | number | null;

const sheets = new Map<string, Value[][]>();

/** Text is written as text, so `=1+1` is never a formula. A workbook has no NaN or infinity. */
function valueOf(cell: Cell): Value {
  if (typeof cell !== 'number' || Number.isFinite(cell)) return cell;
  return Number.isNaN(cell) ? null : String(cell);
}

const writer = {
  add(sheet: string, rows: Row[]): void {
    const data = sheets.get(sheet) ?? [];
    sheets.set(sheet, data);
    for (const row of rows)
      data.push(
        row.flatMap((cell) => (ArrayBuffer.isView(cell) ? [...cell] : [cell])).map(valueOf),
      );
  },

  finish(): Promise<Blob> {
    return writeWorkbook(
      [...sheets].map(([sheet, [header = [], ...rows]]) => ({
        sheet,
        data: [
          header.map((value) => ({ value: value ?? '', fontWeight: 'bold' as const })),
          ...rows,
        ],
        columns: header.map((_, j) => ({
          width: typeof rows[0]?.[j] === 'string' && j === 0 ? 44 : 14,
        })),
        stickyRowsCount: 1,
      })),
    ).toBlob();
  },
};

export type WorkbookWriter = typeof writer;
expose(writer);
