// Gene sets: one on each line (GMT), in each column (GMX), as pairs of set and gene, or as a list.
import { at, bestOf, countOf, indicesOf, positionsOf, unique } from '../../collections.ts';
import { counted, errorAt, fileNote, InputError, noteOn } from '../../messages.ts';
import { mapGently } from '../../work.ts';
import type { Contents } from '../source.ts';
import { BARCODE, lookLikeGenes, overlap } from '../vocabulary.ts';
import { baseName, hasExtension } from './file-names.ts';
import { noteSkipped } from './layout.ts';
import {
  allRecords,
  columnOf,
  filled,
  firstCell,
  isComment,
  readStart,
  type TextFile,
  type TextRecord,
} from './text.ts';

const SET_HEADER =
  /^((gene[ ._]?)?set|pathway|term|signature|module|category|ont|source|gs|cell[ ._]?type|cluster)s?([ ._]?(name|id))?$/i;
const GENE_HEADER =
  /^((gene|hgnc)[ ._]?)?(symbol|gene|member|target|name|id|entrez([ ._]?(gene|id))*|ensembl.*)s?$/i;

/** Blank, a placeholder, an address or words: nothing that could be a gene. */
function isDescription(cell = ''): boolean {
  return /^(|na|n\/a|null|none|-+|-666)$|\s|:\/\//i.test(cell);
}

function rowsOf(records: TextRecord[]): TextRecord[] {
  return records.filter((record) => !isComment(record));
}

/** Without a title, which stands alone above the first wider row. */
function untitled(records: TextRecord[]): TextRecord[] {
  const rows = rowsOf(records);
  return rows.slice(
    Math.max(
      0,
      rows.findIndex((record) => filled(record).length > 1),
    ),
  );
}

function hasDecimals({ head }: TextFile): boolean {
  return head
    .slice(0, 50)
    .some(({ cells }) => cells.slice(2).some((cell) => /^-?\d+[.,]\d+$/.test(cell)));
}

/** Whether the rows could be sets, and what shows that they are. */
function judgeRows(text: TextFile) {
  const rows = untitled(text.head).map(({ cells }) =>
    cells.slice(cells.findIndex(Boolean), cells.findLastIndex(Boolean) + 1),
  );
  const genes = rows.slice(0, 50).flatMap((row) => row.slice(2));
  const distinct = rows.every((row) => unique(row.slice(2)).length >= 0.8 * (row.length - 2));
  return {
    possible:
      distinct &&
      !hasDecimals(text) &&
      !hasExtension(text.name, 'gmx|grp') &&
      genes.length > Math.min(50, rows.length),
    described: rows.every((row) => isDescription(row[1]) || row[1] === row[0]),
    ragged: rows
      .slice(2)
      .some((row, i) => row.length > at(rows, i + 1).length && row.length > at(rows, 0).length + 1),
    wide: rows.every((row) => row.length > rows.length),
    genes,
  };
}

export function isGmt(text: TextFile): boolean {
  const { possible, described, wide } = judgeRows(text);
  const otherwise = () => wide || !isGmx(text);
  return (
    hasExtension(text.name, 'gmt') ||
    (possible && !isPairs(text) && (described || (text.head.length > 1 && otherwise())))
  );
}

/** As `isGmt`, but sure enough to tell it from any other table. */
export function looksLikeGmt(text: TextFile): boolean {
  if (hasExtension(text.name, 'gmt')) return true;
  const { possible, described, ragged, genes } = judgeRows(text);
  return possible && !genes.includes('') && (ragged || (described && lookLikeGenes(genes)));
}

/** One set a line: its name, a description, then its genes. */
export async function readGmt(text: TextFile): Promise<Contents> {
  const all = rowsOf(await allRecords(text));
  const records = untitled(all);
  if (records.every(({ cells }) => cells.length < 3)) {
    throw new InputError(
      `${text.name} holds no gene sets. Each line of a GMT file has a name, a description and genes, separated by tabs.`,
    );
  }
  const margin = records.reduce(
    (least, { cells }) => Math.min(least, cells.findIndex(Boolean)),
    Infinity,
  );
  const sets = await mapGently(text.work, records, ({ cells, line }) => {
    const [name, description = '', ...genes] = cells.slice(margin);
    if (!name) throw errorAt(text.name, line, 'the set has no name. Put one in the first column.');
    // Enrichr follows each gene with a weight.
    return {
      name,
      description,
      genes: genes.filter(Boolean).map((gene) => gene.replace(/,-?[\d.]+$/, '')),
    };
  });
  const descriptions = unique(
    sets.flatMap(({ name, description }) => (description === name ? [] : description)),
  );
  const members = new Set(sets.slice(0, 500).flatMap(({ genes }) => genes));
  const doubtful = lookLikeGenes(descriptions) || overlap(descriptions, members) * 3 > sets.length;
  return {
    sets,
    notes: [
      ...noteSkipped(text.name, all.slice(0, all.length - records.length)),
      ...noteOn(
        'sets',
        doubtful ? descriptions : [],
        () =>
          `${text.name}: the second column of a GMT file describes the sets, so these are not read as genes. If they are genes, insert a column before them.`,
        true,
      ),
    ],
  };
}

