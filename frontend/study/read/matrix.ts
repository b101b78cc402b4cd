import { borrow } from '../../../wasm/buffers.ts';
import type { NumberStyle, Output, Returned, RowProblem } from '../../../wasm/core.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { counted, errorAt, fileNote, noteOn, quoted } from '../../messages.ts';
import { breathe } from '../../work.ts';
import { expressionOf } from '../expression.ts';
import { checkShape } from '../limits.ts';
import type { Contents, Expression, Sheet, TextColumn } from '../source.ts';
import { concatenate, readPiecesFrom } from './bytes.ts';
import type { Layout } from './layout.ts';
import { ROLES } from './roles.ts';
import { CELL_MARK, estimateRecords, readCells, unjoin, type TextFile } from './text.ts';

/** Text for one call of a worker. */
const BATCH_BYTES = 2 ** 20;

type Block = Output<'readRows'>;

export interface MatrixContents extends Contents {
  expression: Expression;
  /** Lines among the rows that held no values, by their first cell. */
  remarks: string[];
  lastLine: number;
}

/** What an expression file says about its own samples, in their order. */
export function sheetOf(samples: string[], described: TextColumn[]): Sheet {
  return { by: 'name', columns: [{ name: 'sample', cells: samples }, ...described] };
}

async function findStyle(
  text: TextFile,
  { rows }: Layout,
  columns: number[],
): Promise<NumberStyle> {
  // The first rows suffice, unless they hold no marks at all.
  const marked = rows.findIndex(({ cells }) => columns.some((j) => /[.,]/.test(cells[j] ?? '')));
  const first = Math.max(0, marked);
  const tried = rows.slice(first, first + Math.max(2, 8000 / columns.length));
  const cells = tried.flatMap((record) => columns.map((j) => record.cells[j] ?? ''));
  const { style, ambiguous } = await readCells(text.work, cells);
  if (text.decimals) return { decimalMark: '.'.charCodeAt(0), grouped: false };
  if (ambiguous < 0) return style;
  throw errorAt(
    text.name,
    at(tried, Math.floor(ambiguous / columns.length)).line,
    `${quoted(at(cells, ambiguous))} could be a decimal or a number in the thousands. Save the file without thousands separators.`,
  );
}

function describe(problem: Returned<RowProblem>, layout: Layout, isLastLine: boolean): string {
  const { fault, column, label, cell } = problem;
  const row = `row ${quoted(label)}`;
  const expected = layout.roles.findLastIndex((role) => role !== 'empty') + 1;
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
    : /^[+-]?\d+[.,]\d+$/.test(cell)
      ? 'Its decimal or thousands mark differs from the rest of the table. Write all numbers one way.'
      : 'Correct it, or write NA if it is missing.';
  return `${row}, sample ${quoted(at(layout.names, column))}: ${quoted(cell)} is not a number. ${remedy}`;
}

/** Parses the rows in the workers as the file streams in, and stops at the first problem. */
async function readBlocks(
  text: TextFile,
  { roles, rows }: Layout,
  style: NumberStyle,
): Promise<{ blocks: Block[]; whole: boolean }> {
  const codes = Int32Array.from(roles, (role) => ROLES.indexOf(role));
  const format = { separator: text.separator, style, roles: codes };
  const width = roles.filter((role) => role === 'value').length;
  const state = { rows: 0, failed: false, whole: true };
  async function* batches() {
    let [batch, size]: [Uint8Array[], number] = [[], 0];
    for await (const piece of readPiecesFrom(text.work, text, at(rows, 0).offset)) {
      state.whole = !state.failed;
      if (state.failed) return;
      checkShape(text.name, state.rows, width);
      batch.push(piece);
      size += piece.length;
      if (size < BATCH_BYTES) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
    if (size > 0) yield batch;
  }
  const blocks = await text.work.pool.spread(
    {
      items: batches(),
      async run(worker, batch) {
        const block = await worker.call('readRows', concatenate(batch, borrow), format);
        state.rows += block.values.rows;
        state.failed ||= block.problem !== undefined;
        return block;
      },
    },
    { signal: text.work.signal },
  );
  return { blocks, whole: state.whole };
}

/** Reads the values of a table whose layout is known. */
export async function readMatrix(text: TextFile, layout: Layout): Promise<MatrixContents> {
  const { names, roles, headerLine } = layout;
  const having = (role: string) => indicesOf(roles).filter((j) => roles[j] === role);
  const columns = having('value');
  const nameless = columns.find((j) => !names[j]);
  const refuse = (message: string) => errorAt(text.name, headerLine, message);
  if (layout.rows.length === 0)
    throw refuse('no values follow the header. The file is incomplete.');
  if (columns.length === 0) throw refuse('no column holds a sample’s values.');
  if (having('label').length === 0)
    throw refuse('no column names the genes. Put their names in the first one.');
  if (nameless !== undefined)
    throw refuse(`column ${nameless + 1} has values but no name. Name its sample.`);
  // The first rows may be shorter than the rest, so the estimate gets a wide margin.
  checkShape(text.name, estimateRecords(text, layout.rows) / 2, columns.length);
  const style = await findStyle(text, layout, columns);
  const { blocks, whole } = await readBlocks(text, layout, style);

  let line = at(layout.rows, 0).line;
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

  const samples = pick(names, columns);
  const labels = having('label').map((j) => ({ name: names[j] ?? '', cells: [] as string[] }));
  for (const block of blocks) {
    for (const record of unjoin(block.labels)) {
      const cells = record.split(CELL_MARK);
      labels.forEach((column, j) => column.cells.push(cells[j] ?? ''));
    }
    await breathe(text.work);
  }
  if (at(labels, 0).cells.length === 0)
    throw refuse('no values follow the header. The file is incomplete.');
  const remarks = blocks.flatMap((block) => unjoin(block.remarks));
  const described = layout.sampleRows.map(({ cells, line: number }) => ({
    name: cells.slice(0, columns[0]).find(Boolean) ?? `line ${number}`,
    cells: columns.map((j) => cells[j] ?? ''),
  }));

  return {
    expression: expressionOf(
      samples,
      labels,
      blocks.map(({ values }) => values),
    ),
    ...(described.length > 0 && { sheet: sheetOf(samples, described) }),
    remarks,
    lastLine: line - 1,
    notes: [
      ...layout.notes,
      ...(style.decimalMark === ','.charCodeAt(0)
        ? [fileNote(text.name, 'commas are read as decimal marks, and points as thousands marks.')]
        : []),
      ...noteOn(
        'files',
        remarks.filter((remark) => !remark.startsWith('!')),
        (n) => `${text.name}: ${counted(n, 'line')} with no values skipped.`,
      ),
    ],
  };
}
