// From one study's files to a column of log2 ratios for each treated sample.
import type { Contrasts, Recipe } from '../../../wasm/core.ts';
import { at, pick } from '../../collections.ts';
import { InputError, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Contrast } from '../../settings/signature.ts';
import type { Samples } from '../../study/columns.ts';
import { filterSamples } from '../../study/filter.ts';
import { chooseGenes, type Genes } from '../../study/genes.ts';
import type { Identities } from '../../study/identifiers.ts';
import { asTheyAre, packSlice, rowsOf, slicesOf, type Rows } from '../../study/rows.ts';
import { chooseScaling } from '../../study/scale.ts';
import { flatten } from '../../study/sets.ts';
import type { Source } from '../../study/source.ts';
import { spread, type Work } from '../../work.ts';
import type { Analyser } from '../analyser.ts';
import { baselinesOf, findContrasts, smallestGroupAmong } from './contrasts.ts';
import { readGivenRatios, type Scale } from './given.ts';
import { notePooling } from './suggest.ts';

/** A study with its own files and settings. Its analyser remembers the steps already taken. */
export interface StudyInput {
  name: string;
  sources: readonly Source[];
  settings: Settings;
  analyser: Analyser;
}

/** A study that is ready to give its ratios. */
export interface Ratios {
  study: StudyInput;
  samples: Samples;
  contrasts: Contrast[];
  identities: Identities;
  genes: Genes;
  /** The scale of ratios that are given. */
  given: Scale | null;
  /** What was done to the values, in words. */
  done: string;
  notes: Note[];
}

const UNRANKED = { ranks: false, blocks: new Int32Array() };

function planDivision({ study, samples, contrasts }: Ratios): Contrasts {
  const places = new Map(samples.names.map((name, j) => [name, j]));
  const placesOf = (names: string[]) => Int32Array.from(names, (name) => places.get(name) ?? -1);
  const { groups, baseline } = baselinesOf(contrasts);
  return {
    treated: placesOf(contrasts.map(({ sample }) => sample)),
    baseline,
    controls: flatten(groups.map((names) => ({ members: placesOf(names) }))),
    average: study.settings.signature.average,
  };
}

/** Log2 ratios, contrasts by `genes`. Lying this way, a sample goes to a worker in one copy. */
export function takeRatios(work: Work, ratios: Ratios, genes: Genes): Promise<Rows> {
  const { study, samples, contrasts, given } = ratios;
  const { rows, recipe } = genes;
  const plan = given ?? planDivision(ratios);
  const columns = Int32Array.from(samples.positions);
  return study.analyser.memory.recall('ratios', [genes], plan, async () => {
    const result = contrasts.map(() => new Float64Array(rows.length));
    await spread(work, 'Taking ratios', {
      items: slicesOf(rows),
      async run(worker, range) {
        const slice = packSlice(rows, range);
        const part = await (typeof plan === 'string'
          ? worker.call('log2RatiosBySample', slice, columns, plan)
          : worker.call('ratiosToControls', slice, recipe, plan));
        rowsOf(part).forEach((own, j) => at(result, j).set(own, range.begin));
      },
    });
    return result;
  });
}

export async function prepareRatios(work: Work, study: StudyInput): Promise<Ratios> {
  const { sources, settings, analyser } = study;
  const { memory } = analyser;
  const { scale, signature } = settings;
  const { ratios: plan, ratioScale } = signature;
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
        const { rows: logged, ...given } = await readGivenRatios(
          work,
          rows,
          identities.labels,
          samples,
          options,
        );
        const genes = await choose(logged, asTheyAre(samples.names.length), null);
        // The file's own rows are kept, so that no copy of them lasts.
        return { ...given, genes: { ...genes, rows: pick(rows, genes.positions) } };
      }
      const scaling = await chooseScaling(work, rows, samples, { scale, smallestGroup });
      const genes = await choose(rows, { ...scaling.recipe, ...UNRANKED }, scaling.expressed);
      return { genes, scale: null, done: scaling.done, notes: scaling.notes };
    },
  );

  const others = sources.filter(({ expression }) => !expression);
  const steps = [table, ...others, all, filtered, contrasts, logs, identities, logs.genes];
  return {
    study,
    samples,
    contrasts: contrasts.list,
    identities,
    genes: logs.genes,
    given: logs.scale,
    done: logs.done,
    notes: [...steps.flatMap((step) => step.notes), ...notePooling(samples, plan, contrasts.list)],
  };
}
