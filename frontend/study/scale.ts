import type { Recipe, ScaleReport } from '../../wasm/core.ts';
import { pick } from '../collections.ts';
import { counted, examples, InputError, noteOn, type Choice, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Work } from '../work.ts';
import type { Samples } from './columns.ts';
import { leaveOut, normaliseCounts } from './counts.ts';
import { spreadRows, type Rows } from './rows.ts';

export interface Scaling {
  /** What the values look like, whatever the user chose to do with them. */
  found: string;
  /** Whether they look like ratios, logged or not. */
  ratiosLike: boolean;
  /** What is done to them. */
  done: string;
  recipe: Pick<Recipe, 'columns' | 'transform' | 'librarySizes'>;
  /** For counts, 1 for each row that is expressed enough to keep. */
  expressed: Int32Array | null;
  notes: Note[];
}

const SCALES: Record<ScaleReport['scale'], { found: string; action: Settings['scale'] }> = {
  logs: { found: 'log-scale values', action: 'as-is' },
  'log-ratios': { found: 'log ratios or z-scores', action: 'as-is' },
  ratios: { found: 'ratios', action: 'log2' },
  linear: { found: 'linear values', action: 'log2' },
  'per-million': { found: 'TPM or CPM', action: 'log2' },
  counts: { found: 'raw counts', action: 'counts' },
  unclear: { found: 'values of unclear scale', action: 'auto' },
};

const TRANSFORMS: Record<Recipe['transform'], string> = {
  none: 'used as they are',
  log2: 'transformed to log₂(x)',
  'log2-plus-one': 'transformed to log₂(x + 1)',
  'log-cpm': 'filtered, TMM-normalised and transformed to log-CPM',
};

/** What goes wrong when values that call for each action get another. */
const RISKS = {
  'as-is': 'Taking logs of logs flattens real differences.',
  log2: 'Such values are usually just logged; unlogged, a few high values can decide a score.',
  counts: 'Without normalising, differences in sequencing depth can pass for changes in pathways.',
};

const CHOICES: Choice[] = [
  { label: 'They are logs: use them as they are', patch: { scale: 'as-is' } },
  { label: 'They are linear: take logs', patch: { scale: 'log2' } },
  { label: 'They are counts: normalise them', patch: { scale: 'counts' } },
];

export function describeRange({ total }: ScaleReport): string {
  return `from ${Number(total.minimum.toPrecision(3))} to ${Number(total.maximum.toPrecision(3))}`;
}

function chooseTransform(report: ScaleReport, action: Settings['scale']): Recipe['transform'] {
  const { scale, total } = report;
  const range = describeRange(report);
  switch (action) {
    case 'auto':
      throw new InputError(
        `The values run ${range}, which does not show their scale. Check that both are real values, not slips or codes for missing. What are they?`,
        { choices: CHOICES },
      );
    case 'as-is':
      return 'none';
    case 'log2':
      return total.minimum >= 1 || scale === 'ratios' ? 'log2' : 'log2-plus-one';
    case 'counts':
      if (total.negatives === 0) return 'log-cpm';
      throw new InputError(
        `The values run ${range}, and counts cannot be negative. Write NA for a missing count. If they are not counts, what are they?`,
        { choices: CHOICES.slice(0, 2) },
      );
  }
}

function noteScale(
  { scale, total }: ScaleReport,
  transform: Recipe['transform'],
  chosen: Settings['scale'],
): Note[] {
  const { found, action } = SCALES[scale];
  const note = (text: string, important = false): Note => ({ topic: 'values', text, important });
  const said = `The data look like ${found}`;
  const done = TRANSFORMS[transform];
  const overruled = chosen !== 'auto' && action !== 'auto' && chosen !== action;
  const notes = [
    overruled
      ? note(`${said} but are ${done}, as you chose. ${RISKS[action]}`, true)
      : note(`${said} and are ${done}${chosen === 'auto' ? '' : ', as you chose'}.`),
  ];
  if (transform === 'log2-plus-one' && total.negatives > 0)
    notes.push(
      note(
        `${counted(total.negatives, 'negative value')} raised to 0 before taking logs.`,
        overruled,
      ),
    );
  if (
    chosen === 'auto' &&
    scale === 'counts' &&
    total.zeros === 0 &&
    (total.present[0] ?? 0) >= 1000
  )
    notes.push(
      note(
        'No value is 0. If these are array intensities and not counts, set the scale to linear (log2).',
      ),
    );
  return notes;
}

/** Recognises the scale from the chosen samples alone. */
export async function surveyScale(work: Work, rows: Rows, samples: Samples): Promise<ScaleReport> {
  const columns = Int32Array.from(samples.positions);
  const surveys = await spreadRows(work, 'Checking the scale', rows, (worker, slice) =>
    worker.call('surveyValues', slice, columns),
  );
  const report = await work.pool.call('recogniseScale', surveys);
  const blank = samples.names.filter((_, j) => report.total.present[j] === 0);
  if (blank.length > 0) {
    throw new InputError(`Every value of ${examples(blank)} is missing.`, {
      choices: [leaveOut(blank)],
    });
  }
  return report;
}

/** Decides how to bring the values to logs. */
export async function chooseScaling(
  work: Work,
  rows: Rows,
  samples: Samples,
  options: { scale: Settings['scale']; smallestGroup: number },
): Promise<Scaling> {
  const columns = Int32Array.from(samples.positions);
  const report = await surveyScale(work, rows, samples);
  const { present, sums } = report.total;
  const { found, action } = SCALES[report.scale];
  const odd = pick(samples.names, report.odd);
  if (odd.length > 0 && options.scale === 'auto') {
    const empty = action === 'counts' && report.odd.some((j) => sums[j] === 0);
    const keep = action === 'auto' ? CHOICES : [{ label: 'Keep all', patch: { scale: action } }];
    throw new InputError(
      `The values of ${examples(odd)} are far below those of the other samples, as in a failed library or a column that is no sample. That would dominate every score.`,
      { choices: [leaveOut(odd), ...(empty ? [] : keep)] },
    );
  }
  const transform = chooseTransform(report, options.scale === 'auto' ? action : options.scale);
  const counts =
    transform === 'log-cpm'
      ? await normaliseCounts(work, rows, samples, sums, options.smallestGroup)
      : null;
  const done = TRANSFORMS[transform];
  const sparse = samples.names.filter((_, j) => (present[j] ?? 0) < 0.5 * rows.length);
  return {
    found,
    ratiosLike: report.scale === 'log-ratios' || report.scale === 'ratios',
    done,
    recipe: { columns, transform, librarySizes: counts?.librarySizes ?? new Float64Array() },
    expressed: counts?.expressed ?? null,
    notes: [
      ...noteScale(report, transform, options.scale),
      ...noteOn(
        'values',
        odd,
        (n) => `${counted(n, 'sample')} with values far below the others.`,
        true,
      ),
      ...noteOn(
        'values',
        sparse,
        (n) => `${counted(n, 'sample')} with most values missing. Consider filtering.`,
        true,
      ),
    ],
  };
}
