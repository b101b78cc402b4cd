// Finds the measured gene that each member of the sets stands for.
import { mapGently, type Work } from '../work.ts';
import { ORGANISMS, type GeneTable, type GeneTables, type Organism } from './gene-tables.ts';
import { parseLabel } from './labels.ts';
import { byIdentifier, byOfficialName, datesAmong, formerly, type Naming } from './naming.ts';
import type { Origin } from './organism.ts';

export interface Match {
  /** Null if the member could be several genes. */
  gene: string | null;
  how: 'name' | 'identifier' | 'alias' | 'date' | 'ambiguous';
  /** The member's organism, if it is not that of the rows. */
  from?: Organism;
}

/** Finds a gene by one of its names: exactly or, where that leaves no doubt, in any letter case. */
export class NameIndex {
  readonly #exact = new Map<string, string>();
  /** The names that are not all capitals. Null where, like the fly's Dl and dl, two genes clash. */
  readonly #folded = new Map<string, string | null>();

  constructor(genes: readonly string[] = []) {
    for (const gene of genes) this.add(gene, gene);
  }

  add(name: string, gene: string): void {
    if (this.#exact.has(name)) return;
    this.#exact.set(name, gene);
    const folded = name.toUpperCase();
    if (folded === name) return;
    const other = this.#folded.get(folded);
    this.#folded.set(folded, other === undefined || other === gene ? gene : null);
  }

  readonly find = (name: string): string | undefined => {
    const exact = this.#exact.get(name);
    if (exact !== undefined) return exact;
    const folded = name.toUpperCase();
    const [capitals, mixed] = [this.#exact.get(folded), this.#folded.get(folded)];
    if (mixed === undefined) return capitals;
    return mixed !== null && (capitals ?? mixed) === mixed ? mixed : undefined;
  };
}

export interface Measured {
  origin: Origin;
  namings: ReadonlyMap<string, Naming>;
  index: NameIndex;
}

/** A row answers to its gene, to its name in the file, and to each part of a joined name. */
export async function indexRows(
  work: Work,
  namings: ReadonlyMap<string, Naming>,
): Promise<NameIndex> {
  const index = new NameIndex();
  const others: Naming[] = [];
  await mapGently(work, [...namings.values()], (naming) => {
    const { name, gene, how } = naming;
    if (gene === null) return;
    index.add(gene, gene);
    if (name !== gene || (how === 'unknown' && /[|(]/.test(name))) others.push(naming);
  });
  await mapGently(work, others, ({ name, gene, how }) => {
    // The tables lead from a known ID to its gene.
    if (gene === null || (how === 'identifier' && /^(ENS[A-Z]+)?[\d.]+$/.test(name))) return;
    index.add(name, gene);
    if (!/[|_:;( -]/.test(name)) return;
    const { symbol, entrez, ensembl } = parseLabel(name);
    const parts = symbol === name ? name.split('|') : [symbol, entrez, ensembl];
    for (const part of parts) if (part) index.add(part, gene);
  });
  return index;
}

/** Rodent rows that the tables lack, by the human gene that once had their name. */
function byHumanAlias({ namings }: Measured, human: GeneTable): Map<string, string | null> {
  const rows = new Map<string, string | null>();
  for (const [name, { gene, how }] of namings) {
    if (how !== 'unknown') continue;
    const [only, other] = human.byAlias(name);
    if (only && !other) rows.set(only, rows.has(only) ? null : gene);
  }
  return rows;
}

/** Gives a match for each member that is measured or ambiguous. `origin` is that of the members. */
export async function matchMembers(
  work: Work,
  members: readonly string[],
  origin: Origin,
  measured: Measured,
  tables: GeneTables,
): Promise<Map<string, Match>> {
  const { find } = measured.index;
  const own = measured.origin.table;
  const searched = own
    ? [own, ...ORGANISMS.map((each) => tables[each]).filter((each) => each !== own)]
    : [];
  let outdated: Map<string, string | null> | undefined;

  const reach = (table: GeneTable, symbol: string, how: Match['how']): Match | null => {
    if (table === own) {
      const gene = find(symbol);
      return gene ? { gene, how } : null;
    }
    const human = table.toHuman(symbol);
    if (!human) return null;
    const ortholog = own?.fromHuman(human);
    const gene =
      (ortholog && find(ortholog)) ??
      find(human) ??
      (own === tables.human
        ? null
        : (outdated ??= byHumanAlias(measured, tables.human)).get(human));
    return gene ? { gene, how, from: table.organism } : null;
  };

  /** The organism whose symbol this is, letter for letter, unless it is that of the rows. */
  const foreign = (symbol: string) => {
    const allHuman = own === tables.human && origin.table === own && !/[a-z]/.test(symbol);
    if (allHuman || own?.bySymbol(symbol) === symbol) return undefined;
    return searched.find((table) => table !== own && table.bySymbol(symbol) === symbol);
  };

  const unplaced: string[] = [];
  const matchOne = (member: string): Match | null => {
    const direct = find(member);
    if (direct === member) return { gene: direct, how: 'name' };
    if (direct) return { gene: direct, how: 'name', from: foreign(member)?.organism };

    const label = parseLabel(member);
    for (const table of searched) {
      const gene = byIdentifier(table, label, origin.entrez || measured.origin.entrez);
      if (gene) return reach(table, gene, 'identifier');
    }
    const { symbol, ensembl, entrez } = label;
    const part = [ensembl, symbol, entrez]
      .map((each) => each && each !== member && find(each))
      .find(Boolean);
    if (part) return { gene: part, how: 'identifier' };

    const table = symbol && foreign(symbol);
    if (table) return reach(table, symbol, 'name');
    const official = own && symbol && byOfficialName(own, symbol);
    if (official) return reach(own, official, 'name');
    if (symbol || !ensembl) unplaced.push(member);
    return null;
  };

  const matches = new Map<string, Match>();
  await mapGently(work, members, (member) => {
    const match = matchOne(member);
    if (match) matches.set(member, match);
  });

  const dates = datesAmong(
    unplaced,
    { ...origin, table: own, numeric: !own && origin.numeric },
    find,
  );
  const matchOutdated = (member: string): Match | null => {
    const dated = dates.get(member);
    // A name such as Ly6a is a rodent's own, which no human alias may explain.
    const table = own && /^[A-Z][^A-Z]*$/.test(member) && /[a-z]/.test(member) ? own : tables.human;
    const [gene, other] = dated ?? (own ? formerly(table, parseLabel(member).symbol ?? '') : []);
    if (!gene) return null;
    if (other) return { gene: null, how: 'ambiguous' };
    if (!own) return { gene, how: 'date' };
    return dated ? reach(own, gene, 'date') : reach(table, gene, 'alias');
  };
  await mapGently(work, unplaced, (member) => {
    const match = matchOutdated(member);
    if (match) matches.set(member, match);
  });
  return matches;
}
