import type { Output, Returned, RowProblem } from '../../../wasm/core.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { counted, errorAt, InputError, noteOn, quoted, whole } from '../../messages.ts';
import { mapGently } from '../../work.ts';
import { LIMITS } from '../limits.ts';
import { rowsOf } from '../rows.ts';
import type { Contents, Expression, Sheet } from '../source.ts';
import { readPieces } from './bytes.ts';
import { findLayout, type Declared, type Layout } from './layout.ts';
import { CELL_MARK, firstCell, unjoin, type TextFile, type TextRecord } from './text.ts';

type Block = Output<'readRows'>;

export interface MatrixContents extends Contents {
  expression: Expression;
  /** Lines among the rows that held no values, by their first cell. */
  remarks: string[];
  lastLine: number;
}

export function refuseIfTooLarge(name: string, cells: number): void {
  if (cells <= LIMITS.cells) return;
  throw new InputError(
    `${name} holds more than the limit of ${whole(LIMITS.cells)} values. Split it by samples, or remove unexpressed genes.`,
  );
}

function describe(problem: Returned<RowProblem>, layout: Layout, isLastLine: boolean): string {
  const { fault, column, label, cell } = problem;
  const row = `row ${quoted(label)}`;
  const expected = layout.format.roles.findLastIndex((role) => role !== 'empty') + 1;
  if (fault === 'too-many-cells') {
    return `${row} has ${quoted(cell)} in column ${column + 1}, which has no name in the header. Check for an extra separator.`;
  }
  if (fault === 'too-few-cells') {
    const remedy = isLastLine
      ? 'The file is incomplete; download or export it again.'
      : 'Check for a missing separator, and write NA for a missing value.';
    return `${row} has ${counted(column, 'cell')} but the header has ${expected}. ${remedy}`;
  }
  const remedy = /^[+-]?inf/i.test(cell)
    ? 'That is usually the log of zero; give the values before taking logs.'
    : 'Correct it, or write NA if it is missing.';
  return `${row}, sample ${quoted(at(layout.names, column))}: ${quoted(cell)} is not a number. ${remedy}`;
}

/** Parses the rows in the workers as the file streams in, and stops at the first problem. */
async function readBlocks(
  text: TextFile,
  layout: Layout,
): Promise<{ blocks: Block[]; whole: boolean }> {
  const state = { cells: 0, failed: false, whole: true };
  async function* pieces() {
    let skip = layout.firstRow.offset;
    for await (const piece of readPieces(text.work, text)) {
      state.whole = !state.failed;
      if (state.failed) return;
      refuseIfTooLarge(text.name, state.cells);
      if (skip < piece.length) yield piece.subarray(skip);
      skip = Math.max(0, skip - piece.length);
    }
  }
  const blocks = await text.work.pool.spread(
    {
      items: pieces(),
      async run(worker, piece) {
        const block = await worker.call('readRows', piece, layout.format);
        state.cells += block.values.values.length;
        state.failed ||= block.problem !== undefined;
        return block;
      },
    },
    { signal: text.work.signal },
  );
  return { blocks, whole: state.whole };
}

function sheetOf(rows: TextRecord[], samples: string[], columns: number[]): Sheet {
  const described = rows.map((row, i) => ({
    name: firstCell(row) || `row ${i + 1}`,
    cells: columns.map((j) => row.cells[j] ?? ''),
  }));
  return { by: 'name', columns: [{ name: 'sample', cells: samples }, ...described] };
}

/** Reads a genes-by-samples table. `records` are its first ones, from the header if `declared`. */
export async function readMatrix(
  text: TextFile,
  records = text.head,
  declared?: Declared,
): Promise<MatrixContents> {
  const layout = await findLayout(text, records, declared);
  const { blocks, whole } = await readBlocks(text, layout);

  let line = layout.firstRow.line;
  for (const block of blocks) {
    if (block.problem) {
      const isLastLine = whole && block === blocks.at(-1) && block.problem.last;
      throw errorAt(
        text.name,
        line + block.problem.line,
        describe(block.problem, layout, isLastLine),
      );
    }
    line += block.lines;
  }

  const { roles } = layout.format;
  const having = (role: string) => indicesOf(roles).filter((j) => roles[j] === role);
  const samples = pick(layout.names, having('value'));
  const labels = having('label').map((j) => ({
    name: layout.names[j] ?? '',
    cells: [] as string[],
  }));
  const rows = await mapGently(text.work, blocks, (block) => {
    for (const record of unjoin(block.labels)) {
      const cells = record.split(CELL_MARK);
      labels.forEach((column, j) => column.cells.push(cells[j] ?? ''));
    }
    return rowsOf(block.values);
  });
  const remarks = blocks.flatMap((block) => unjoin(block.remarks));

  return {
    expression: { samples, labels, rows: rows.flat() },
    ...(layout.sampleRows.length > 0 && {
      sheet: sheetOf(layout.sampleRows, samples, having('value')),
    }),
    remarks,
    lastLine: line - 1,
    notes: [
      ...layout.notes,
      ...noteOn(
        'files',
        remarks.filter((remark) => !remark.startsWith('!')),
        (n) => `${text.name}: ${counted(n, 'line')} with no values skipped.`,
      ),
    ],
  };
}
