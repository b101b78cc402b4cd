// Expression in a plain table: CSV, TSV, featureCounts, merged Salmon, cBioPortal, MeV and the like.
import { at, countOf, indicesOf, unique } from '../../collections.ts';
import { InputError, quoted } from '../../messages.ts';
import { expressionOf, heightOf } from '../expression.ts';
import { matchedIn, matchSpellings } from '../names.ts';
import { hasSamplesInRows, transpose } from '../orient.ts';
import type { Contents, Expression } from '../source.ts';
import { withoutSummaryRows } from '../summary-rows.ts';
import { BARCODE, lookLikeGenes, SAMPLE_HEADER, SAMPLE_PROPERTY } from '../vocabulary.ts';
import { sampleNameOf } from './file-names.ts';
import { findLayout } from './layout.ts';
import { readMatrix } from './matrix.ts';
import { measure, numericColumns } from './shape.ts';
import { columnOf, estimateRecords, filled, isComment, type TextFile } from './text.ts';

/** A header over the only column of values that says what they are, and not whose. */
const MEASURE =
  /^((raw|read|gene|expected)[ ._]?)?(counts?|reads|tpm|[fr]pkm|cpm|value|expression|signal|V2)$/i;

/** Whether some column names samples that are already known. */
export function namesSamples({ head, context: { samples } }: TextFile): boolean {
  const width = Math.min(10, at(head, head.length - 1).cells.length);
  return indicesOf({ length: width }).some((j) => {
    const cells = columnOf(head, j);
    const wanted = samples.filter((name) => j === 0 || /\D/.test(name));
    return matchedIn(matchSpellings(wanted, cells)) * 2 > Math.min(samples.length, cells.length);
  });
}

/** Whether the records look more like expression than like a sample sheet. */
export async function looksLikeMatrix(text: TextFile): Promise<boolean> {
  const shape = await measure(text);
  const numeric = numericColumns(shape);
  if (numeric.length === 0) return false;
  const names =
    shape.records.find((record) => !isComment(record) && filled(record).length >= shape.width - 1)
      ?.cells ?? [];
  const first = text.head.map((record) => filled(record)[0] ?? '');
  if (namesSamples(text)) return false;
  // Laboratory values such as CRP and LDH look like genes, but a sheet has fewer of them.
  const clinical = names.some((name) => SAMPLE_PROPERTY.test(name));
  const genesAcross = lookLikeGenes(names) || names.slice(1).every((name) => /^\d+$/.test(name));
  if (numeric.length >= (clinical ? 200 : 20) && genesAcross) return true;
  if (BARCODE.test(first.at(-1) ?? '')) return false;
  const long = estimateRecords(text) >= 400;
  const named = names.length === shape.width && SAMPLE_HEADER.test(names[0] ?? '');
  // UCSC Xena writes "sample" above the genes.
  if (lookLikeGenes(first) && (long || !named || (!clinical && numeric.length === shape.width - 1)))
    return numeric.some((j) => !/entrez|id$/i.test(names[j] ?? ''));
  if (numeric.length < 200 && (named || clinical)) return false;

  // A sheet has few rows, and labels that repeat among its numbers.
  const repeats = (j: number) => unique(columnOf(shape.body, j)).length * 2 <= shape.body.length;
  const groupings = countOf(shape.textual, (textual, j) => textual && repeats(j));
  return groupings === 0
    ? long || numeric.length >= 2
    : numeric.length >= (long ? 2 : 4) * groupings;
}

function refuseLongTable(file: string, { labels, samples }: Expression): void {
  const long = labels
    .slice(0, 4)
    .find(({ name, cells }) => SAMPLE_HEADER.test(name) && unique(cells).length * 2 < cells.length);
  if (!long || samples.length > 3) return;
  throw new InputError(
    `${file} has a row for each gene and ${quoted(long.name)}. Reshape it, with a pivot table, to one row for each gene and one column for each sample.`,
  );
}

export async function readExpressionTable(text: TextFile): Promise<Contents> {
  const table = withoutSummaryRows(text.name, await readMatrix(text, await findLayout(text)));
  const { samples, labels, blocks } = table.expression;
  refuseLongTable(text.name, table.expression);
  if (samples.length === 1 && MEASURE.test(at(samples, 0)))
    return { ...table, expression: expressionOf([sampleNameOf(text.name)], labels, blocks) };
  if (samples.length > 1 && hasSamplesInRows(samples, labels, heightOf(table.expression)))
    return transpose(text.work, text.name, table);
  return table;
}
