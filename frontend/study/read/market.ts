// MatrixMarket with its lists of genes and barcodes, as 10x Genomics' Cell Ranger writes them.
import { at, indicesOf } from '../../collections.ts';
import { counted, errorAt, InputError, noteOn, whole } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { pickCells } from '../expression.ts';
import { checkShape } from '../limits.ts';
import type { Cells, Contents, InputFile, TextColumn } from '../source.ts';
import { readPiecesFrom } from './bytes.ts';
import { sampleNameOf } from './file-names.ts';
import {
  allRecords,
  columnOf,
  firstCell,
  openText,
  SPACE,
  splitRecords,
  TAB,
  type TextFile,
  type TextRecord,
} from './text.ts';

export function isMarket({ head }: TextFile): boolean {
  return /^%%?MatrixMarket/i.test(firstCell(head[0]));
}

/** Keeps the features that are genes, and not antibody tags, guides or peaks. */
export function onlyGenes(file: string, labels: TextColumn[], types: string[] | undefined) {
  const all = indicesOf(at(labels, 0).cells);
  const typed = types?.includes('Gene Expression') ?? false;
  const positions = typed ? all.filter((i) => types?.[i] === 'Gene Expression') : all;
  const others = typed
    ? at(labels, 0).cells.filter((_, i) => types?.[i] !== 'Gene Expression')
    : [];
  return {
    labels: pickCells(labels, positions),
    genes: { positions, stored: all.length },
    notes: noteOn(
      'genes',
      others,
      (n) => `${file}: ${counted(n, 'feature')} dropped for not being gene expression.`,
    ),
  };
}

async function readLines(work: Work, file: InputFile): Promise<TextRecord[]> {
  const text = await openText(work, file);
  return allRecords(text, text.separator === SPACE ? TAB : text.separator);
}

/** A list's columns, if it has `count` lines with or without a header. */
function columnsOf(
  records: TextRecord[],
  count: number,
  names: string[],
): TextColumn[] | undefined {
  const headed =
    records.length === count + 1 &&
    /^$|^x$|gene|feature|barcode|cell|index|symbol/i.test(firstCell(records[0]));
  if (records.length !== count && !headed) return undefined;
  const rows = records.slice(Number(headed));
  const columns = indicesOf(at(rows, 0).cells).map((j) => ({
    name: (headed ? records[0]?.cells[j] : names[j]) || `column ${j + 1}`,
    cells: columnOf(rows, j),
  }));
  return columns.length > 1 &&
    at(columns, 0).cells.every((cell, i) => Number(cell) - i <= 1 && Number(cell) >= i)
    ? columns.slice(1)
    : columns;
}

export async function readMarket(text: TextFile): Promise<Contents> {
  const { work, name, companions } = text;
  const [banner, ...rest] = await splitRecords(work, text.start, SPACE, 1000);
  if (!/coordinate (integer|real|double) general/i.test(banner?.cells.join(' ') ?? '')) {
    throw errorAt(
      name,
      1,
      'only MatrixMarket files of the kind “coordinate integer general” or “coordinate real general” hold expression. Export the counts as a sparse matrix.',
    );
  }
  const [sizes, ...entries] = rest.filter((record) => !firstCell(record).startsWith('%'));
  const [rows = 0, columns = 0, declared = 0] = sizes?.cells.map(Number) ?? [];
  const [first] = entries;
  if (!first || ![rows, columns, declared].every((size) => Number.isInteger(size) && size > 0)) {
    throw errorAt(
      name,
      sizes?.line ?? 2,
      'the numbers of rows, columns and entries belong here, with the entries after them.',
    );
  }
  checkShape(name, Math.max(rows, columns), 1);
  if (!companions) {
    throw new InputError(
      `${name} needs its lists of genes (features.tsv or genes.tsv) and of cells (barcodes.tsv). Add the three files together or, for several samples, zip their folders.`,
    );
  }

  const [geneLines, cellLines] = [
    await readLines(work, companions.genes),
    await readLines(work, companions.cells),
  ];
  const geneColumns = (count: number) => columnsOf(geneLines, count, ['id', 'symbol', 'type']);
  const genesFirst = Boolean(geneColumns(rows) ?? !geneColumns(columns));
  const features = geneColumns(genesFirst ? rows : columns);
  const barcodes = columnsOf(cellLines, genesFirst ? columns : rows, ['barcode']);
  if (!features || !barcodes) {
    throw new InputError(
      `${name} is ${whole(rows)} by ${whole(columns)}, but ${companions.genes.name} has ${counted(geneLines.length, 'line')} and ${companions.cells.name} has ${whole(cellLines.length)}. The three files must come from the same run.`,
    );
  }

  const pour: Cells['pour'] = async (now, worker) => {
    let [line, found] = [first.line, 0];
    for await (const piece of readPiecesFrom(now, text, first.offset)) {
      const read = await worker.call('addMarketEntries', piece);
      line += read.lines;
      found += read.entries;
      if (read.faulty)
        throw errorAt(
          name,
          line,
          `this is not a row from 1 to ${whole(rows)}, a column from 1 to ${whole(columns)} and a value. The file is damaged or incomplete; download it again.`,
        );
    }
    if (found !== declared)
      throw errorAt(
        name,
        line - 1,
        `the file ends after ${counted(found, 'entry', 'entries')} but declares ${whole(declared)}. It is damaged or incomplete; download it again.`,
      );
  };
  const { notes, ...genes } = onlyGenes(name, features.slice(0, 2), features[2]?.cells);
  return {
    cells: {
      ...genes,
      names: at(barcodes, 0).cells,
      columns: barcodes.slice(1),
      library: sampleNameOf(name),
      genesFirst,
      counts: mostlyWhole(entries.map(({ cells }) => Number(cells[2]))),
      pour,
    },
    notes,
  };
}

/** Whether some stored values look like counts. Estimated counts have a few fractions among them. */
export function mostlyWhole(values: readonly number[]): boolean {
  const present = values.filter((value) => value !== 0);
  return (
    present.every((value) => value > 0) &&
    present.filter(Number.isInteger).length * 2 > present.length
  );
}
