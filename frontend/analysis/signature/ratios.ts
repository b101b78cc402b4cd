// From one study's files to a column of log2 ratios for each treated sample.
import type { Recipe } from '../../../wasm/core.ts';
import { at, indicesOf } from '../../collections.ts';
import { InputError, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Contrast, SignatureSettings } from '../../settings/signature.ts';
import type { Samples } from '../../study/columns.ts';
import { filterSamples } from '../../study/filter.ts';
import { chooseGenes, type Genes } from '../../study/genes.ts';
import type { Identities } from '../../study/identifiers.ts';
import { rowsOf, spreadRows, type Rows } from '../../study/rows.ts';
import { chooseScaling } from '../../study/scale.ts';
import { flatten } from '../../study/sets.ts';
import type { Source } from '../../study/source.ts';
import type { Work } from '../../work.ts';
import type { Analyser } from '../analyser.ts';
import { baselinesOf, findContrasts, smallestGroupAmong } from './contrasts.ts';
import { readGivenRatios } from './given.ts';
import { notePooling } from './suggest.ts';

/** A study with its own files and settings. Its analyser remembers the steps already taken. */
export interface StudyInput {
  name: string;
  sources: readonly Source[];
  settings: Settings;
  analyser: Analyser;
}

export interface Ratios {
  study: StudyInput;
  samples: Samples;
  contrasts: Contrast[];
  identities: Identities;
  /** Their rows hold a log2 ratio for each contrast. */
  genes: Genes;
  /** What was done to the values, in words. */
  done: string;
  notes: Note[];
}

const UNRANKED = { ranks: false, blocks: new Int32Array() };

function unchanged(columns: readonly unknown[]): Recipe {
  return {
    columns: Int32Array.from(indicesOf(columns)),
    transform: 'none',
    librarySizes: new Float64Array(),
    ...UNRANKED,
  };
}

async function divide(
  work: Work,
  genes: Genes,
  samples: Samples,
  contrasts: readonly Contrast[],
  average: SignatureSettings['average'],
): Promise<Genes> {
  const places = new Map(samples.names.map((name, j) => [name, j]));
  const placesOf = (names: string[]) => Int32Array.from(names, (name) => places.get(name) ?? -1);
  const { groups, baseline } = baselinesOf(contrasts);
  const plan = {
    treated: placesOf(contrasts.map(({ sample }) => sample)),
    baseline,
    controls: flatten(groups.map((names) => ({ members: placesOf(names) }))),
    average,
  };
  const parts = await spreadRows(work, 'Taking ratios', genes.rows, (worker, slice) =>
    worker.call('ratiosToControls', slice, genes.recipe, plan),
  );
  return { ...genes, rows: parts.flatMap(rowsOf), recipe: unchanged(contrasts) };
}

export async function takeRatios(work: Work, study: StudyInput): Promise<Ratios> {
  const { sources, settings, analyser } = study;
  const { memory } = analyser;
  const { scale, signature } = settings;
  const { ratios: plan, ratioScale, average } = signature;
  if (!plan) throw new InputError('Say which samples are the controls, or that these are ratios.');

  const table = await analyser.gather(work, sources, settings);
  const all = await analyser.join(work, sources, settings);
  const filtered = filterSamples(all.samples, settings);
  const { samples } = filtered;
  const contrasts = findContrasts(samples, plan, settings.labelCase);
  const identities = await analyser.identify(work, sources, settings);

  // An unchanged gene belongs to the universe, and one gap must not cost the other samples a gene.
  const choose = (rows: Rows, recipe: Recipe, expressed: Int32Array | null) =>
    chooseGenes(work, rows, identities, recipe, expressed, true, 'leave');
  const { rows } = table.expression;
  const smallestGroup = plan.kind === 'given' ? 0 : smallestGroupAmong(contrasts.list, plan.paired);
  const logs = await memory.recall(
    'signature genes',
    [rows, identities],
    [samples.positions, scale, plan.kind === 'given' ? ratioScale : smallestGroup],
    async () => {
      if (plan.kind === 'given') {
        const options = { scale, ratioScale };
        const given = await readGivenRatios(work, rows, identities.labels, samples, options);
        const genes = await choose(given.rows, unchanged(samples.names), null);
        return { genes, done: given.done, notes: given.notes };
      }
      const scaling = await chooseScaling(work, rows, samples, { scale, smallestGroup });
      const genes = await choose(rows, { ...scaling.recipe, ...UNRANKED }, scaling.expressed);
      return { genes, done: scaling.done, notes: scaling.notes };
    },
  );
  const { groups, baseline } = baselinesOf(contrasts.list);
  const shape = contrasts.list.map(({ sample }, j) => [sample, at(baseline, j)]);
  const genes =
    plan.kind === 'given'
      ? logs.genes
      : await memory.recall('ratios', [logs], [shape, groups, average], () =>
          divide(work, logs.genes, samples, contrasts.list, average),
        );

  const others = sources.filter(({ expression }) => !expression);
  const steps = [table, ...others, all, filtered, contrasts, logs, identities, genes];
  return {
    study,
    samples,
    contrasts: contrasts.list,
    identities,
    genes,
    done: logs.done,
    notes: [...steps.flatMap((step) => step.notes), ...notePooling(samples, plan, contrasts.list)],
  };
}
