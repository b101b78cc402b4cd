// The shipped tables of genes. scripts/data/identifiers.R describes their format.
import { at } from '../collections.ts';
import { breathe, type Work } from '../work.ts';
import { shippedLines } from './shipped.ts';

export const ORGANISMS = ['human', 'mouse', 'rat'] as const;
export type Organism = (typeof ORGANISMS)[number];

const fileOf = (organism: Organism) => `${organism}.genes.gzip`;
export const GENE_TABLE_FILES = ORGANISMS.map(fileOf);

const ENSEMBL_PREFIXES = { human: 'ENSG', mouse: 'ENSMUSG', rat: 'ENSRNOG' };

/** Every look-up gives the gene's current symbol. */
export interface GeneTable {
  organism: Organism;
  ensemblPrefix: string;
  /** In any letter case. */
  bySymbol: (symbol: string) => string | undefined;
  byEntrez: (id: string) => string | undefined;
  /** Without a version. */
  byEnsembl: (id: string) => string | undefined;
  /** Every gene that has gone by this name. No current symbol is an alias. Human only. */
  byAlias: (alias: string) => string[];
  /** The closest human gene. */
  toHuman: (symbol: string) => string | undefined;
  /** The closest gene to a human one. */
  fromHuman: (symbol: string) => string | undefined;
}

export type GeneTables = Record<Organism, GeneTable>;

/** A look-up that is built when first used, since most studies need few of them. */
function lazyMap<K, V>(fill: (map: Map<K, V>) => void): (key: K) => V | undefined {
  let map: Map<K, V> | undefined;
  return (key) => {
    if (!map) fill((map = new Map<K, V>()));
    return map.get(key);
  };
}

function parseTable(organism: Organism, lines: string[]): GeneTable {
  const symbols = at(lines, 0).split('\t');
  const eachValue = (line: number, visit: (value: string, symbol: string) => void) => {
    at(lines, line)
      .split('\t')
      .forEach((cell, i) => {
        if (cell.includes('|')) for (const value of cell.split('|')) visit(value, at(symbols, i));
        else if (cell) visit(cell, at(symbols, i));
      });
  };
  const bySymbol = lazyMap<string, string>((map) => {
    for (const symbol of symbols) map.set(symbol.toUpperCase(), symbol);
  });
  const byEntrez = lazyMap<number, string>((map) => {
    let id = 0;
    eachValue(1, (step, symbol) => map.set((id += Number(step)), symbol));
  });
  const byEnsembl = lazyMap<number, string>((map) => {
    eachValue(2, (number, symbol) => map.set(Number(number), symbol));
  });
  const ensemblPrefix = ENSEMBL_PREFIXES[organism];
  const identifiers = {
    organism,
    ensemblPrefix,
    bySymbol: (symbol: string) => bySymbol(symbol.toUpperCase()),
    byEntrez: (id: string) => byEntrez(Number(id)),
    byEnsembl: (id: string) =>
      id.startsWith(ensemblPrefix) ? byEnsembl(Number(id.slice(ensemblPrefix.length))) : undefined,
  };

  if (organism === 'human') {
    const byAlias = lazyMap<string, string>((map) => {
      eachValue(3, (alias, symbol) => {
        const others = map.get(alias);
        map.set(alias, others ? `${others}|${symbol}` : symbol);
      });
    });
    return {
      ...identifiers,
      byAlias: (alias) => byAlias(alias.toUpperCase())?.split('|') ?? [],
      toHuman: (symbol) => symbol,
      fromHuman: (symbol) => symbol,
    };
  }
  const spelled = (human: string, symbol: string) => (human === '=' ? symbol.toUpperCase() : human);
  return {
    ...identifiers,
    byAlias: () => [],
    toHuman: lazyMap((map) => {
      eachValue(3, (human, symbol) => map.set(symbol, spelled(human, symbol)));
    }),
    fromHuman: lazyMap((map) => {
      eachValue(4, (human, symbol) => map.set(spelled(human, symbol), symbol));
    }),
  };
}

let loaded: GeneTables | undefined;

export async function loadGeneTables(work: Work): Promise<GeneTables> {
  const load = async (organism: Organism) => {
    const lines = await shippedLines(work, fileOf(organism));
    await breathe(work);
    return parseTable(organism, lines);
  };
  if (!loaded) {
    const [human, mouse, rat] = await Promise.all([load('human'), load('mouse'), load('rat')]);
    loaded = { human, mouse, rat };
  }
  return loaded;
}

/** Builds the look-ups that most studies use, so that an idle page can spare the first run the wait. */
export async function warmGeneTables(work: Work): Promise<void> {
  const { human } = await loadGeneTables(work);
  for (const lookUp of [human.bySymbol, human.byAlias, human.byEnsembl, human.byEntrez]) {
    await breathe(work);
    lookUp(human.ensemblPrefix);
  }
}
