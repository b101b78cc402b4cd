// The ranked genes that GSEA starts from: those of a study's question, or of a file.
import type { Core } from '../../../wasm/core.ts';
import { at, countOf } from '../../collections.ts';
import { counted, examples, InputError, noteOn, quoted, whole, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Genes } from '../../study/genes.ts';
import { identifyRows } from '../../study/identifiers.ts';
import type { RankFile } from '../../study/read/rnk.ts';
import { asTheyAre, joined, rowsOf, spreadRows } from '../../study/rows.ts';
import type { GeneSet, Source } from '../../study/source.ts';
import { breathe, mapGently, type Work } from '../../work.ts';
import type { Analyser, Study } from '../analyser.ts';
import type { Plan } from '../design.ts';
import { describeQuestion } from '../wording.ts';

type RankMetric = Parameters<Core['rankGenes']>[3];

export interface Ranking {
  title: string;
  genes: Genes;
  /** For each gene. Ties keep the genes' order. */
  metric: Float64Array;
  /** Null for a list that was ranked elsewhere. */
  basis: { plan: Plan; kind: RankMetric } | null;
  notes: Note[];
}

export function setsOf(sources: readonly Source[]): GeneSet[] {
  const sets = sources.flatMap(({ sets }) => sets ?? []);
  if (sets.length > 0) return sets;
  throw new InputError('Choose gene sets, or add a GMT file.', { needs: 'sets' });
}

/** Refuses what GSEA cannot answer, and sets aside what only the activity scores use. */
async function prepareStudy(
  work: Work,
  analyser: Analyser,
  sources: readonly Source[],
  settings: Settings,
): Promise<Study & { plan: Plan }> {
  const { question, adjust } = settings;
  if (question && question.kind !== 'compare' && question.kind !== 'correlate') {
    throw new InputError(
      'GSEA ranks genes by a difference between two groups or by a correlation, so it cannot answer this question. Compare two groups, or use the activity scores.',
    );
  }
  if (adjust.length > 0) {
    throw new InputError(
      `GSEA cannot adjust for ${examples(adjust)}: it permutes the labels freely, which covariates do not allow. Use the activity scores, which can, or add a list ranked by an adjusted model as an RNK file.`,
      { choices: [{ label: 'Remove the adjustment', patch: { adjust: [] } }] },
    );
  }
  // Some scoring methods keep constant genes, and a moderated t pools the variance.
  const plain = { ...settings, method: 'plage', moderated: false } as const;
  const { plan, ...study } = await analyser.prepare(work, sources, plain);
  if (plan) return { ...study, plan };
  throw new InputError('GSEA needs a question: two groups to compare, or a correlation.');
}

function metricFor({ gsea: { ranking, form } }: Settings): RankMetric {
  return ranking === 'signal-to-noise' && form === '2003' ? 'unfloored' : ranking;
}

/** Says what GSEA makes of each setting that was meant for the activity scores. */
function noteDesign({ question, design, samples, correlateBy }: Plan, settings: Settings): Note[] {
  const said = (when: boolean, text: string, important = true): Note[] =>
    when ? [{ topic: 'test', text, important }] : [];
  const { subjects, ranks, parametric, moderated, gsea } = settings;
  return [
    ...noteOn(
      'test',
      samples.names.filter((_, j) => design.subjects[j] === -1),
      (n) => `${counted(n, 'sample')} outside the question, and not used to rank genes.`,
    ),
    ...said(
      subjects.kind === 'subject',
      'Each subject is represented by the mean of its samples.',
      false,
    ),
    ...said(parametric || moderated, 'GSEA always permutes: the parametric test is not applied.'),
    ...said(correlateBy !== null, 'GSEA correlates over all the samples, not within groups.'),
    ...said(ranks, 'GSEA uses the values themselves: ranking across samples is not applied.'),
    ...said(
      question.kind === 'compare' && design.statistic === 'pooled' && gsea.ranking !== 't',
      'Pooled variance has no effect on signal-to-noise. Rank by t to use it.',
    ),
  ];
}

