// A table whose values are ratios already.
import type { ScaleReport } from '../../../wasm/core.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { counted, InputError, noteOn, type Choice, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { SignatureSettings } from '../../settings/signature.ts';
import type { Samples } from '../../study/columns.ts';
import { joined, rowsOf, spreadRows, type Rows } from '../../study/rows.ts';
import { describeRange, surveyScale } from '../../study/scale.ts';
import type { Work } from '../../work.ts';

export type Scale = Exclude<SignatureSettings['ratioScale'], 'auto'>;

export const RATIO_SCALE_NAMES: Record<Scale, string> = {
  log2: 'log₂ ratios',
  log10: 'log₁₀ ratios',
  plain: 'plain ratios (a half is 0.5)',
  signed: 'signed fold changes (a half is −2)',
};

/** More impossible values than this share show that the scale is wrong. */
const MOST_IMPOSSIBLE = 0.2;

function choicesOf(scales: Scale[]): Choice[] {
  return scales.map((ratioScale) => ({
    label: `They are ${RATIO_SCALE_NAMES[ratioScale]}`,
    patch: { signature: { ratioScale } as SignatureSettings },
  }));
}

function recognise(report: ScaleReport): Scale {
  const { negatives, belowOne, present } = report.total;
  const sum = (values: Float64Array) => values.reduce((a, b) => a + b, 0);
  const run = `The values run ${describeRange(report)}`;
  if (negatives > 0 && sum(belowOne) - negatives < 0.05 * sum(present)) {
    throw new InputError(
      `${run}, with hardly any between 0 and 1. Either they are signed fold changes, or the table lists only the genes that changed, while a signature needs all that were measured. What are they?`,
      { choices: choicesOf(['signed', 'log2']) },
    );
  }
  if (report.scale === 'log-ratios') return 'log2';
  if (report.scale === 'ratios') return 'plain';
  throw new InputError(
    `${run} and are not centred on 0 or 1, as ratios are. If they are expression levels, choose controls to divide them by. Otherwise, what are they?`,
    { choices: choicesOf(negatives > 0 ? ['log2', 'log10'] : ['plain', 'log2', 'log10']) },
  );
}

/** The samples' columns as log2 ratios. The study's scale answers where the ratios' own is unsaid. */
export async function readGivenRatios(
  work: Work,
  rows: Rows,
  labels: readonly string[],
  samples: Samples,
  { scale: usual, ratioScale }: { scale: Settings['scale']; ratioScale: Scale | 'auto' },
): Promise<{ rows: Rows; scale: Scale; done: string; notes: Note[] }> {
  const report = await surveyScale(work, rows, samples);
  const implied = usual === 'as-is' ? 'log2' : usual === 'log2' ? 'plain' : null;
  const chosen = ratioScale === 'auto' ? implied : ratioScale;
  const scale = chosen ?? recognise(report);
  const name = RATIO_SCALE_NAMES[scale];

  const columns = Int32Array.from(samples.positions);
  const parts = await spreadRows(work, 'Reading ratios', rows, (worker, slice) =>
    worker.call('toLog2Ratios', slice, columns, scale),
  );
  const impossible = joined(parts.map((part) => part.impossible));
  const count = impossible.reduce((a, b) => a + b, 0);
  if (count > MOST_IMPOSSIBLE * report.total.present.reduce((a, b) => a + b, 0)) {
    throw new InputError(
      `The values run ${describeRange(report)}, and ${counted(count, 'value')} cannot be ${name}. What are they?`,
      { choices: choicesOf(['log2', 'log10', scale === 'plain' ? 'signed' : 'plain']) },
    );
  }

  const expected = scale === 'plain' ? 'ratios' : 'log-ratios';
  const doubtful = scale !== 'signed' && report.scale !== expected;
  const base = !chosen && scale === 'log2' ? ' The base matters only to fixed cut-offs.' : '';
  const text = doubtful
    ? `The values are read as ${name}, as you chose, though they do not look like them.`
    : `The values are read as ${name}${chosen ? ', as you chose' : ''}.${base}`;
  return {
    rows: parts.flatMap((part) => rowsOf(part.values)),
    scale,
    done: `read as ${name}`,
    notes: [
      { topic: 'values', text, important: doubtful },
      ...noteOn(
        'values',
        pick(
          labels,
          indicesOf(rows).filter((i) => at(impossible, i) > 0),
        ),
        (n) => `${counted(count, 'value')} in ${counted(n, 'row')} left out: not ${name}.`,
        true,
      ),
    ],
  };
}
