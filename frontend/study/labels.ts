// Takes a gene's label apart, without knowing any gene.
import { unique } from '../collections.ts';

/** What one name says of its gene. Joined forms such as "TP53|7157" say two things. */
export interface Label {
  /** Blank in "?|7157". */
  symbol?: string;
  entrez?: string;
  /** Without its version. */
  ensembl?: string;
}

const NO_GENE = /^(-*|\?|na|n\/a|#n\/a|null|nan|-666)$/i;
const NUMBER = /^(?:(?:entrez|ncbi)?(?:gene)?(?:id)?:)?(\d{1,10})(?:\.0)?$/i;
const WITH_ENTREZ =
  /^([^|]*[^|\d][^|]*?)\s*(?:\|\s*(\d+)|\s\((\d+)\))$|^(\d+)\|([^|]*[^|\d][^|]*)$/;
const PLAIN_ENSEMBL = /^(ENS[A-Z]*G\d{11})(?:\.\d+)?$/;
const ENSEMBL =
  /^(?:gene:|([^,]*?)[\s|_:;(-]+)?(ENS[A-Z]*G\d{11})(?:\.\d+(?:_\d+)?)?(?:_PAR_Y)?(?:_at|\)|[\s|_:;(.-]+([^,]*?)\)?)?$/i;
const LONGEST_NAME = 100;

export function namesNothing(cell: string): boolean {
  return NO_GENE.test(cell);
}

/** The names in a cell that separates them by "///", as Affymetrix and GEO do. */
export function namesIn(cell: string): string[] {
  const names = cell.includes('///')
    ? unique(cell.split('///').map((name) => name.trim()))
    : [cell];
  return names.filter((name) => !namesNothing(name));
}

/** Keeps only the symbols of GEO's "NM_000546 // TP53 // tumor protein p53 // 7157 /// …". */
export function assignedSymbols(cell: string): string {
  const symbols = namesIn(cell).map((name) => name.split(' // ')[1]?.trim() ?? name);
  return unique(symbols.filter((symbol) => !namesNothing(symbol))).join(' /// ');
}

export function parseLabel(name: string): Label {
  if (name.length > LONGEST_NAME) return { symbol: name };
  const plain = PLAIN_ENSEMBL.exec(name);
  if (plain) return { ensembl: plain[1] };
  const number = NUMBER.exec(name);
  if (number) return { entrez: number[1] };

  const named = (symbol = '') => (NO_GENE.test(symbol) ? undefined : symbol);
  const stable = /ENS/i.test(name) && ENSEMBL.exec(name);
  if (stable) {
    const [, before, id = '', after] = stable;
    const symbol = named(before ?? after);
    // Two IDs are two genes.
    if (!/ENS[A-Z]*G\d{11}/i.test(symbol ?? '')) return { ensembl: id.toUpperCase(), symbol };
  }
  const pair = /[|(]/.test(name) && WITH_ENTREZ.exec(name);
  if (pair)
    return { symbol: named(pair[1] ?? pair[5]) ?? '', entrez: pair[2] ?? pair[3] ?? pair[4] };
  return { symbol: name };
}
