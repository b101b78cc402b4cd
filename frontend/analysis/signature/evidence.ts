// The table and the genes behind one cell of the signatures.
import { at, countOf } from '../../collections.ts';
import type { Work } from '../../work.ts';
import { cutoffOf } from './fisher.ts';
import type { Signatures } from './make.ts';

export interface Cell {
  set: number;
  signature: number;
}

export interface Evidence {
  /** Changed and unchanged genes in the set, then outside it. */
  table: [[number, number], [number, number]];
  /** How many of the set's genes chance would change. */
  expected: number;
  log10P: number;
  /** Changed genes first, each by the size of its ratio; those without one last. */
  genes: { name: string; ratio: number; state: number }[];
}

/** Null if the set was not tested in that sample. */
export async function explainCell(
  work: Work,
  { sets, signatures, origins }: Signatures,
  cell: Cell,
): Promise<Evidence | null> {
  const { study, column, test } = at(origins, cell.signature);
  const members = study.sets.find(({ name }) => name === at(sets, cell.set).name)?.members;
  if (!members || Number.isNaN(at(signatures, cell.signature).pef[cell.set])) return null;

  const ratios = at(study.values, column);
  const { states, size, expected, log10P } = await work.pool.call(
    'explainCall',
    ratios,
    members,
    cutoffOf(study.ratios.study.settings.signature),
  );
  const genes = Array.from(members, (gene, i) => ({
    name: at(study.genes.names, gene),
    ratio: at(ratios, gene),
    state: at(states, i),
  }));
  const reach = (ratio: number) => (Number.isNaN(ratio) ? -1 : Math.abs(ratio));
  genes.sort((a, b) => Math.abs(b.state) - Math.abs(a.state) || reach(b.ratio) - reach(a.ratio));
  const hits = countOf(genes, ({ state }) => state);
  const others = test.up + test.down - hits;
  return {
    table: [
      [hits, size - hits],
      [others, test.measured - size - others],
    ],
    expected,
    log10P,
    genes,
  };
}
