import { bestOf, countOf, unique } from '../collections.ts';
import { counted, examples, InputError, noteOn, quoted, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { mapGently, type Work } from '../work.ts';
import type { GeneSet, TextColumn } from './source.ts';

export interface Identities {
  /** Each row's label in the file. */
  labels: string[];
  /** Each row's gene, or null if it names none or several. */
  genes: (string | null)[];
  /** The form in which a row's gene and a set's member are compared. */
  keyOf: (name: string) => string;
  notes: Note[];
}

const NO_GENE = /^(-*|na|n\/a|#n\/a|null|nan|-666)$/i;

function genesIn(label: string): string[] {
  return unique(label.split(/\s*\/\/\/\s*/)).filter((gene) => !NO_GENE.test(gene));
}

/** Finds the gene that each row measures, through whichever label column fits the sets best. */
export async function identifyRows(
  work: Work,
  columns: readonly TextColumn[],
  annotations: readonly Map<string, string>[],
  sets: readonly GeneSet[],
  ids: Settings['ids'],
): Promise<Identities> {
  const keyOf = (name: string) => (ids === 'literal' ? name : name.toUpperCase());
  const wanted = new Set<string>();
  await mapGently(work, sets, ({ genes }) => {
    for (const gene of genes) wanted.add(keyOf(gene));
  });

  const annotate = (label: string) => annotations.find((map) => map.has(label))?.get(label) ?? '';
  const readings = columns.flatMap((column) => [
    ...(annotations.length > 0 ? [{ column, read: annotate }] : []),
    { column, read: (label: string) => label },
  ]);
  const tried = [];
  for (const { column, read } of readings) {
    const genes = await mapGently(work, column.cells, (label) => genesIn(read(label)));
    tried.push({ column, genes, fit: countOf(genes, ([gene]) => gene && wanted.has(keyOf(gene))) });
  }
  const best = bestOf(tried, ({ fit }) => fit);
  if (!best || best.fit === 0) {
    const rows = examples(columns[0]?.cells ?? [], 3);
    throw new InputError(
      `No row of the expression table matches a gene in the sets. The rows are named ${rows}, but the sets hold ${examples(sets[0]?.genes ?? [], 3)}. If the rows are probes, add ${annotations.length > 0 ? 'the right' : 'a'} probe annotation, such as the array’s CHIP file.`,
      { needs: 'annotation' },
    );
  }

  const labels = best.column.cells.map((label, i) => label || `row ${i + 1}`);
  const naming = (test: (count: number) => boolean) =>
    labels.filter((_, i) => test(best.genes[i]?.length ?? 0));
  return {
    labels,
    genes: best.genes.map(([gene, second]) => (second === undefined ? (gene ?? null) : null)),
    keyOf,
    notes: [
      ...(best.column === columns[0]
        ? []
        : [
            {
              topic: 'genes' as const,
              text: `Genes are named by column ${quoted(best.column.name)}, which fits the sets best.`,
            },
          ]),
      ...noteOn(
        'genes',
        naming((count) => count === 0),
        (n) => `${counted(n, 'row')} dropped for naming no gene.`,
      ),
      ...noteOn(
        'genes',
        naming((count) => count > 1),
        (n) => `${counted(n, 'row')} dropped for naming several genes.`,
      ),
    ],
  };
}
