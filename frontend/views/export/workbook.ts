import { wrap } from 'comlink';
import { renamedRows, type Outputs, type Rename, type Row } from '../../analysis/outputs.ts';
import { InputError, whole } from '../../messages.ts';
import type { WorkbookWriter } from './workbook-worker.ts';
import Writer from './workbook-worker.ts?worker&inline';

/** Excel's limits, and the cells that the writer holds in under a gigabyte. */
const MOST = { rows: 2 ** 20, columns: 2 ** 14, cells: 3e6 };
const CELLS_PER_MESSAGE = 20_000;

/** A sheet for each table. */
export async function workbookOf(outputs: Outputs, rename: Rename): Promise<Blob> {
  const worker = new Writer();
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () =>
      reject(new Error('The workbook could not be written. Download TSV instead.'));
  });
  const writer = wrap<WorkbookWriter>(worker);
  try {
    let [cells, sent] = [0, 0];
    for (const [file, output] of Object.entries(outputs)) {
      if (output.kind !== 'table') continue;
      const sheet = file.replace(/\.tsv$/, '').slice(0, 31);
      let [batch, rows]: [Row[], number] = [[], 0];
      for (const row of renamedRows(output.rows(), rename)) {
        // A view would be sent with the whole of its buffer.
        batch.push(row.map((cell) => (ArrayBuffer.isView(cell) ? cell.slice() : cell)));
        const width = row.reduce<number>(
          (sum, cell) => sum + (ArrayBuffer.isView(cell) ? cell.length : 1),
          0,
        );
        cells += width;
        if (++rows > MOST.rows || width > MOST.columns || cells > MOST.cells) {
          throw new InputError(
            `${file} is too large for a workbook, which holds at most ${whole(MOST.cells)} cells, ${whole(MOST.rows)} rows and ${whole(MOST.columns)} columns. Download it as TSV.`,
          );
        }
        if (cells - sent < CELLS_PER_MESSAGE) continue;
        await Promise.race([writer.add(sheet, batch), failed]);
        [batch, sent] = [[], cells];
      }
      await Promise.race([writer.add(sheet, batch), failed]);
    }
    return await Promise.race([writer.finish(), failed]);
  } finally {
    worker.terminate();
  }
}
