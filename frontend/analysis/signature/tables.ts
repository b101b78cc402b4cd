// Signatures as files.
import { at } from '../../collections.ts';
import { notesOutput, records, table, text, type Outputs } from '../outputs.ts';
import type { Signatures } from './make.ts';
import { describeSignatures, whyEmpty } from './wording.ts';

function matrixOf({ sets, signatures, origins }: Signatures, kind: 'pef' | 'sbef' | 'fingerprint') {
  return table(function* () {
    yield ['set', ...origins.map(({ label }) => label)];
    for (const [set, { name }] of sets.entries())
      yield [name, new Float64Array(signatures.map((signature) => at(signature[kind], set)))];
  });
}

const CALL_COLUMNS = [
  'signature',
  'set',
  'sbef',
  'pef',
  'log10_p',
  'size',
  'genes_up',
  'genes_down',
];

function* callRows({ origins }: Signatures) {
  yield CALL_COLUMNS;
  for (const { label, study, test } of origins) {
    const behind = [test.calledLog10P, test.calledSize, test.calledUp, test.calledDown];
    for (const [i, set] of test.called.entries()) {
      const call = [at(test.sbef, set), at(test.pef, set)];
      yield [label, at(study.sets, set).name, ...call, ...behind.map((values) => at(values, i))];
    }
  }
}

function* signatureRecords({ origins, signatures }: Signatures) {
  for (const [j, origin] of origins.entries()) {
    const { study, sample, condition } = at(signatures, j);
    const { label, contrast, test } = origin;
    yield {
      signature: label,
      study,
      sample,
      condition: condition || null,
      controls: contrast.controls.join('; ') || null,
      genes: test.measured,
      genes_up: test.up,
      genes_down: test.down,
      lower: test.lower,
      upper: test.upper,
      tested: test.tested,
      calls: test.called.length,
      why_empty: whyEmpty(origin),
    };
  }
}

/** `clustering` ends the methods paragraph. */
export function signatureTables(signatures: Signatures, clustering = ''): Outputs {
  return {
    'pef.tsv': matrixOf(signatures, 'pef'),
    'sbef.tsv': matrixOf(signatures, 'sbef'),
    'fingerprints.tsv': matrixOf(signatures, 'fingerprint'),
    'calls.tsv': table(() => callRows(signatures)),
    'signatures.tsv': records(() => signatureRecords(signatures)),
    'methods.txt': text((rename) => [
      `${rename(`${describeSignatures(signatures)} ${clustering}`.trim())}\n`,
    ]),
    'notes.txt': notesOutput(signatures.notes),
  };
}
