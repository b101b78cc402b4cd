// The steps from files to findings. The page and the command line both come through here.
import { InputError, TooFewToTest, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Samples } from '../study/columns.ts';
import { filterSamples } from '../study/filter.ts';
import { gatherExpression } from '../study/gather.ts';
import { chooseGenes, type Genes } from '../study/genes.ts';
import { identifyRows } from '../study/identifiers.ts';
import { joinSamples } from '../study/join.ts';
import { needsTurning } from '../study/orient.ts';
import { chooseScaling, type Scaling } from '../study/scale.ts';
import { matchSets, type Pathways } from '../study/sets.ts';
import type { Source } from '../study/source.ts';
import type { Work } from '../work.ts';
import {
  keepsConstant,
  noteActivity,
  scoredStudy,
  scoreOptionsOf,
  scoreStudy,
  type Activity,
} from './activity.ts';
import { checkPlan } from './confounding.ts';
import { planQuestion, recipeFor, type Plan } from './design.ts';
import { answerQuestion, type Answer } from './findings.ts';
import { Memory } from './memory.ts';
import { noteTest } from './wording.ts';

/** Everything up to the scores: what would be analysed, and what was done to get there. */
export interface Study {
  samples: Samples;
  plan: Plan | null;
  scaling: Scaling;
  genes: Genes;
  pathways: Pathways;
  notes: Note[];
}

export interface Result {
  study: Study;
  settings: Settings;
  activity: Activity;
  answer: Answer | null;
  notes: Note[];
}

/** Never the number of samples, which would filter out genes that only one group expresses. */
function smallestGroupOf(samples: Samples, plan: Plan | null): number {
  if (!plan?.groups.length) return Math.max(1, Math.min(3, samples.names.length >> 1));
  const { labels, subjects } = plan.design;
  return Math.min(
    ...plan.groups.map(
      (_, group) => labels.filter((label, j) => label === group && subjects[j] !== -1).length,
    ),
  );
}

/** Remembers each step's last result, so that a change recomputes only what follows from it. */
export class Analyser {
  /** Other analyses of the study keep their steps here too. */
  readonly memory = new Memory();

  /** The one table that the expression files make: turned, summed and merged as they need. */
  async gather(work: Work, sources: readonly Source[], { samplesIn, pseudobulk }: Settings) {
    const turn = await this.memory.recall('orient', sources, samplesIn, () =>
      Promise.resolve(sources.filter((source) => needsTurning(source, sources, samplesIn))),
    );
    // Only single cells are grouped by what a sheet says.
    const single = sources.some(({ cells }) => cells);
    const inputs = sources.filter(
      ({ role }) => role === 'expression' || (single && role === 'samples'),
    );
    return this.memory.recall('gather', [...inputs, ...turn], single && pseudobulk, () =>
      gatherExpression(work, inputs, turn, pseudobulk),
    );
  }

  /** Every sample, with all that the sheets say about it. */
  async join(work: Work, sources: readonly Source[], settings: Settings) {
    const table = await this.gather(work, sources, settings);
    const sheets = sources.filter(
      (source) => source.sheet && !source.expression && !table.used.includes(source),
    );
    const { clsLabels, sampleType, sampleColumn } = settings;
    const options = { clsLabels, sampleType, sampleColumn };
    return this.memory.recall('join', [table, ...sheets], options, () =>
      joinSamples(work, table, sheets, options),
    );
  }

  /** The gene that each row measures. */
  async identify(work: Work, sources: readonly Source[], settings: Settings) {
    const { labels } = (await this.gather(work, sources, settings)).expression;
    const collections = sources.flatMap(({ sets }) => (sets ? [sets] : []));
    if (collections.every(({ length }) => length === 0))
      throw new InputError('Choose gene sets, or add a GMT file.', { needs: 'sets' });
    const annotations = sources.flatMap(({ annotation }) => annotation ?? []);
    const { ids } = settings;
    return this.memory.recall('identify', [labels, ...annotations, ...collections], ids, () =>
      identifyRows(work, labels, annotations, collections.flat(), ids),
    );
  }

  async prepare(work: Work, sources: readonly Source[], settings: Settings): Promise<Study> {
    const table = await this.gather(work, sources, settings);
    const { rows } = table.expression;
    const { question, scale, ranks, minSize, maxSize } = settings;
    const { memory } = this;

    const all = await this.join(work, sources, settings);
    const filtered = filterSamples(all.samples, settings);
    const plan =
      question &&
      (await checkPlan(work, planQuestion(filtered.samples, { ...settings, question }), settings));
    const samples = plan?.samples ?? filtered.samples;
    if (samples.names.length < 2)
      throw new TooFewToTest(
        'Activity scores need at least two samples, but there is one. If it holds ratios, a Fisher signature can describe it.',
      );

    const identities = await this.identify(work, sources, settings);
    const sets = sources.flatMap((source) => source.sets ?? []);

    const smallestGroup = smallestGroupOf(samples, plan);
    const scaling = await memory.recall(
      'scale',
      [rows],
      [samples.positions, scale, smallestGroup],
      () => chooseScaling(work, rows, samples, { scale, smallestGroup }),
    );

    // The smallest group matters only to counts, so other data keep their scores across questions.
    const recipe = { ...scaling.recipe, ranks, ...recipeFor(plan) };
    const keepConstant = keepsConstant(settings);
    const genes = await memory.recall(
      'genes',
      [rows, identities, scaling.expressed],
      [recipe, keepConstant],
      () => chooseGenes(work, rows, identities, recipe, scaling.expressed, keepConstant),
    );
    const sizes = { minSize, maxSize };
    const pathways = await memory.recall('sets', [genes], sizes, () =>
      matchSets(work, sets, genes, sizes),
    );

    const others = sources.filter(({ expression }) => !expression);
    const steps = [table, ...others, all, filtered, scaling, identities, genes, pathways, plan];
    return {
      samples,
      plan,
      scaling,
      genes,
      pathways,
      notes: steps.flatMap((step) => step?.notes ?? []),
    };
  }

  async run(work: Work, sources: readonly Source[], settings: Settings): Promise<Result> {
    const prepared = await this.prepare(work, sources, settings);
    const activity = await this.score(work, prepared, settings);
    const study = scoredStudy(prepared, activity);
    const notes = [...study.notes, ...noteActivity(activity, study)];
    const { pathways, plan } = study;
    if (!plan) return { study, settings, activity, answer: null, notes };

    const answer = await answerQuestion(work, pathways, activity, plan, settings);
    return { study, settings, activity, answer, notes: [...notes, ...noteTest(answer)] };
  }

  score(work: Work, study: Study, settings: Settings): Promise<Activity> {
    return this.memory.recall('score', [study.pathways], scoreOptionsOf(settings), () =>
      scoreStudy(work, study, settings),
    );
  }
}
