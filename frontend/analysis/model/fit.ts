import type { Levels, Recipe } from '../../../wasm/core.ts';
import { at, positionsOf } from '../../collections.ts';
import { counted, InputError, type Note } from '../../messages.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings.ts';
import { joined, rowsOf, spreadRows, type Rows } from '../../study/rows.ts';
import type { Pathways } from '../../study/sets.ts';
import type { Source } from '../../study/source.ts';
import { breathe, mapGently, type Work } from '../../work.ts';
import { Analyser, type Study } from '../analyser.ts';
import { spreadSets } from '../spread-sets.ts';
import { FEWEST_SAMPLES, type Model, type ModelGene, type ModelSet } from './model.ts';
import { readingOf, spreadSamples } from './samples.ts';
import { noteModel } from './wording.ts';

export interface Fitted {
  model: Model;
  /** The cohort's samples and their scores, by set. They are no part of the model. */
  samples: string[];
  scores: Rows;
  notes: Note[];
}

/** Whatever needs other samples, or facts about a sample, cannot be done to one new sample. */
function plain(settings: Settings): Settings {
  const { question, subjects, adjust, ranks, method } = DEFAULT_SETTINGS;
  return { ...settings, question, subjects, adjust, ranks, method };
}

/** Counts are normalised again, against a pooled profile in place of one patient's counts. */
async function freezeRecipe(work: Work, { genes, samples }: Study) {
  const { rows, recipe } = genes;
  if (recipe.transform !== 'log-cpm') return { recipe, profile: new Float64Array() };
  const step = 'Pooling counts';
  const profile = joined(
    await spreadRows(work, step, rows, (worker, slice) => worker.call('poolCounts', slice, recipe)),
  );
  const sizes = await spreadSamples(
    work,
    step,
    readingOf(rows, samples.positions),
    (worker, ...some) => worker.call('sizesAgainstProfile', ...some, profile),
  );
  return { recipe: { ...recipe, librarySizes: joined(sizes) }, profile };
}

async function measureLevels(
  work: Work,
  { genes, scaling }: Study,
  { recipe, profile }: { recipe: Recipe; profile: Float64Array },
): Promise<Levels> {
  const parts = await spreadRows(work, 'Measuring genes', genes.rows, (worker, slice) =>
    worker.call('measureLevels', slice, recipe),
  );
  return {
    ...at(parts, 0),
    // Plain logs are taken of ratios, or else of values that are all at least 1.
    floor: recipe.transform === 'log2' && scaling.found !== 'ratios' ? 1 : 0,
    profile,
    means: joined(parts.map(({ means }) => means)),
    deviations: joined(parts.map(({ deviations }) => deviations)),
    gaps: joined(parts.map(({ gaps }) => gaps)),
  };
}

/** A new sample must be read from the same probes, which its own values could not choose. */
function listGenes(work: Work, { genes }: Study, rows: Rows, labels: string[]) {
  const positions = new Map(rows.map((row, i) => [row, i]));
  const namesakes = positionsOf(labels);
  return mapGently(work, genes.names, (name, gene): ModelGene => {
    const position = positions.get(at(genes.rows, gene)) ?? -1;
    const row = at(labels, position);
    const copies = namesakes.get(row) ?? [];
    if (copies.length === 1) return { name, row };
    return { name, row, copy: [copies.indexOf(position) + 1, copies.length] };
  });
}

async function fitSets(work: Work, { sets, genes }: Pathways, allGenes: readonly string[]) {
  const parts = await spreadSets(work, 'Fitting pathways', { sets, genes }, (worker, some) =>
    worker.call('fitPatterns', some),
  );
  const weights = joined(parts.map(({ patterns }) => patterns.weights));
  const scales = joined(parts.map(({ patterns }) => patterns.scales));
  const knots = parts.flatMap(({ patterns }) => rowsOf(patterns.knots));
  const explained = joined(parts.map(({ varianceExplained }) => varianceExplained));
  const unstable = joined(parts.map((part) => part.unstable));
  const positions = new Map(allGenes.map((name, gene) => [name, gene]));
  const renumbered = genes.names.map((name) => positions.get(name) ?? -1);
  let end = 0;
  return {
    scores: parts.flatMap(({ scores }) => rowsOf(scores)),
    sets: await mapGently(
      work,
      sets,
      ({ name, title, description, listed, members }, set): ModelSet => ({
        name,
        title,
        description,
        listed,
        members: members.map((gene) => at(renumbered, gene)),
        weights: weights.subarray(end, (end += members.length)),
        scale: at(scales, set),
        knots: at(knots, set),
        explained: at(explained, set),
        unstable: unstable[set] === 1,
      }),
    ),
  };
}

/** Fits PLAGE on every sample that the filters keep, whatever the question. */
export async function fitModel(
  work: Work,
  sources: readonly Source[],
  given: Settings,
  analyser = new Analyser(),
): Promise<Fitted> {
  const settings = plain(given);
  const study = await analyser.prepare(work, sources, settings);
  const { names, positions } = study.samples;
  if (names.length < FEWEST_SAMPLES) {
    throw new InputError(
      `A reference model needs at least ${FEWEST_SAMPLES} samples, and is better with 30 or more. With ${counted(names.length, 'sample')} it would say little, and give away much about each. Add samples, or remove a filter.`,
    );
  }
  const { expression } = await analyser.gather(work, sources, settings);
  const { labels } = await analyser.identify(work, sources, settings);
  await breathe(work);
  const genes = await listGenes(work, study, expression.rows, labels);

  const frozen = await freezeRecipe(work, study);
  const levels = await measureLevels(work, study, frozen);
  const traits = await spreadSamples(
    work,
    'Measuring samples',
    readingOf(study.genes.rows, positions),
    (worker, ...some) => worker.call('measureTraits', ...some, levels),
  );
  const { pathways } = study;
  const { sets, scores } = await fitSets(
    work,
    { ...pathways, genes: { ...pathways.genes, recipe: frozen.recipe } },
    study.genes.names,
  );
  const model: Model = {
    samples: names.length,
    found: study.scaling.found,
    genes,
    levels,
    limits: await work.pool.call('setLimits', traits.flat(), levels),
    deviates: await work.pool.call('knotDeviates', names.length),
    sets,
  };
  return { model, samples: names, scores, notes: [...study.notes, ...noteModel(model, given)] };
}
