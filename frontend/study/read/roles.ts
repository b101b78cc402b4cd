// What each column of an expression table is for, from its name and its first cells.
import type { RowFormat } from '../../../wasm/core.ts';
import { at, countOf, indicesOf, positionsOf } from '../../collections.ts';
import { examples, InputError } from '../../messages.ts';
import { SAMPLE_HEADER } from '../vocabulary.ts';
import { numericColumns, type Shape } from './shape.ts';

type Roles = RowFormat['roles'];

export const IDENTIFIER =
  /^$|^(x|#|no\.?|row|index)$|gene|symbol|probe|name|feature|entrez|ens|id(_ref)?$/i;
const ROW_NUMBER =
  /^(|x|#|n[or]\.?|row([ ._]?(no|number))?|index|\.\.\.1|unnamed: 0(\.\d)?|column ?1)$/i;
const GENE_PROPERTY =
  /^(.*entrez.*|(.*[ ._])?(gene|probe|transcript)?[ ._]?id|(.*[ ._]|gene|exon|effective)?length|(gene[ ._])?(start|end|stop|strand|width)([ ._]?pos\w*)?|chr|(gene[ ._])?chrom(osome)?([ ._]name)?|gene[ ._]chr|seqnames|gc([ ._]?content)?|gweight|gorder|#|no\.?|row|index)$/i;
const SUMMARY = /^(row[ ._]?)?(total|sum|mean|average|median|sd|stdev|variance)s?$/i;
const TEST_RESULT =
  /(^|[ ._(-])(log2?[ ._]?(fc|fold[ ._]?change)|fold[ ._]?change|lfcse|basemean|aveexpr|(adj[ ._]?)?[pq][ ._-]?val(ue)?|p[ ._]?adj|fdr)($|[ ._()-])|^(logcpm|stat)$/i;
const SHORT_TEST_RESULT = /^(t|b|f|lr|z|p|q|se|fc|n?es|size|rank.*)$/i;

/** In order of preference, where a table gives several for each sample. */
const MEASURES = [/(raw|read)?[ ._]?counts?/, /tpm/, /cpm/, /[fr]pkm/].map(
  ({ source }) => new RegExp(`^(${source})[ ._:-]|[ ._:-](${source})$`, 'i'),
);

function isRowNumbers({ body }: Shape, j: number): boolean {
  const first = Number(body[0]?.cells[j]);
  return body.length > 1 && body.every(({ cells }, i) => Number(cells[j]) === first + i);
}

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

/** The last of the columns that stand before the values. */
function lastLabelOf(names: string[], shape: Shape): number {
  const numeric = numericColumns(shape);
  const first = Math.max(
    0,
    indicesOf(shape.numeric).findIndex((j) => shape.numeric[j] || shape.textual[j]),
  );
  const leading = (j: number) =>
    numeric.filter(
      (k) => k < j && !GENE_PROPERTY.test(names[k] ?? '') && !ROW_NUMBER.test(names[k] ?? ''),
    ).length === 0;
  let last = first;
  for (let j = first + 1; j < Math.min(shape.width - 1, 64); j++) {
    const name = names[j] ?? '';
    const identifies =
      GENE_PROPERTY.test(name) ||
      (j === first + 1 &&
        isRowNumbers(shape, first) &&
        /gene|sample/i.test(name) &&
        !/\d/.test(name));
    const blank = !shape.numeric[j] && /desc|title|annot|symbol|name/i.test(name);
    if ((shape.textual[j] && leading(j)) || (j === last + 1 && (identifies || blank))) last = j;
  }
  // With the genes named in a later column, a first column of numbers may be a sample.
  const sampleFirst =
    last === 0 &&
    shape.numeric[0] &&
    shape.textual.includes(true) &&
    !IDENTIFIER.test(names[0] ?? '') &&
    !ROW_NUMBER.test(names[0] ?? '') &&
    !SAMPLE_HEADER.test((names[0] ?? '').replace(/.*\d.*/, ''));
  return sampleFirst ? -1 : last;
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

  // With genes across the header, GC, T or SD could be genes.
  const results = names.filter((name, j) => roles[j] === 'value' && TEST_RESULT.test(name));
  const narrow = names.length < 2000 && !SAMPLE_HEADER.test(at(names, 0));
  names.forEach((name, j) => {
    if (roles[j] !== 'value' || !narrow) return;
    if (GENE_PROPERTY.test(name)) roles[j] = 'label';
    const result = TEST_RESULT.test(name) || (results.length > 0 && SHORT_TEST_RESULT.test(name));
    if (result || SUMMARY.test(name)) roles[j] = 'ignored';
  });
  if (results.length > 0 && countOf(roles, (role) => role === 'value') < 2) {
    throw new InputError(
      `${file} is a table of test results (${examples(results)}), not of samples. Give the expression values of each sample, with one column a sample.`,
    );
  }
  keepOneMeasure(names, roles);
  return roles;
}
