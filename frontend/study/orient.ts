// Tables that have a row for each sample: noticing them, and turning them round.
import { at, bestOf, indicesOf, pick, unique } from '../collections.ts';
import { fileNote } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Work } from '../work.ts';
import { assemble, heightOf, pourBlocks, targetsOf, valuesAt } from './expression.ts';
import type { Contents, Expression, Source, TextColumn } from './source.ts';
import { withoutSummaryRows } from './summary-rows.ts';
import {
  lookLikeAccessions,
  lookLikeGenes,
  overlap,
  SAMPLE_HEADER,
  SAMPLE_PROPERTY,
} from './vocabulary.ts';

type Table = Contents & { expression: Expression };

const TURNED = 'read with samples in rows and genes in columns.';

/** Judges by the names alone. Cell lines can look like genes, so the shape has a say too. */
export function hasSamplesInRows(header: string[], labels: TextColumn[], height: number): boolean {
  if (lookLikeAccessions(header)) return true;
  const named = SAMPLE_HEADER.test(labels[0]?.name ?? '');
  const wide = header.length > height;
  const rowsAreGenes = labels.some(({ cells }) => lookLikeGenes(cells));
  if (named) return rowsAreGenes ? wide && lookLikeGenes(header) : wide || lookLikeGenes(header);
  const geneHeader = labels.some(({ name }) => /gene|symbol|probe|entrez/i.test(name));
  if (rowsAreGenes || geneHeader) return false;
  return wide && (lookLikeGenes(header) || header.length > Math.max(2000, 5 * height));
}

/** Swaps rows and columns. What described the rows then describes the samples, and the reverse. */
export async function transpose(work: Work, file: string, table: Table): Promise<Table> {
  const { expression, sheet } = table;
  const height = heightOf(expression);
  const key =
    bestOf(
      expression.labels,
      ({ name, cells }) => unique(cells).length + (SAMPLE_HEADER.test(name) ? 0.5 : 0),
    ) ?? at(expression.labels, 0);
  const isProperty = (j: number) => SAMPLE_PROPERTY.test(at(expression.samples, j));
  const all = indicesOf(expression.samples);
  const genes = all.filter((j) => !isProperty(j));
  const properties = all.filter(isProperty).map((j) => ({
    name: at(expression.samples, j),
    cells: key.cells.map((_, i) => String(valuesAt(expression, i)[j])),
  }));
  const described = [...expression.labels.filter((column) => column !== key), ...properties];

  const labels = [
    { name: 'gene', cells: expression.samples },
    ...(sheet?.columns.slice(1) ?? []),
  ].map(({ name, cells }) => ({ name, cells: pick(cells, genes) }));
  const turned = await assemble(
    work,
    `Turning ${file}`,
    { samples: key.cells, labels },
    async (worker) => {
      await worker.call('placeValues', {
        rows: targetsOf(genes, all.length),
        columns: Int32Array.from(indicesOf({ length: height })),
        genesFirst: false,
      });
      await pourBlocks(worker, expression.blocks);
    },
  );
  const earlier = table.notes.filter(({ text }) => !text.endsWith(TURNED));
  return withoutSummaryRows(file, {
    expression: turned,
    turned: !table.turned,
    ...(described.length > 0 && {
      sheet: { by: 'name', columns: [{ name: 'sample', cells: key.cells }, ...described] },
    }),
    notes: table.turned ? earlier : [...earlier, fileNote(file, TURNED)],
  });
}

/** Whether the other files show that the table was taken the wrong way round. */
function isContradicted({ samples, labels }: Expression, sources: readonly Source[]): boolean {
  const fits = (known: Set<string>) => ({
    across: overlap(samples, known),
    down: Math.max(...labels.map(({ cells }) => overlap(cells, known))),
  });
  const sheets = sources.flatMap(({ role, sheet }) => (role === 'samples' && sheet?.columns) || []);
  const named = fits(
    new Set(sheets.flatMap(({ cells }) => cells).filter((cell) => /\D/.test(cell))),
  );
  if (named.across > 0) return false;
  if (named.down * 2 > at(labels, 0).cells.length) return true;

  // Numbers are left out, here and above, since they could be Entrez IDs or numbered samples.
  const members = sources
    .flatMap(({ sets }) => sets?.slice(0, 200) ?? [])
    .flatMap((set) => set.genes);
  const genes = fits(new Set(members.filter((gene) => /\D/.test(gene))));
  return genes.down === 0 && genes.across >= 3;
}

export function needsTurning(
  { expression, turned = false }: Source,
  sources: readonly Source[],
  samplesIn: Settings['samplesIn'],
): boolean {
  if (!expression || expression.samples.length < 2) return false;
  return samplesIn === 'auto'
    ? isContradicted(expression, sources)
    : turned !== (samplesIn === 'rows');
}
