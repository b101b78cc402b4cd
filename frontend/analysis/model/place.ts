// Scores new samples against a model. Each is taken alone, so one is as good as many.
import type { Placing } from '../../../wasm/core.ts';
import { at, indicesOf, pick } from '../../collections.ts';
import { InputError, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import { subset, type Samples } from '../../study/columns.ts';
import { leaveOut } from '../../study/counts.ts';
import { filterSamples } from '../../study/filter.ts';
import { pack, type Rows } from '../../study/rows.ts';
import { chooseScaling } from '../../study/scale.ts';
import type { Source } from '../../study/source.ts';
import { breathe, type Work } from '../../work.ts';
import { Analyser } from '../analyser.ts';
import { locateGenes } from './locate.ts';
import { referenceOf, type Model } from './model.ts';
import { explainRefusal, isRefused } from './refusal.ts';
import { spreadSamples, type Reading } from './samples.ts';
import { notePlacings } from './wording.ts';

export interface Placed {
  model: Model;
  samples: string[];
  /** One for each sample. */
  placings: Placing[];
  reading: Reading;
  notes: Note[];
}

function readingFrom(rows: Rows, located: number[][], positions: number[]): Reading {
  const used = located.flat();
  let end = 0;
  const starts = Int32Array.from([0, ...located.map(({ length }) => (end += length))]);
  const members = Int32Array.from(indicesOf(used));
  return { rows: pick(rows, used), positions, sources: { starts, members } };
}

/** Throws if a sample was not measured as the cohort was. */
async function refuseMisfits(work: Work, placed: Placed, rows: Rows, samples: Samples) {
  const refused = indicesOf(samples.names).filter((j) => isRefused(at(placed.placings, j)));
  const [first] = refused;
  if (first === undefined) return;
  const placing = at(placed.placings, first);
  const names = pick(samples.names, refused);
  const options = { scale: 'as-is', smallestGroup: 1 } as const;
  const found =
    placing.verdict === 'sparse'
      ? ''
      : (await chooseScaling(work, rows, subset(samples, [first]), options)).found;
  throw new InputError(explainRefusal(placed.model, names, placing, found), {
    choices: names.length < samples.names.length ? [leaveOut(names)] : [],
  });
}

/** The model decides the scale and the sets; `settings` only say how to read the files. */
export async function placeSamples(
  work: Work,
  model: Model,
  sources: readonly Source[],
  settings: Settings,
  analyser = new Analyser(),
): Promise<Placed> {
  const table = await analyser.gather(work, sources, settings);
  const all = await analyser.join(work, sources, settings);
  const filtered = filterSamples(all.samples, settings);
  const { rows, labels } = table.expression;
  const annotations = sources.flatMap(({ annotation }) => annotation ?? []);
  const located = await locateGenes(work, model.genes, labels, annotations, settings.ids);

  await breathe(work);
  const reading = readingFrom(rows, located.rows, filtered.samples.positions);
  const reference = referenceOf(model);
  const parts = await spreadSamples(
    work,
    'Scoring against the model',
    reading,
    (worker, ...some) => worker.call('placeSamples', ...some),
    { open: (worker) => worker.call('holdReference', reference) },
  );
  const placed = {
    model,
    samples: filtered.samples.names,
    placings: parts.flat(),
    reading,
    notes: [table, all, filtered, located].flatMap(({ notes }) => notes),
  };
  await refuseMisfits(work, placed, rows, filtered.samples);
  return { ...placed, notes: [...placed.notes, ...notePlacings(placed)] };
}

/** A sample's value for each gene of the model, in the cohort's standard deviations. */
export function levelSample(
  work: Work,
  { model, reading }: Placed,
  sample: number,
): Promise<Float64Array> {
  const begin = at(reading.positions, sample);
  const column = pack(reading.rows, { begin, end: begin + 1 });
  return work.pool.call('levelSample', column, reading.sources, model.levels);
}