/** Columns under a header, each filled from the top with names that do not repeat. */
export function isGmx(text: TextFile): boolean {
  if (hasExtension(text.name, 'gmx')) return true;
  const [header, ...rows] = untitled(text.head);
  if (!header || rows.length < 2 || filled(header).length < 2 || hasDecimals(text)) return false;
  if (rows.some(({ cells }) => cells.some((cell, j) => cell && !header.cells[j]))) return false;
  return indicesOf(header.cells).every((j) => {
    const cells = columnOf(rows.slice(1), j);
    const genes = cells.filter(Boolean);
    const numbers = countOf(genes, (gene) => /^\d{1,2}$/.test(gene));
    return (
      genes.every((gene, i) => gene === cells[i]) &&
      unique(genes).length >= 0.8 * genes.length &&
      numbers * 4 <= genes.length
    );
  });
}

/** As `isGmx`, but sure enough to tell it from any other table. */
export function looksLikeGmx(text: TextFile): boolean {
  const [header, ...rows] = untitled(text.head);
  const worded = (j: number) => columnOf(rows.slice(1), j).every((cell) => !/^\d+$/.test(cell));
  const genes = rows.slice(1).flatMap(({ cells }) => cells);
  return (
    hasExtension(text.name, 'gmx') ||
    (isGmx(text) && indicesOf(header?.cells ?? []).every(worded) && lookLikeGenes(genes))
  );
}

export async function readGmx(text: TextFile): Promise<Contents> {
  const records = rowsOf(await allRecords(text));
  const [header, ...rows] = untitled(records);
  if (!header || rows.length === 0 || hasDecimals(text)) {
    throw new InputError(
      `${text.name} holds no gene sets. Give a GMT or GMX file, a table of two columns (set and gene), or a list of genes.`,
    );
  }
  // The second line describes the sets. It is often left out of a table made by hand, or blank.
  const second = at(rows, 0);
  const named = indicesOf(header.cells).filter((j) => header.cells[j]);
  const cells = named.map((j) => second.cells[j] ?? '');
  const alike = cells.length > 2 && unique(cells).length === 1;
  const described =
    second.line === header.line + 1 &&
    (hasExtension(text.name, 'gmx') || alike || cells.some(isDescription));
  const members = described ? rows.slice(1) : rows;
  const stray = members.find((record) => record.cells.some((cell, j) => cell && !header.cells[j]));
  if (stray)
    throw errorAt(
      text.name,
      stray.line,
      'a gene is in a column with no name. Name its set in the first line.',
    );
  const sets = await mapGently(text.work, named, (j) => ({
    name: at(header.cells, j),
    description: (described && second.cells[j]) || '',
    genes: columnOf(members, j).filter((gene) => !/^(|NA|-666)$/.test(gene)),
  }));
  return {
    sets,
    notes: [
      ...noteSkipped(
        text.name,
        records.filter(({ line }) => line < header.line),
      ),
      ...noteOn(
        'sets',
        described ? unique(cells.filter(Boolean)) : [],
        () => `${text.name}: the second line describes the sets, and is not read as genes.`,
      ),
    ],
  };
}

