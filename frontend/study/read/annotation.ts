import { at } from '../../collections.ts';
import { InputError } from '../../messages.ts';
import { mapGently } from '../../work.ts';
import type { Contents } from '../source.ts';
import { readTable } from './sheet.ts';
import { hasExtension, type TextFile } from './text.ts';

const PROBE = /^(probe([ ._]?set)?([ ._]?(id|name))?|id(_ref)?|affy.*)$/i;
const SYMBOL = /^((gene|hgnc|hugo)[ ._]?)?symbol$/i;

export function isAnnotation(text: TextFile): boolean {
  const named = ({ cells }: { cells: string[] }) =>
    PROBE.test(cells[0] ?? '') && cells.some((cell) => SYMBOL.test(cell));
  return hasExtension(text, 'chip') || text.head.slice(0, 100).some(named);
}

/** A CHIP file, or any table with probes in its first column and genes in another. */
export async function readAnnotation(text: TextFile): Promise<Contents> {
  const { columns, notes } = await readTable(text);
  const [probes, second] = columns;
  const genes = columns.slice(1).find(({ name }) => SYMBOL.test(name)) ?? second;
  if (!probes || !genes) {
    throw new InputError(
      `${text.name} has one column. An annotation needs probes and their genes.`,
    );
  }

  const annotation = new Map<string, string>();
  await mapGently(text.work, probes.cells, (probe, i) => {
    const [known, gene] = [annotation.get(probe), at(genes.cells, i)];
    annotation.set(
      probe,
      known && gene && known !== gene ? `${known} /// ${gene}` : (known ?? '') || gene,
    );
  });
  return { annotation, notes };
}
