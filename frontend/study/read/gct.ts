import { at } from '../../collections.ts';
import { counted, errorAt } from '../../messages.ts';
import { heightOf } from '../expression.ts';
import { checkShape, LIMITS } from '../limits.ts';
import { declaredLayout } from './layout.ts';
import { readMatrix, type MatrixContents } from './matrix.ts';
import { filled, firstCell, firstRecords, type TextFile } from './text.ts';

export function isGct(text: TextFile): boolean {
  return /^#\s*1[.,][23]$/.test(firstCell(text.head[0]));
}

/** GCT 1.2 and 1.3. The second line gives the genes and samples, then their numbers of fields. */
export async function readGct(text: TextFile): Promise<MatrixContents> {
  const sizes = text.head[1];
  const [genes = NaN, samples = NaN, geneFields = 1, sampleRows = 0] = sizes
    ? filled(sizes).join(' ').split(/\s+/).map(Number)
    : [];
  if (
    text.head.length < 3 ||
    ![genes, samples, geneFields, sampleRows].every((n) => Number.isInteger(n) && n >= 0)
  ) {
    throw errorAt(
      text.name,
      2,
      'a GCT file gives its numbers of genes and samples here, then a header.',
    );
  }
  checkShape(text.name, genes, samples);

  const records = await firstRecords(text, Math.min(sampleRows, LIMITS.sheetColumns) + 8);
  const contents = await readMatrix(
    text,
    declaredLayout(records.slice(2), 1 + geneFields, sampleRows),
  );
  const { expression, remarks, lastLine } = contents;
  if (expression.samples.length !== samples) {
    throw errorAt(
      text.name,
      at(text.head, 2).line,
      `the header names ${counted(expression.samples.length, 'sample')} but line 2 declares ${samples}. Correct one of them.`,
    );
  }
  const found = heightOf(expression);
  if (genes < found || genes > found + remarks.length) {
    const fields = sampleRows > 0 ? ` after ${counted(sampleRows, 'row')} about the samples` : '';
    throw errorAt(
      text.name,
      lastLine,
      `the file ends after ${counted(found, 'gene')} but line 2 declares ${genes}${fields}. Either the file is incomplete or line 2 needs correcting.`,
    );
  }
  return contents;
}
