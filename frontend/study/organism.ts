// Decides from a list of names whose genes they are, and whether its numbers are Entrez IDs.
import { bestOf, countOf, unique } from '../collections.ts';
import { mapGently, type Work } from '../work.ts';
import { ORGANISMS, type GeneTable, type GeneTables } from './gene-tables.ts';
import { parseLabel } from './labels.ts';

const SAMPLE = 1500;
/** No other organism shares so many names with ours by chance, whatever else the list holds. */
const MANY_GENES = 5000;
/** Below this, most numbers are human IDs, so row numbers and gene lengths often hit one. */
const CROWDED_IDS = 11_000;
/** Any long list of real IDs goes beyond this, and no count of rows does. */
const LARGE_IDS = 100_000;

/** Drawn by a hash of each name, so that the file's order has no say. */
function sampleOf(names: readonly string[]): string[] {
  if (names.length <= SAMPLE) return [...names];
  const share = SAMPLE / names.length;
  return names.filter((name) => {
    let hash = 0;
    for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x9e3779b1);
    return (hash >>> 0) / 2 ** 32 < share;
  });
}

/** Whether distinct `numbers` are the Entrez IDs of one of the organisms, or of several. */
export function areEntrez(numbers: readonly string[], tables: GeneTables): boolean {
  if (numbers.length === 0) return false;
  const largest = numbers.reduce((most, number) => Math.max(most, Number(number)), 0);
  if (largest <= 1.05 * numbers.length) return false;
  const sample = sampleOf(numbers);
  const share = (ids: string[]) =>
    countOf(ids, (id) => ORGANISMS.some((organism) => tables[organism].byEntrez(id))) / ids.length;
  const crowded = largest < LARGE_IDS ? sample : sample.filter((id) => Number(id) < CROWDED_IDS);
  // The tables lack many non-coding genes, which half of a full list can be.
  return share(sample) >= 0.3 && (crowded.length === 0 || share(crowded) >= 0.85);
}

export interface Origin {
  /** Null if the names are not those of a human, mouse or rat. */
  table: GeneTable | null;
  /** Whether its plain numbers are Entrez IDs. */
  entrez: boolean;
  /** Whether most of its names are plain numbers. */
  numeric: boolean;
}

/**
 * Yeast, flies and fish have many a symbol that is also a human one, so most names must fit, and
 * more still if their letter case does not. `expectHuman` lets aliases count as well.
 */
export async function findOrigin(
  work: Work,
  names: readonly string[],
  tables: GeneTables,
  expectHuman: boolean,
): Promise<Origin> {
  const labels = sampleOf(names).map(parseLabel);
  const numbers = unique(names.filter((name) => /^(\w+:)?[\d.]+$/.test(name)).flatMap(plainNumber));
  const numeric = numbers.length * 2 > names.length;
  // Among symbols, numbers in this range are the day numbers of dates.
  const entrez = areEntrez(
    numeric ? numbers : numbers.filter((id) => !/^(3[6-9]|4\d)\d{3}$/.test(id)),
    tables,
  );

  const votes = [];
  for (const organism of ORGANISMS) {
    const table = tables[organism];
    const fits = await mapGently(work, labels, ({ symbol, entrez: id, ensembl }) => {
      if (ensembl) return ensembl.startsWith(`${table.ensemblPrefix}0`) ? 'exact' : null;
      if (id && (entrez || symbol !== undefined) && table.byEntrez(id)) return 'exact';
      const gene = symbol && table.bySymbol(symbol);
      return gene ? (gene === symbol ? 'exact' : 'folded') : null;
    });
    const exact = countOf(fits, (fit) => fit === 'exact') / labels.length;
    const known = countOf(fits, Boolean) / labels.length;
    const convincing = exact >= 0.5 || exact * names.length >= MANY_GENES || known >= 0.75;
    votes.push({ table, convincing, score: known + exact / 10 });
    // Rodents share four fifths of their symbols with us, so no other table could do better.
    if (exact > 0.85 && organism === 'human') break;
  }
  const best = bestOf(votes, ({ score }) => score);
  if (best && votes.some(({ convincing }) => convincing))
    return { table: best.table, entrez, numeric };

  const { human } = tables;
  const familiar = countOf(
    labels,
    ({ symbol = '' }) => expectHuman && (human.bySymbol(symbol) ?? human.byAlias(symbol)[0]),
  );
  return { table: familiar > 0.6 * labels.length ? human : null, entrez, numeric };
}

function plainNumber(name: string): string[] {
  const { symbol, entrez } = parseLabel(name);
  return entrez && symbol === undefined ? [entrez] : [];
}
