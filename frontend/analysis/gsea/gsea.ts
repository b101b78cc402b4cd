// Gene set enrichment analysis of a study's question, or of a ranked list.
import type { GeneSets, Resampling, WalkOptions, Walks } from '../../../wasm/core.ts';
import { at, pick } from '../../collections.ts';
import { InputError, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import type { Genes } from '../../study/genes.ts';
import type { RankFile } from '../../study/read/rnk.ts';
import { packSlice, rowsOf, slicesOf, spreadRows, type Rows } from '../../study/rows.ts';
import { flatten, matchSets, type MatchedSet } from '../../study/sets.ts';
import type { GeneSet, Source } from '../../study/source.ts';
import { mapGently, type Work } from '../../work.ts';
import type { Analyser } from '../analyser.ts';
import { rankList, rankStudy, setsOf, type Ranking } from './ranking.ts';
import { judgeScores, type NullSource } from './significance.ts';
import { describeChange, noteGsea } from './wording.ts';

/** One set's result. Its `members` are positions in `Gsea.genes`. */
export interface Enrichment extends MatchedSet {
  /** Its position among the tested sets. */
  set: number;
  es: number;
  /** NaN in the 2003 form, and where no null score has the sign of `es`. */
  nes: number;
  p: number;
  q: number;
  /** GSEA's own, which holds within one direction. */
  pFwer: number;
  pFwerBoth: number;
  /** `mixed` where genes are ranked by the size of their change. */
  direction: 'up' | 'down' | 'mixed';
  change: string;
  /** The members' places in the ranked list, ascending from 0. */
  positions: Int32Array;
  /** The running sum just before each of them, and with it. */
  before: Float64Array;
  after: Float64Array;
  /** The places of the leading edge, from the end of the list inwards. */
  leading: Int32Array;
}

export interface Gsea extends Pick<Ranking, 'title' | 'basis'> {
  settings: Settings['gsea'];
  genes: string[];
  expression: Pick<Genes, 'rows' | 'recipe'>;
  /** Each gene's metric, with its sign. */
  metric: Float64Array;
  list: Walks['list'];
  permuted: 'labels' | 'genes';
  resampling: Resampling;
  /** Strongest first. */
  findings: Enrichment[];
  notes: Note[];
}

function walkOptionsOf({ form, weight, signed }: Settings['gsea']): WalkOptions {
  return { form, power: weight, absolute: form === '2003' && !signed };
}

/** The sets of a size to test, with members numbered among all the ranked genes. */
export async function matchRanked(
  work: Work,
  { genes }: Ranking,
  all: readonly GeneSet[],
  { minSize, maxSize }: Settings['gsea'],
): Promise<{ sets: MatchedSet[]; notes: Note[] }> {
  // A set that holds every gene has nothing to stand out from.
  const sizes = { minSize, maxSize: Math.min(maxSize ?? Infinity, genes.names.length - 1) };
  if (sizes.maxSize < minSize) {
    throw new InputError(
      `GSEA tests sets of at least ${minSize} genes, but ${sizes.maxSize === maxSize ? `at most ${maxSize}` : `only ${genes.names.length} are ranked`}. Change the size limits.`,
    );
  }
  const pathways = await matchSets(work, all, genes, sizes);
  // Its genes are those that some set holds, in their order.
  let gene = 0;
  const among = pathways.genes.names.map((name) => (gene = genes.names.indexOf(name, gene)));
  const sets = await mapGently(work, pathways.sets, (set) => ({
    ...set,
    members: set.members.map((member) => at(among, member)),
  }));
  return { sets, notes: pathways.notes };
}

async function chooseNull(
  work: Work,
  { genes, metric, basis }: Ranking,
  sets: GeneSets,
  { gsea, seed }: Settings,
): Promise<NullSource> {
  const options = walkOptionsOf(gsea);
  const draws = gsea.permutations;
  const indices = 8 * sets.members.length;
  if (!basis || gsea.permute === 'genes') {
    const plan = {
      null: 'relabel',
      draws,
      exact: false,
      seed,
      smallestP: 1 / (draws + 1),
    } as const;
    const bytes = indices + 64 * metric.length;
    return { plan, bytes, open: (w) => w.call('holdGeneNull', metric, sets, options, plan) };
  }
  const { rows, recipe } = genes;
  const { design } = basis.plan;
  const plan = await work.pool.call('planLabelNull', design, draws, seed);
  return {
    plan,
    bytes: indices + 8 * rows.length * (recipe.columns.length + 40),
    async open(worker) {
      await worker.call('holdLabelNull', rows.length, design, basis.kind, sets, options, plan);
      for (const slice of slicesOf(rows))
        await worker.call('loadLabelNull', slice.begin, packSlice(rows, slice), recipe);
    },
  };
}

export async function enrich(
  work: Work,
  ranking: Ranking,
  { sets, notes }: { sets: MatchedSet[]; notes: Note[] },
  settings: Settings,
): Promise<Gsea> {
  const { title, basis, genes, metric } = ranking;
  const options = walkOptionsOf(settings.gsea);
  const flat = flatten(sets);
  const walks = await work.pool.call('traceWalks', metric, flat, options);
  const source = await chooseNull(work, ranking, flat, settings);
  const judged = await judgeScores(work, walks.es, source, options.form);

  const findings = await mapGently(work, sets, (each, set): Enrichment => {
    const span = [at(flat.starts, set), at(flat.starts, set + 1)] as const;
    const [es, leading] = [at(walks.es, set), at(walks.leading, set)];
    const positions = walks.positions.subarray(...span);
    const direction = options.absolute ? 'mixed' : es >= 0 ? 'up' : 'down';
    return {
      ...each,
      set,
      es,
      nes: at(judged.nes, set),
      p: at(judged.p, set),
      q: at(judged.q, set),
      pFwer: at(judged.pFwer, set),
      pFwerBoth: at(judged.pFwerBoth, set),
      direction,
      change: describeChange(basis, direction),
      positions,
      before: walks.before.subarray(...span),
      after: walks.after.subarray(...span),
      leading: (es >= 0 ? positions : positions.toReversed()).subarray(0, leading),
    };
  });
  const strength = ({ es, nes }: Enrichment) => (options.form === '2003' ? es : Math.abs(nes) || 0);
  const result: Gsea = {
    title,
    basis,
    settings: settings.gsea,
    genes: genes.names,
    expression: genes,
    metric,
    list: walks.list,
    permuted: basis ? settings.gsea.permute : 'genes',
    resampling: source.plan,
    findings: findings.sort((a, b) => strength(b) - strength(a)),
    notes: [...ranking.notes, ...notes],
  };
  return { ...result, notes: [...result.notes, ...noteGsea(result)] };
}

/** Answers the question of the study in `sources`, or tests a ranked list against their sets. */
export async function runGsea(
  work: Work,
  input: Analyser | RankFile,
  sources: readonly Source[],
  settings: Settings,
): Promise<Gsea> {
  const ranking = await ('values' in input
    ? rankList(work, input, sources, settings)
    : rankStudy(work, input, sources, settings));
  const matched = await matchRanked(work, ranking, setsOf(sources), settings.gsea);
  return enrich(work, ranking, matched, settings);
}

export function genesAt({ genes, list }: Gsea, positions: Int32Array): string[] {
  return pick(genes, pick(list.genes, positions));
}

/** The leading edge's genes by samples, standardised. */
export async function leadingValues(
  work: Work,
  { expression: { rows, recipe }, list }: Gsea,
  { leading }: Enrichment,
): Promise<Rows> {
  const edge = pick(rows, pick(list.genes, leading));
  const parts = await spreadRows(work, 'Reading genes', edge, (worker, slice) =>
    worker.call('standardise', slice, { ...recipe, ranks: false }),
  );
  return parts.flatMap(rowsOf);
}
