import { bestOf, countOf, indicesOf, pick } from '../collections.ts';
import { counted, examples, InputError, noteOn, quoted, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { breathe, mapGently, type Work } from '../work.ts';
import { loadGeneTables } from './gene-tables.ts';
import { noteMembers, noteRows, noteStrangers } from './identifier-notes.ts';
import { assignedSymbols, namesIn, namesNothing, parseLabel } from './labels.ts';
import { indexRows, matchMembers, NameIndex } from './members.ts';
import { nameGenes } from './naming.ts';
import { findOrigin } from './organism.ts';
import type { GeneSet, TextColumn } from './source.ts';

export interface Identities {
  /** Each row's label in the file. */
  labels: string[];
  /** Each row's gene, by symbol where that is known, or null if it names none or several. */
  genes: (string | null)[];
  /** The entry of `genes` that a set's member stands for, or the member itself if there is none. */
  keyOf: (name: string) => string;
  notes: Note[];
}

interface Outcome extends Pick<Identities, 'genes' | 'keyOf'> {
  /** How much of the sets it finds. */
  fit: number;
  /** Whether a row names several genes. */
  several: (row: number) => boolean;
  /** Left for later, since only one reading is kept. */
  explain: () => Promise<Note[]>;
}

/** Reads one column: each row's name or a blank, and its probe if the names are an annotation's. */
type Matcher = (names: string[], probes?: readonly string[]) => Promise<Outcome>;

/** Their numbers would pass for Entrez IDs. */
const POSITION =
  /^(chr|chrom|chromosome|seqnames|(.*[ ._])?(start|end|stop|strand|width)|.*length)$/i;

function matchLiterally(work: Work, members: ReadonlySet<string>): Matcher {
  return async (cells) => {
    const names = await mapGently(work, cells, namesIn);
    return {
      genes: names.map(([gene, second]) => (second === undefined ? (gene ?? null) : null)),
      keyOf: (name) => name,
      fit: countOf(names, ([gene]) => gene && members.has(gene)),
      several: (row) => (names[row]?.length ?? 0) > 1,
      explain: () => Promise.resolve([]),
    };
  };
}

async function matchThroughTables(work: Work, listed: ReadonlySet<string>): Promise<Matcher> {
  const tables = await loadGeneTables(work);
  const members = [...listed];
  const theirs = await findOrigin(work, members, tables, false);
  let inSets: NameIndex | undefined;
  const findInSets = (name: string) => (inSets ??= new NameIndex(members)).find(name);

  return async (cells, probes) => {
    const rows = new Map<string, number>();
    const names = await mapGently(work, cells, (cell) => {
      const name = cell.includes('//') ? assignedSymbols(cell) : cell;
      if (name) rows.set(name, (rows.get(name) ?? 0) + 1);
      return name;
    });
    const origin = await findOrigin(work, [...rows.keys()], tables, theirs.table !== null);
    // Row numbers would otherwise match the sets' Entrez IDs by name.
    if (origin.numeric && !origin.entrez && theirs.entrez) rows.clear();
    const namings = await nameGenes(work, rows, origin, findInSets);
    const byRow = await mapGently(work, names, (name) => namings.get(name));
    const genes = byRow.map((naming) => naming?.gene ?? null);

    const index = await indexRows(work, namings);
    await mapGently(work, probes ?? [], (probe, i) => {
      if (genes[i] && listed.has(probe) && !/^\d+$/.test(probe)) index.add(probe, genes[i]);
    });
    const matches = await matchMembers(work, members, theirs, { origin, namings, index }, tables);
    const found = new Set<string | null>([null]);
    for (const { gene } of matches.values()) found.add(gene);
    // Some descriptions of probes, and some genes of yeast, are spelled like a human gene.
    const byChance =
      !origin.table &&
      found.size - 1 < 0.1 * Math.min(rows.size, members.length) &&
      countOf([...matches.keys()], (member) => !theirs.table?.bySymbol(member)) * 2 <
        Math.min(matches.size, 6);
    return {
      genes,
      keyOf: (name) => matches.get(name)?.gene ?? name,
      fit: byChance ? 0 : found.size - 1,
      several: (row) => byRow[row]?.how === 'several',
      explain: async () => [
        ...(await noteRows(work, byRow, origin.table)),
        ...(origin.table ? [] : [noteStrangers(countOf(genes, Boolean), theirs.table)]),
        ...(await noteMembers(work, matches, genes, origin.table)),
      ],
    };
  };
}

function noMatch(rows: readonly string[], members: readonly string[], annotated: boolean) {
  const mostly = (pattern: RegExp) => countOf(rows, (row) => pattern.test(row)) * 2 > rows.length;
  const annotation = `${annotated ? 'the right' : 'a'} probe annotation`;
  let remedy = `If the rows are probes, add ${annotation}, such as the array’s CHIP file. If they are the genes of another organism, add sets for it.`;
  if (mostly(/^\d+$/)) {
    remedy = `These look like row or probe numbers, not Entrez IDs of the sets’ genes. Save the table with its column of genes, or add ${annotation}.`;
  } else if (mostly(/^(ENS[A-Z]*T\d{11}|[NX][MR]_\d+)/)) {
    remedy =
      'These are transcripts. Use the gene-level table, or add an annotation with transcripts in one column and their genes in another.';
  }
  return new InputError(
    `The rows of the expression table do not match the genes in the sets. They are named ${examples(rows, 3)}, but the sets hold ${examples(members, 3)}. ${remedy}`,
    { needs: 'annotation' },
  );
}

/** Finds the gene that each row measures, through whichever label column fits the sets best. */
export async function identifyRows(
  work: Work,
  columns: readonly TextColumn[],
  annotations: readonly Map<string, string>[],
  sets: readonly GeneSet[],
  ids: Settings['ids'],
): Promise<Identities> {
  const members = new Set<string>();
  await mapGently(work, sets, ({ genes }) => {
    for (const gene of genes) members.add(gene);
  });
  const match =
    ids === 'literal' ? matchLiterally(work, members) : await matchThroughTables(work, members);

  const lookUp = (probe = '') => annotations.find((map) => map.has(probe))?.get(probe);
  const annotate = (label: string) =>
    lookUp(label) ?? (ids === 'auto' ? lookUp(parseLabel(label).ensembl) : '') ?? '';
  const tried = [];
  for (const column of columns.filter(({ name }, j) => j === 0 || !POSITION.test(name))) {
    for (const probes of annotations.length > 0 ? [column.cells, undefined] : [undefined]) {
      const names = await mapGently(work, column.cells, (label) => {
        const name = probes ? annotate(label) : label;
        return namesNothing(name) ? '' : name;
      });
      const outcome = await match(names, probes);
      tried.push({ column, names, ...outcome });
      // The bare probes cannot do better than an annotation that finds most of the sets' genes.
      if (outcome.fit * 2 > members.size) break;
    }
  }
  const best = bestOf(tried, ({ fit }) => fit);
  if (!best || best.fit === 0)
    throw noMatch(columns[0]?.cells ?? [], sets[0]?.genes ?? [], annotations.length > 0);

  const explained = await best.explain();
  await breathe(work);
  const labels = best.column.cells.map((label, i) => label || `row ${i + 1}`);
  const unused = indicesOf(labels).filter((i) => best.genes[i] === null);
  const dropped = (test: (row: number) => boolean, what: string) =>
    noteOn(
      'genes',
      pick(labels, unused.filter(test)),
      (n) => `${counted(n, 'row')} dropped for naming ${what}.`,
    );
  const chosen: Note = {
    topic: 'genes',
    text: `Genes are named by column ${quoted(best.column.name)}, which fits the sets best.`,
  };
  return {
    labels,
    genes: best.genes,
    keyOf: best.keyOf,
    notes: [
      ...(best.column === columns[0] ? [] : [chosen]),
      ...dropped((i) => namesIn(best.names[i] ?? '').length === 0, 'no gene'),
      ...dropped(best.several, 'several genes'),
      ...explained,
    ],
  };
}
