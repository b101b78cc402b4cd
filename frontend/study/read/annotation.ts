// From probes to genes: CHIP files, GEO platform tables and any table of two columns.
import { at, countOf, unique } from '../../collections.ts';
import { fileNote, InputError, quoted } from '../../messages.ts';
import { mapGently } from '../../work.ts';
import { checkShape } from '../limits.ts';
import type { Contents } from '../source.ts';
import { lookLikeGenes, lookLikeProbes, overlap } from '../vocabulary.ts';
import { readPiecesFrom } from './bytes.ts';
import { hasExtension } from './file-names.ts';
import {
  columnOf,
  filled,
  firstCell,
  recordsThrough,
  splitRecords,
  TAB,
  type TextFile,
  type TextRecord,
} from './text.ts';

const BEGIN = '!platform_table_begin';
const PROBE = /^(probe([ ._]?set)?([ ._]?(id|name))?|id(_ref)?|affy.*|transcript_cluster_id)$/i;

/** Headers over the genes, the best first. */
const GENE = [
  /^((gene|hgnc|hugo|mgi)[ ._]?)?symbols?$/i,
  /^(gene_assignment|ilmn_gene)$/i,
  /^(entrez([ ._]?gene)?([ ._]?id)?|gene[ ._]?id|gene|orf|ensembl([ ._]?gene)?([ ._]?id)?)$/i,
  /^(external[ ._])?gene[ ._]?name$/i,
];

function isPlatform({ head }: TextFile): boolean {
  return head.some((record) =>
    /^(\^(PLATFORM|Annotation)|#ID =|!platform_table_begin)/i.test(firstCell(record)),
  );
}

function tableOf(records: TextRecord[]): TextRecord[] {
  return records.filter((record) => !/^[#!^]/.test(firstCell(record)));
}

export function isAnnotation(text: TextFile): boolean {
  if (hasExtension(text.name, 'chip') || isPlatform(text)) return true;
  if (hasExtension(text.name, 'gmx')) return false;
  const rows = tableOf(text.head);
  const named = ({ cells }: TextRecord) =>
    cells.some((cell) => PROBE.test(cell) && !/^id$/i.test(cell)) &&
    cells.some((cell) => GENE.some((gene) => gene.test(cell)));
  const decimals = (record: TextRecord) =>
    countOf(record.cells, (cell) => /^-?\d+([.,]\d+)?$/.test(cell)) > 1;
  if (countOf(rows, decimals) * 2 > rows.length) return false;
  if (rows.slice(0, 20).some(named)) return true;

  // Two columns that pair off: neither repeats as the names of sets or groups do.
  const [first, second] = [columnOf(rows, 0), columnOf(rows, 1)];
  const counts = countOf(second, (cell) => /^-?[\d.,]+$/.test(cell)) * 2 > rows.length;
  if (counts && !(lookLikeProbes(first) && second.every((cell) => !/^\d*[.,]\d+$|^0$/.test(cell))))
    return false;
  const paired = [first, second].every(
    (cells) => unique(cells).length * 2 > countOf(cells, Boolean),
  );
  const known = overlap(first, text.context.rows) * 2 > rows.length;
  const narrow = rows.every((record) => filled(record).length <= 3);
  return (
    narrow &&
    paired &&
    second.some(Boolean) &&
    (known ||
      (lookLikeGenes(first) &&
        lookLikeGenes(second) &&
        (rows.length > 300 || lookLikeProbes(first) !== lookLikeProbes(second))))
  );
}

function findColumns(text: TextFile, rows: TextRecord[], platform: boolean) {
  for (const header of rows
    .slice(0, platform ? 1 : 20)
    .filter((record) => filled(record).length > 1)) {
    const { cells } = header;
    const named = cells.findIndex((cell) => PROBE.test(cell));
    const offset = rows.at(-1)?.cells.length === cells.length + 1 && !platform ? 1 : 0;
    const gene = GENE.map((pattern) =>
      cells.findIndex(
        (cell, j) => pattern.test(cell) && (j + offset > 0 || named > 0 || pattern === GENE[0]),
      ),
    ).find((j) => j >= 0);
    if (gene !== undefined)
      return {
        header,
        name: at(cells, gene),
        gene: gene + offset,
        probe: named >= 0 ? named + offset : Number(gene + offset === 0),
      };
  }
  if (platform && (rows[0]?.cells.length ?? 0) > 2) {
    throw new InputError(
      `${text.name} has no column of gene symbols or Entrez IDs. Use the platform’s .annot file from GEO, or a table of two columns: probe and gene.`,
    );
  }
  const [first, second] = [columnOf(rows, 0), columnOf(rows, 1)];
  if (!second.some(Boolean))
    throw new InputError(
      `${text.name} has one column. An annotation needs probes and their genes.`,
    );
  const fit = (cells: string[]) =>
    overlap(cells, text.context.rows) + (lookLikeProbes(cells) ? 0.5 : 0);
  const probe = Number(fit(second) > fit(first));
  return { header: undefined, name: `column ${2 - probe}`, gene: 1 - probe, probe };
}

/** Affymetrix writes "accession // symbol // title" for each transcript. */
function symbolsIn(assignment: string): string {
  const symbols = assignment.split('///').map((each) => each.split('//')[1]?.trim() ?? '');
  return unique(symbols.filter(Boolean)).join(' /// ');
}

/** A platform table can run to hundreds of MB, so it is read in pieces and two columns are kept. */
export async function readAnnotation(file: TextFile): Promise<Contents> {
  const platform = isPlatform(file);
  const text = platform && file.start.includes(TAB) ? { ...file, separator: TAB } : file;
  const long = platform && file.head.some((record) => firstCell(record).startsWith('^'));
  const head = long
    ? await recordsThrough(text, BEGIN)
    : await splitRecords(text.work, text.start, text.separator, 400);
  const marker = head.findIndex((record) => firstCell(record) === BEGIN);
  const rows = tableOf(head.slice(marker + 1, marker + 400));
  const { header, name, gene, probe } = findColumns(text, rows, platform);

  const annotation = new Map<string, string>();
  const add = ({ cells }: TextRecord) => {
    const [id = '', cell = ''] = [cells[probe], cells[gene]];
    if (!id || /^[#!^]/.test(id)) return;
    const [known, found] = [
      annotation.get(id),
      name === 'gene_assignment' ? symbolsIn(cell) : cell,
    ];
    // Two genes already make the probe unusable, so more need not be listed.
    if (!known) annotation.set(id, found);
    else if (found && found !== known && !known.includes('///'))
      annotation.set(id, `${known} /// ${found}`);
  };
  const offset = header
    ? (head.find(({ line }) => line > header.line)?.offset ?? Infinity)
    : (rows[0]?.offset ?? 0);
  for await (const piece of readPiecesFrom(text.work, text, offset)) {
    const records = await splitRecords(text.work, piece, text.separator);
    const end = records.findIndex((record) => firstCell(record) === '!platform_table_end');
    await mapGently(text.work, end < 0 ? records : records.slice(0, end), add);
    checkShape(text.name, annotation.size, 1);
    if (end >= 0) break;
  }
  if (annotation.size === 0)
    throw new InputError(`${text.name} has no probes under its header. The file is incomplete.`);
  return { annotation, notes: [fileNote(text.name, `genes are taken from ${quoted(name)}.`)] };
}
