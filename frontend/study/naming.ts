// Gives each distinct name in a column its gene, within the column's own organism.
import { mapGently, type Work } from '../work.ts';
import { mammalianGenes, mayBeDate, restoreDates, spellings } from './dates.ts';
import type { GeneTable } from './gene-tables.ts';
import { parseLabel, type Label } from './labels.ts';
import type { Origin } from './organism.ts';

export interface Naming {
  /** As the file has it. */
  name: string;
  /** The current symbol where it is known, or else the name itself. Null if it cannot be used. */
  gene: string | null;
  how:
    | 'symbol'
    | 'identifier'
    | 'alias'
    | 'date'
    | 'unknown'
    /** An alias of several genes. */
    | 'ambiguous'
    /** An alias or date of a gene that another name already stands for. */
    | 'taken'
    | 'ambiguous date'
    | 'several';
  /** The genes that it could have been. */
  candidates?: string[];
}

/** R’s make.names writes HLA-DRA as HLA.DRA. */
export function byOfficialName(table: GeneTable, symbol: string): string | undefined {
  return (
    table.bySymbol(symbol) ??
    (symbol.includes('.') ? table.bySymbol(symbol.replaceAll('.', '-')) : undefined)
  );
}

/** The genes that went by this name before. NCBI calls a gene LOC and its ID until it is named. */
export function formerly(table: GeneTable, symbol: string): string[] {
  const id = /^LOC(\d+)$/i.exec(symbol)?.[1];
  if (id) return [table.byEntrez(id) ?? []].flat();
  if (table.organism === 'human') return table.byAlias(symbol);
  // The rodent tables have no aliases, but these were renamed in step with the human genes.
  const current = symbol
    .replace(/^(sept)(?=\d)/i, '$1in')
    .replace(/^(march)(?=\d)/i, '$1f')
    .replace(/^marc(?=\d)/i, 'Mtarc');
  return [table.bySymbol(current) ?? []].flat();
}

/** A stable ID outranks the symbol beside it, which may be out of date. */
export function byIdentifier(table: GeneTable, label: Label, entrez: boolean): string | undefined {
  if (label.ensembl) return table.byEnsembl(label.ensembl);
  return label.entrez && (entrez || label.symbol !== undefined)
    ? table.byEntrez(label.entrez)
    : undefined;
}

/** A list is one gene if all its names agree. Yeast has ARG5,6, so only "///" is sure to make a list. */
function nameList(name: string, origin: Origin): Naming | null {
  const parts = name.split(/\/\/\/|[;,|]/, 100).map((part) => part.trim());
  const entrez = parts.every((part) => /^\d*$/.test(part));
  const listed = parts.filter(Boolean).map((part) => nameOne(part, { ...origin, entrez }));
  if (!name.includes('///') && listed.every(({ how }) => how === 'unknown')) return null;
  const meant = listed.map(({ gene, how, candidates }) =>
    how === 'alias' ? candidates?.[0] : gene,
  );
  const sure = listed.find(({ how }) => how === 'symbol' || how === 'identifier');
  return sure && meant.every((gene) => gene === sure.gene)
    ? { name, gene: sure.gene, how: 'identifier' }
    : { name, gene: null, how: 'several' };
}

function nameOne(name: string, origin: Origin): Naming {
  const { table, entrez } = origin;
  const official = table && byOfficialName(table, name);
  if (official) return { name, gene: official, how: 'symbol' };
  const label: Label = name.includes('///') ? { symbol: name } : parseLabel(name);
  const { symbol } = label;
  const list = symbol === name && /\/\/\/|[;,|]/.test(name) && nameList(name, origin);
  if (list) return list;
  const unknown: Naming = { name, gene: label.ensembl ?? name, how: 'unknown' };
  if (!table) return unknown;

  const gene = byIdentifier(table, label, entrez) ?? (symbol && byOfficialName(table, symbol));
  if (gene) return { name, gene, how: 'identifier' };
  const candidates = symbol ? formerly(table, symbol) : [];
  if (candidates.length === 0) return unknown;
  return { ...unknown, how: candidates.length > 1 ? 'ambiguous' : 'alias', candidates };
}

/** The genes that each date among `names` could be. `known` finds a name that is in use, in any case. */
export function datesAmong(
  names: readonly string[],
  { table, numeric }: Origin,
  known: (symbol: string) => string | undefined,
): Map<string, string[]> {
  return restoreDates(names, !numeric, (reading) =>
    table
      ? mammalianGenes(reading).flatMap((symbol) => table.bySymbol(symbol) ?? [])
      : spellings(reading).flatMap((symbol) => known(symbol) ?? []),
  );
}

/** Gives each alias and date its gene, unless that is in doubt or another name stands for it. */
async function settleClaims(
  work: Work,
  doubtful: readonly Naming[],
  namings: ReadonlyMap<string, Naming>,
  rows: ReadonlyMap<string, number>,
): Promise<void> {
  const claims = new Map<string | null, Naming[]>();
  for (const { candidates = [] } of doubtful) for (const gene of candidates) claims.set(gene, []);
  if (claims.size === 0) return;
  await mapGently(work, [...namings.values()], (naming) => {
    if (naming.how === 'date') return;
    const gene = naming.how === 'alias' ? naming.candidates?.[0] : naming.gene;
    claims.get(gene ?? null)?.push(naming);
  });

  for (const date of doubtful.filter(({ how }) => how === 'date')) {
    const { name, candidates = [] } = date;
    // A lone 1-Mar must be MARCHF1 if MTARC1 is there under a name that is no date.
    const free = candidates.filter((gene) => claims.get(gene)?.every(({ how }) => how === 'date'));
    const [gene, other] = rows.get(name) === 1 && free.length > 0 ? free : candidates;
    if (gene && !other) claims.get(gene)?.push(date);
    else Object.assign(date, { gene: null, how: 'ambiguous date' });
  }
  for (const [gene, rivals] of claims) {
    for (const naming of rivals.filter(({ how }) => how === 'alias' || how === 'date')) {
      if (rivals.length === 1) naming.gene = gene;
      else naming.how = 'taken';
    }
  }
}

/**
 * `rows` counts the rows that bear each name, and `listed` finds a set's member in any case.
 * Only a symbol or an ID can put two different names on one gene; an alias or a date never does.
 */
export async function nameGenes(
  work: Work,
  rows: ReadonlyMap<string, number>,
  origin: Origin,
  listed: (symbol: string) => string | undefined,
): Promise<Map<string, Naming>> {
  const namings = new Map<string, Naming>();
  const doubtful: Naming[] = [];
  await mapGently(work, [...rows.keys()], (name) => {
    const naming = nameOne(name, origin);
    namings.set(name, naming);
    if (naming.candidates ?? (naming.how === 'unknown' && mayBeDate(name))) doubtful.push(naming);
  });

  // In worms, sep-1 and set-2 are genes.
  const suspects = doubtful.map(({ name }) => name).filter((name) => origin.table ?? !listed(name));
  const dates = datesAmong(suspects, origin, listed);
  for (const naming of doubtful) {
    const candidates = dates.get(naming.name);
    if (candidates) Object.assign(naming, { how: 'date', candidates });
  }
  await settleClaims(work, doubtful, namings, rows);
  return namings;
}
