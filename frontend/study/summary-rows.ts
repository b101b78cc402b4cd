import { at, indicesOf } from '../collections.ts';
import { counted, InputError, noteOn } from '../messages.ts';
import { heightOf, withoutRows } from './expression.ts';
import type { Contents, Expression } from './source.ts';

/** HTSeq's and STAR's tallies of reads that went to no gene, and a spreadsheet's totals. */
const SUMMARY_ROW =
  /^(X?__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique|(grand |column )?totals?:?|sum|mean|average|median)$/i;

export function withoutSummaryRows<T extends Contents & { expression: Expression }>(
  file: string,
  table: T,
): T {
  const { labels } = table.expression;
  const labelOf = (i: number) => labels.find(({ cells }) => cells[i])?.cells[i] ?? '';
  const rows = indicesOf(at(labels, 0).cells).filter((i) => SUMMARY_ROW.test(labelOf(i)));
  if (rows.length === heightOf(table.expression))
    throw new InputError(`${file} has only summary rows, and no genes.`);
  return {
    ...table,
    expression: withoutRows(table.expression, rows),
    notes: [
      ...table.notes,
      ...noteOn(
        'genes',
        rows.map(labelOf),
        (n) => `${file}: ${counted(n, 'summary row')} dropped before normalising.`,
      ),
    ],
  };
}
