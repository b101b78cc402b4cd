// What each column of an expression table is for, from its name and its first cells.

import { at, countOf, indicesOf, positionsOf } from '../../collections.ts';
import { examples, InputError } from '../../messages.ts';
import { SAMPLE_HEADER } from '../vocabulary.ts';
import { isRowNumbers, numericColumns, type Shape } from './shape.ts';

/** In the order of the core's `ColumnRole`. */
export const ROLES = ['value', 'label', 'ignored', 'empty'] as const;
export type Roles = (typeof ROLES)[number][];

export const IDENTIFIER =
  /^$|^(x|#|no\.?|row|index)$|gene|symbol|probe|name|feature|entrez|ens|id(_ref)?$/i;
const ROW_NUMBER =
  /^(|x|#|n[or]\.?|row([ ._]?(no|number))?|index|\.\.\.1|unnamed: 0(\.\d)?|column ?1)$/i;
const GENE_PROPERTY =
  /^(.*entrez.*|(.*[ ._])?(gene|probe|transcript)?[ ._]?id|(.*[ ._]|gene|exon|effective)?length|(gene[ ._])?(start|end|stop|strand|width)([ ._]?pos\w*)?|chr|(gene[ ._])?chrom(osome)?([ ._]name)?|gene[ ._]chr|seqnames|gc([ ._]?content)?|gweight|gorder|#|no\.?|row|index)$/i;
const SUMMARY =
  /^(row[ ._]?)?(total|sum|variance|sd|fc)s?$|(^|[ ._(])(mean|average|avg|median|stdev)s?($|[ ._()])/i;
const TEST_RESULT =
  /(^|[ ._(-])(log2?[ ._]?(fc|fold[ ._]?change)|fold[ ._]?change|lfcse|basemean|aveexpr|(adj[ ._]?)?[pq][ ._-]?val(ue)?|p[ ._]?adj|fdr)($|[ ._()-])|^(logcpm|stat)$/i;
const FOLD_CHANGE = /(^|[ ._(-])((log2?[ ._]?)?(fc|fold[ ._]?change))($|[ ._()-])/i;
const SHORT_TEST_RESULT = /^(t|b|f|lr|z|p|q|se|fc|n?es|size|rank.*)$/i;

/** In order of preference, where a table gives several for each sample. */
const MEASURES = [/(raw|read)?[ ._]?counts?/, /tpm/, /cpm/, /[fr]pkm/].map(
  ({ source }) => new RegExp(`^(${source})[ ._:-]|[ ._:-](${source})$`, 'i'),
);

function roleOf(
  name: string,
  j: number,
  shape: Shape,
  lastLabel: number,
  lastNumeric: number,
): Roles[number] {
  if (shape.textual[j]) return j <= lastLabel || (name && j > lastNumeric) ? 'label' : 'ignored';
  if (!shape.numeric[j] && !name) return j < lastLabel ? 'ignored' : 'empty';
  if (j < lastLabel && ROW_NUMBER.test(name) && isRowNumbers(shape, j)) return 'ignored';
  return j <= lastLabel ? 'label' : 'value';
}

/** The last of the columns that stand before the values, or -1 if the genes are named after them. */
function lastLabelOf(names: string[], shape: Shape): number {
  const { numeric, textual, width } = shape;
  const first = Math.max(
    0,
    indicesOf(numeric).findIndex((j) => numeric[j] || textual[j]),
  );
  const describes = (j: number) => {
    const name = at(names, j);
    const afterNumbers =
      j === first + 1 && isRowNumbers(shape, first) && /^\D*(gene|sample)\D*$/i.test(name);
    const blank = !numeric[j] && (!name || /desc|title|annot|symbol|name/i.test(name));
    return textual[j] || afterNumbers || blank || GENE_PROPERTY.test(name);
  };
  let last = first;
  while (last + 2 < width && describes(last + 1)) last++;

  const corner = at(names, 0);
  const identifies =
    IDENTIFIER.test(corner) ||
    ROW_NUMBER.test(corner) ||
    (SAMPLE_HEADER.test(corner) && !/\d/.test(corner));
  return last === 0 && numeric[0] && textual.includes(true) && !identifies ? -1 : last;
}

/** Test results, with the short names beside them: B is limma's only if it follows a p-value. */
function resultColumns(names: string[], roles: Roles): Set<number> {
  const results = new Set(
    indicesOf(names).filter((j) => roles[j] === 'value' && TEST_RESULT.test(at(names, j))),
  );
  for (const j of results) {
    for (const next of [j - 1, j + 1])
      if (SHORT_TEST_RESULT.test(names[next] ?? '') || roles[next] === 'ignored') results.add(next);
  }
  return results;
}

function keepOneMeasure(names: string[], roles: Roles): void {
  const measures = names.map((name, j) =>
    roles[j] === 'value' ? MEASURES.findIndex((pattern) => pattern.test(name)) : -1,
  );
  const groups = positionsOf(measures.map((measure) => (measure < 0 ? null : String(measure))));
  if (groups.size < 2) return;
  const best = Math.min(...[...groups.keys()].map(Number));
  measures.forEach((measure, j) => measure > best && (roles[j] = 'ignored'));
}

export function inferRoles(file: string, header: string[], shape: Shape): Roles {
  const names = Array.from(
    { length: Math.max(shape.width, header.length) },
    (_, j) => header[j] ?? '',
  );
  const lastLabel = lastLabelOf(names, shape);
  const lastNumeric = numericColumns(shape).at(-1) ?? 0;
  const roles = names.map((name, j) => roleOf(name, j, shape, lastLabel, lastNumeric));

  // Fold changes with no test beside them are ratios, which signatures take.
  if (names.every((name, j) => roles[j] !== 'value' || FOLD_CHANGE.test(name))) return roles;

  const results = resultColumns(names, roles);
  const tests = names.filter((name, j) => results.has(j) && TEST_RESULT.test(name));
  names.forEach((name, j) => {
    if (roles[j] !== 'value') return;
    // Among the values, GC is a gene of a table that has samples in rows.
    if (GENE_PROPERTY.test(name) && name !== 'GC') roles[j] = 'label';
    if (results.has(j) || SUMMARY.test(name)) roles[j] = 'ignored';
  });
  if (tests.length > 0 && countOf(roles, (role) => role === 'value') < 2) {
    throw new InputError(
      `${file} is a table of test results (${examples(tests)}), not of samples. Give the expression values of each sample, with one column a sample. For a signature, keep only the genes and their fold changes.`,
    );
  }
  keepOneMeasure(names, roles);
  return roles;
}
