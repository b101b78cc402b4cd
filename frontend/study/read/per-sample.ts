// Files that hold one sample, which takes its name from the file: HTSeq, STAR, Salmon and RSEM.
import { at, countOf } from '../../collections.ts';
import { fileNote, InputError } from '../../messages.ts';
import { onlyColumn, profileOf } from '../expression.ts';
import type { Contents } from '../source.ts';
import { withoutSummaryRows } from '../summary-rows.ts';
import { lookLikeGenes } from '../vocabulary.ts';
import { sampleNameOf } from './file-names.ts';
import { noteSkipped, type Layout } from './layout.ts';
import { readMatrix } from './matrix.ts';

import { columnOf, filled, firstCell, isComment, type TextFile, type TextRecord } from './text.ts';

const STRANDS = ['unstranded', 'forward strand', 'reverse strand'];

/** Without comments, or a title above them. */
function recordsOf({ head }: TextFile): TextRecord[] {
  const records = head.filter((record) => !isComment(record));
  return records.slice(
    Math.max(
      0,
      records.findIndex((record) => filled(record).length > 1),
    ),
  );
}

async function readColumns(
  text: TextFile,
  rows: TextRecord[],
  names: string[],
  roles: Layout['roles'],
) {
  const above = text.head.filter(({ line }) => line < (recordsOf(text)[0]?.line ?? 0));
  const notes = noteSkipped(text.name, above);
  const layout = { names, roles, rows, headerLine: rows[0]?.line ?? 1, sampleRows: [], notes };
  return withoutSummaryRows(text.name, await readMatrix(text, layout));
}

/** No header, and each row is a gene, perhaps its other names, and a number. */
export function isHtseq(text: TextFile): boolean {
  if (text.head.some(({ cells }) => cells.length > 100)) return false;
  const rows = recordsOf(text).map(filled);
  const isCount = (cell = '') => /^(\d[\d.,\s]*(e\+?\d+)?|nan?|#?n\/a)$/i.test(cell);
  const fits = (cells: string[]) =>
    isCount(cells.at(-1)) &&
    cells.length > 1 &&
    cells.length < 5 &&
    !cells.slice(1, -1).some(isCount);
  const [first = []] = rows;
  if (!fits(first) || countOf(rows, fits) < 0.9 * rows.length) return false;
  if (/^(gene|id|symbol|name)\D*$/i.test(first[0] ?? '')) return false;
  const names = rows.map(([name = '']) => name);
  return new Set(names).size > 0.9 * names.length;
}

/** As `isHtseq`, but sure enough to tell it from a sheet or a probe table. */
export function looksLikeHtseq(text: TextFile): boolean {
  const names = columnOf(text.head, 0);
  return (
    isHtseq(text) &&
    (text.head.length > 100 || lookLikeGenes(names) || names.includes('__no_feature'))
  );
}

export function readHtseq(text: TextFile): Promise<Contents> {
  const rows = recordsOf(text);
  const last = at(rows, 0).cells.findLastIndex(Boolean);
  const names = Array.from({ length: last + 1 }, (_, j) =>
    j === last ? sampleNameOf(text.name) : j === 0 ? 'gene' : `column ${j + 1}`,
  );
  return readColumns(
    text,
    rows,
    names,
    names.map((_, j) => (j === last ? 'value' : 'label')),
  );
}

/** ReadsPerGene.out.tab, or the GDC's version of it, which has a header and more columns. */
export function isStar(text: TextFile): boolean {
  const [first] = recordsOf(text);
  if (!first) return false;
  return (
    (firstCell(first) === 'N_unmapped' && filled(first).length === 4) ||
    first.cells.includes('stranded_first')
  );
}

export async function readStar(text: TextFile): Promise<Contents> {
  const rows = recordsOf(text);
  const header = firstCell(rows[0]) === 'N_unmapped' ? undefined : rows.shift()?.cells;
  const names = header ?? ['gene', 'unstranded', 'stranded_first', 'stranded_second'];
  const roles = names.map((name) =>
    /^(unstranded|stranded_)/.test(name)
      ? 'value'
      : /^gene(_id|_name)?$/.test(name)
        ? 'label'
        : 'ignored',
  );
  const table = await readColumns(text, rows, names, roles);

  // A stranded library puts nearly all its reads on one side, and an unstranded one half on each.
  const [, forward = 0, reverse = 0] = (await profileOf(text.work, table.expression.blocks)).sums;
  const share = forward / (forward + reverse);
  const strand = share > 0.8 ? 1 : share < 0.2 ? 2 : 0;
  const unclear = strand === 0 && Math.abs(share - 0.5) > 0.15;
  return {
    expression: await onlyColumn(text.work, table.expression, strand, sampleNameOf(text.name)),
    variety: at(STRANDS, strand),
    notes: [
      ...table.notes,
      fileNote(
        text.name,
        `${Math.round(100 * share || 0)}% of the stranded reads are on the forward strand, so the ${at(STRANDS, strand)} counts are used.`,
        unclear,
      ),
    ],
  };
}

const ESTIMATES = ['NumReads', 'expected_count', 'est_counts'];

export function hasHeader(text: TextFile, ...names: string[]): boolean {
  const [first] = recordsOf(text);
  return names.every((name) => first?.cells.includes(name));
}

/** Salmon's, RSEM's or kallisto's table for one sample. Its estimated counts are used. */
export async function readEstimates(text: TextFile): Promise<Contents> {
  const [header, ...rows] = recordsOf(text);
  const cells = header?.cells ?? [];
  const transcripts = countOf(columnOf(rows, 0), (id) =>
    /^(ENS[A-Z]*T\d{6}|[NX][MR]_\d|FBtr\d)/.test(id),
  );
  if (transcripts * 2 > rows.length) {
    throw new InputError(
      `${text.name} has a row for each transcript, not each gene. Bring the gene table instead: Salmon’s quant.genes.sf, RSEM’s genes.results, or the output of tximport.`,
    );
  }
  const column = cells.findIndex((name) => ESTIMATES.includes(name));
  const points = !rows.some((row) => row.cells[column]?.includes(','));
  const table = await readColumns(
    { ...text, decimals: points },
    rows,
    cells.with(column, sampleNameOf(text.name)),
    cells.map((_, j) => (j === 0 ? 'label' : j === column ? 'value' : 'ignored')),
  );
  table.notes.push(fileNote(text.name, `the estimated counts (${at(cells, column)}) are used.`));
  return table;
}