/** The columns of sets and of genes, in a table with a row for each member of each set. */
function findPairs(rows: TextRecord[]): { set: number; gene: number; headed: boolean } | undefined {
  const header = rows[0]?.cells ?? [];
  const shift = rows.at(-1)?.cells.length === header.length + 1 ? 1 : 0;
  const named = (pattern: RegExp, best: RegExp) =>
    bestOf(
      indicesOf(header).filter((j) => pattern.test(at(header, j))),
      (j) => Number(best.test(at(header, j))),
    );
  const [set, gene] = [named(SET_HEADER, /name/i), named(GENE_HEADER, /symbol/i)];
  if (set !== undefined && gene !== undefined)
    return { set: set + shift, gene: gene + shift, headed: true };

  const used = indicesOf(rows.at(-1)?.cells ?? []).filter((j) => columnOf(rows, j).some(Boolean));
  if (used.length !== 2) return undefined;
  const distinct = (j: number) => unique(columnOf(rows, j)).length;
  const geneLike = used.filter((j) => lookLikeGenes(columnOf(rows, j)));
  const genes = (geneLike.length === 1 ? geneLike[0] : bestOf(used, distinct)) ?? 0;
  const sets = used.find((j) => j !== genes) ?? 0;
  const names = columnOf(rows, sets).filter(Boolean);
  if (unique(names).length > 0.7 * names.length) return undefined;
  const headed =
    GENE_HEADER.test(header[genes] ?? '') ||
    (names.lastIndexOf(at(names, 0)) === 0 &&
      (SET_HEADER.test(at(names, 0)) || !/[A-Z\d]{2}/.test(header[genes] ?? '')));
  return { set: sets, gene: genes, headed };
}

export function isPairs({ head }: TextFile): boolean {
  return findPairs(untitled(head)) !== undefined;
}

/** As `isPairs`, but sure enough to tell it from samples and their groups. */
export function looksLikePairs({ head }: TextFile): boolean {
  const rows = untitled(head);
  const found = findPairs(rows);
  if (!found || filled(at(rows, 0)).some((cell) => /sample|patient/i.test(cell))) return false;
  const header = at(rows, 0).cells;
  return header.some((cell) => /^gene|symbol/i.test(cell)) &&
    header.some((cell) => SET_HEADER.test(cell))
    ? rows.length > 1
    : lookLikeGenes(columnOf(rows, found.gene));
}

export async function readPairs(text: TextFile): Promise<Contents> {
  const { set, gene, headed } = findPairs(untitled(text.head)) ?? {
    set: 0,
    gene: 1,
    headed: false,
  };
  const all = rowsOf(await allRecords(text));
  const rows = untitled(all).slice(Number(headed));
  const genes = columnOf(rows, gene);
  const sets = await mapGently(
    text.work,
    [...positionsOf(columnOf(rows, set))],
    ([name, members]) => ({
      name,
      description: '',
      genes: members.flatMap((row) => at(genes, row).split(/[,;]\s*/)).filter(Boolean),
    }),
  );
  return {
    sets,
    notes: [
      fileNote(text.name, `sets are named in column ${set + 1} and genes in column ${gene + 1}.`),
      ...noteSkipped(text.name, all.slice(0, all.length - rows.length - Number(headed))),
      ...noteOn(
        'sets',
        genes.filter((name, row) => name && !rows[row]?.cells[set]),
        (n) => `${text.name}: ${counted(n, 'gene')} with no set skipped.`,
      ),
    ],
  };
}

export function isList(text: TextFile): boolean {
  const rows = rowsOf(text.head);
  const isName = (record: TextRecord) =>
    filled(record).length === 1 && firstCell(record).split(/\s+/).length < 3;
  return hasExtension(text.name, 'grp') || (rows.length > 0 && rows.every(isName));
}

/** One set: a GRP file, or names with any mix of commas, spaces and line breaks between them. */
export async function readList(text: TextFile): Promise<Contents> {
  const bytes = await readStart(text.work, text, () => false);
  const lines = new TextDecoder()
    .decode(bytes)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  // MSigDB's files start with the set's name and then a comment.
  const isRemark = (line = '') => /^[#>]/.test(line);
  const titled =
    isRemark(lines[1]) && /^\w+_\w+$/.test(lines[0] ?? '') && !/_at$/.test(lines[0] ?? '');
  const words = lines
    .slice(Number(titled))
    .filter((line) => !isRemark(line))
    .flatMap((line) => line.split(/[\s,;|"'“”[\]]+/))
    .filter(Boolean);
  const genes = words.slice(
    Number(/^(genes?|symbols?|gene[._]?(symbol|id|name)s?)$/i.test(words[0] ?? '')),
  );
  if (genes.length > 0 && genes.every((gene) => BARCODE.test(gene))) {
    throw new InputError(
      `${text.name} lists the barcodes of cells. Add it together with its matrix.mtx and features.tsv.`,
    );
  }
  if (genes.length === 0) throw new InputError(`${text.name} lists no genes.`);
  const name = titled
    ? at(lines, 0)
    : baseName(text.name).replace(/(\.(grp|txt|csv|tsv|xlsx))+$/i, '');
  const description = lines.find(isRemark)?.replace(/^[#>]\s*/, '') ?? '';
  return { sets: [{ name, description, genes }], notes: [] };
}