export async function rankStudy(
  work: Work,
  analyser: Analyser,
  sources: readonly Source[],
  settings: Settings,
): Promise<Ranking> {
  const study = await prepareStudy(work, analyser, sources, settings);
  const { plan, genes } = study;
  const kind = metricFor(settings);
  const parts = await spreadRows(work, 'Ranking genes', genes.rows, (worker, slice) =>
    worker.call('rankGenes', slice, genes.recipe, plan.design, kind),
  );
  const metric = joined(parts.map((part) => part.metric));
  const floored = countOf([...joined(parts.map((part) => part.floored))], Boolean);
  const floor: Note = {
    topic: 'test',
    text: `For ${Math.floor((100 * floored) / metric.length)}% of the genes, signal-to-noise’s floor (a fifth of the mean) replaces the real spread in both groups, as is usual on a log scale. They are ranked by their change relative to their level; rank by t to take their spread into account.`,
    important: floored * 2 > metric.length,
  };
  // What the study says about its sets and scores is about the activity scores.
  const inherited = study.notes.filter(
    (note) =>
      !study.pathways.notes.includes(note) &&
      !(plan.notes.includes(note) && note.text.includes('score')),
  );
  return {
    title: describeQuestion(plan),
    genes,
    metric,
    basis: { plan, kind },
    notes: [
      ...inherited,
      ...noteDesign(plan, settings),
      ...(floored * 10 >= metric.length ? [floor] : []),
      ...noteOn(
        'genes',
        genes.names.filter((_, gene) => metric[gene] === 0),
        (n) => `${counted(n, 'gene')} ranked at 0, for having no difference or no spread.`,
      ),
    ],
  };
}

function noteValues(file: string, metric: Float64Array): Note[] {
  const sorted = metric.toSorted();
  const tied = sorted.filter((x, i) => x === sorted[i - 1] || x === sorted[i + 1]).length;
  // Rounding makes many short runs of ties, which move no gene far.
  const longRun = Math.ceil(sorted.length / 20);
  const note = (text: string, important: boolean): Note => ({ topic: 'values', text, important });
  const oneSign = at(sorted, 0) >= 0 || at(sorted, sorted.length - 1) <= 0;
  if (sorted[0] === sorted.at(-1))
    throw new InputError(`${file} gives every gene the same value, so it ranks nothing.`);
  return [
    tied > 0 &&
      note(
        `${whole(tied)} of ${counted(metric.length, 'gene')} share their value with another, and keep the file’s order.`,
        sorted.some((x, i) => x === sorted[i + longRun]),
      ),
    oneSign &&
      note(
        'All the values have one sign, so the ends of the list are not “up” and “down”. The largest value ranks first, which is the wrong way round for p-values or ranks; a signed statistic works best.',
        true,
      ),
  ].filter((each) => each !== false);
}

/** Names the list's genes as an expression table's are, and keeps each one's most extreme row. */
export async function rankList(
  work: Work,
  list: RankFile,
  sources: readonly Source[],
  { ids }: Settings,
): Promise<Ranking> {
  const { file, labels, values } = list;
  const annotations = sources.flatMap(({ annotation }) => annotation ?? []);
  const sets = setsOf(sources);
  const identities = await identifyRows(work, labels, annotations, sets, ids).catch(
    (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `The genes of ${quoted(file.name)} do not match those in the sets. They are named ${examples(at(labels, 0).cells, 3)}, but the sets hold ${examples(at(sets, 0).genes, 3)}. Add a probe annotation, or sets for this organism.`,
        { needs: 'annotation' },
      );
    },
  );

  const best = new Map<string, number>();
  const repeated = new Set<string>();
  await mapGently(work, identities.genes, (gene, row) => {
    if (gene === null) return;
    const rival = best.get(gene);
    if (rival !== undefined) repeated.add(gene);
    if (rival === undefined || Math.abs(at(values, row)) > Math.abs(at(values, rival)))
      best.set(gene, row);
  });
  const chosen = [...best].sort(([, a], [, b]) => a - b);
  const names = chosen.map(([gene]) => gene);
  await breathe(work);
  const index = new Map(names.map((name, gene) => [name, gene]));
  const metric = Float64Array.from(chosen, ([, row]) => at(values, row));
  return {
    title: list.name,
    genes: {
      names,
      rows: rowsOf({ rows: metric.length, columns: 1, values: metric }),
      recipe: asTheyAre(1),
      positions: chosen.map(([, row]) => row),
      complete: true,
      find: (member) => index.get(identities.keyOf(member)),
      notes: [],
    },
    metric,
    basis: null,
    notes: [
      ...list.notes,
      ...identities.notes,
      ...noteOn(
        'genes',
        [...repeated],
        (n) => `${counted(n, 'gene')} with several rows: the value furthest from 0 is kept.`,
      ),
      ...noteValues(file.name, metric),
    ],
  };
}
