import { at } from '../../collections.ts';
import { counted, errorAt, fileNote } from '../../messages.ts';
import { heightOf } from '../expression.ts';
import { checkShape } from '../limits.ts';
import type { Contents } from '../source.ts';
import { readMatrix } from './matrix.ts';
import { filled, type TextFile } from './text.ts';

/** The record that gives the number of genes. The samples' descriptions before it may be blank. */
function countRecord({ head }: TextFile): number {
  return head.slice(0, 3).findIndex((record) => /^\d+$/.test(filled(record).join(' ')));
}

export function isRes(text: TextFile): boolean {
  const count = countRecord(text);
  return count > 0 && /^[APM]$/.test(text.head[count + 1]?.cells[3] ?? '');
}

/** GenePattern's RES: a description, an accession, then a value and a call for each sample. */
export async function readRes(text: TextFile): Promise<Contents> {
  const count = countRecord(text);
  const genes = Number(filled(at(text.head, count))[0]);
  const { cells: names, line } = at(text.head, 0);
  checkShape(text.name, genes, (names.length - 1) >> 1);
  const roles = [...names, ''].map((name, j) =>
    j < 2 ? 'label' : j % 2 === 1 ? 'ignored' : name ? 'value' : 'empty',
  );
  const rows = text.head.slice(count + 1);
  const contents = await readMatrix(text, {
    names,
    roles,
    headerLine: line,
    sampleRows: [],
    rows,
    notes: [],
  });
  const found = heightOf(contents.expression);
  if (genes < found || genes > found + contents.remarks.length) {
    throw errorAt(
      text.name,
      contents.lastLine,
      `the file ends after ${counted(found, 'gene')} but line 3 declares ${genes}. Either the file is incomplete or line 3 needs correcting.`,
    );
  }
  // The accession comes second in the file, but it is what names a row.
  contents.expression.labels.reverse();
  contents.notes.push(fileNote(text.name, 'the present and absent calls are not used.'));
  return contents;
}
