// One question, put to several methods.
import { at, countOf, unique } from '../../collections.ts';
import { InputError, type Note } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import { RIVALS, type Method, type Rival } from '../../settings/score.ts';
import { rowsOf, type Rows } from '../../study/rows.ts';
import type { Source } from '../../study/source.ts';
import { mapGently, type Work } from '../../work.ts';
import type { Analyser } from '../analyser.ts';
import type { Plan } from '../design.ts';
import { runGsea } from '../gsea/gsea.ts';
import { formatAdjusted, gseaMethods } from '../gsea/wording.ts';
import { Memory } from '../memory.ts';
import { describeScoring, METHOD_NAMES, nameScore } from '../score/wording.ts';
import { ALPHA, describeDirection, formatP } from '../wording.ts';

/** What one method says about one set. */
export interface Verdict {
  /** The test's, or GSEA's normalised enrichment score. */
  statistic: number;
  pFwer: number;
  q: number;
  /** For people: GSEA's can be 0, which only means that no permutation reached it. */
  qText: string;
  direction: 'up' | 'down' | 'mixed';
  change: string;
  /** From 1 for the method's strongest. */
  rank: number;
}

interface Tested extends Omit<Verdict, 'rank'> {
  name: string;
  title: string;
  size: number;
  genes: { up: number; down: number } | null;
}

interface Run {
  method: Rival;
  /** With the options that change its numbers. */
  name: string;
  /** Sentences for a methods paragraph. */
  description: string;
  tested: Tested[];
  notes: Note[];
}

/** Among the methods that tested a set: which find it significant, and whether they contradict. */
export type Consensus = 'all' | 'some' | 'opposite' | 'none';

export interface ComparedSet extends Pick<Tested, 'name' | 'title' | 'size' | 'genes'> {
  /** Tells it from the others of one comparison. */
  set: number;
  /** One for each method, unless it did not test the set. */
  verdicts: (Verdict | undefined)[];
  hits: number;
  meanRank: number;
  consensus: Consensus;
}

export interface Comparison {
  plan: Plan;
  methods: Pick<Run, 'method' | 'name' | 'description'>[];
  /** Those that most methods find significant first, then by mean rank. */
  sets: ComparedSet[];
  /** Methods by methods: Spearman's correlation of ranks. */
  correlations: Rows;
  /** Methods by methods: the sets that both find significant. */
  shared: number[][];
  /** About the study and the test, and any method that was left out. */
  notes: Note[];
  /** About single methods. */
  methodNotes: Note[];
}

export function isHit(verdict: Verdict | undefined): boolean {
  return verdict !== undefined && verdict.pFwer < ALPHA;
}

interface Inputs {
  analyser: Analyser;
  sources: readonly Source[];
  settings: Settings;
}

async function runScore(work: Work, inputs: Inputs, method: Method): Promise<Run> {
  const settings = { ...inputs.settings, method };
  const result = await inputs.analyser.run(work, inputs.sources, settings);
  const { study, answer, notes } = result;
  const tested = answer
    ? await mapGently(work, answer.findings, (finding): Tested => {
        const { set, statistic, pFwer, q, direction, genesUp: up, genesDown: down } = finding;
        const { name, title, members } = at(study.pathways.sets, set);
        const verdict = { statistic, pFwer, q, qText: formatP(q), direction };
        const change = describeDirection(answer.plan, finding);
        return { name, title, size: members.length, genes: { up, down }, ...verdict, change };
      })
    : [];
  return { method, name: nameScore(settings), description: describeScoring(result), tested, notes };
}

/** On the same sets as the scores, and like them by permuting labels and in both directions. */
async function runEnrichment(work: Work, { analyser, sources, settings }: Inputs): Promise<Run> {
  const { minSize, maxSize } = settings;
  const gsea = { ...settings.gsea, form: '2005', permute: 'labels', minSize, maxSize } as const;
  const result = await runGsea(work, analyser, sources, { ...settings, gsea });
  const tested = result.findings.map((finding): Tested => {
    const { name, title, members, nes, pFwerBoth, q, direction, change } = finding;
    const verdict = {
      statistic: nes,
      pFwer: pFwerBoth,
      q,
      qText: formatAdjusted(q, result),
      direction,
      change,
    };
    return { name, title, size: members.length, genes: null, ...verdict };
  });
  return {
    method: 'gsea',
    name: METHOD_NAMES.gsea,
    description: gseaMethods(result),
    tested,
    notes: [
      ...result.notes,
      {
        topic: 'test',
        text: `It is held to the same family-wise ${ALPHA} as the scores, in both directions together. That is far stricter than its customary FDR of 0.25.`,
        important: true,
      },
    ],
  };
}

function consensusOf(verdicts: Verdict[], plan: Plan): Consensus {
  const hits = verdicts.filter(isHit);
  if (hits.length === 0) return 'none';
  const clear = hits.filter(({ direction }) => direction !== 'mixed');
  // Across several groups, a direction names the highest.
  const ways = clear.map((hit) => (plan.question.kind === 'anova' ? hit.change : hit.direction));
  if (unique(ways).length > 1) return 'opposite';
  return hits.length > 1 && hits.length === verdicts.length ? 'all' : 'some';
}

async function alignRuns(work: Work, plan: Plan, runs: Run[]) {
  const byName = new Map<string, { first: Tested; each: (Tested | undefined)[] }>();
  for (const [method, { tested }] of runs.entries()) {
    await mapGently(work, tested, (one) => {
      const entry = byName.get(one.name) ?? { first: one, each: runs.map(() => undefined) };
      byName.set(one.name, entry);
      entry.each[method] = one;
    });
  }
  const entries = [...byName.values()];
  const statistics = runs.flatMap((_, m) => entries.map(({ each }) => each[m]?.statistic ?? NaN));
  const agreement = await work.pool.call('measureAgreement', {
    rows: runs.length,
    columns: entries.length,
    values: Float64Array.from(statistics),
  });
  const ranks = rowsOf(agreement.ranks);
  const sets = await mapGently(work, entries, ({ first, each }, set): ComparedSet => {
    const verdicts = each.map((one, m) => {
      const rank = at(at(ranks, m), set);
      return one && !Number.isNaN(rank) ? { ...one, rank } : undefined;
    });
    const given = verdicts.filter((verdict) => verdict !== undefined);
    const { name, title, size, genes } = first;
    return {
      ...{ set, name, title, size, genes, verdicts },
      hits: countOf(given, isHit),
      meanRank: given.reduce((sum, { rank }) => sum + rank, 0) / given.length,
      consensus: consensusOf(given, plan),
    };
  });
  sets.sort((a, b) => b.hits - a.hits || a.meanRank - b.meanRank);
  return { sets, correlations: rowsOf(agreement.correlations) };
}

/** Tells what every score says from what is a method's own. */
function sortNotes(runs: Run[]): { common: Note[]; own: Note[] } {
  const scores = runs.filter(({ method }) => method !== 'gsea');
  const isCommon = (note: Note) =>
    (scores.length > 1 ? scores : runs).every(({ notes }) =>
      notes.some(({ text }) => text === note.text),
    );
  return {
    common: at(runs, 0).notes.filter(isCommon),
    own: runs.flatMap(({ method, notes }) =>
      notes
        .filter((note) => !isCommon(note))
        .map((note) => ({ ...note, text: `${METHOD_NAMES[method]}: ${note.text}` })),
    ),
  };
}

/** Alone, the method would ask to change the question. Here the others can answer it as it is. */
function obstacleTo(method: Rival, { adjust, moderated }: Settings): string | null {
  if (method === 'gsea' && adjust.length > 0) return 'It cannot adjust for covariates.';
  return method === 'plage' && moderated ? 'Its scores must not be moderated.' : null;
}

/** `memory` spares the methods that were compared before. */
export async function compareMethods(
  work: Work,
  inputs: Inputs,
  memory = new Memory(),
): Promise<Comparison> {
  const { analyser, sources, settings } = inputs;
  const methods = RIVALS.filter((method) => settings.methods.includes(method));
  if (methods.length < 2) throw new InputError('Choose at least two methods to compare.');
  // It prepares the study as PLAGE does, and can be moderated.
  const { plan } = await analyser.prepare(work, sources, { ...settings, method: 'zscore' });
  if (!plan) throw new InputError('Comparing methods needs a question, such as two groups.');

  const runs: Run[] = [];
  const refusals: string[] = [];
  for (const [done, method] of methods.entries()) {
    const part: Work = {
      ...work,
      onProgress: ({ step, share }) =>
        work.onProgress?.({
          step: `${METHOD_NAMES[method]} (${done + 1} of ${methods.length}): ${step}`,
          share,
        }),
    };
    const kernel = method === 'gsva' && settings.kernel;
    const key = { ...settings, method, methods: null, kernel };
    try {
      const obstacle = obstacleTo(method, settings);
      if (obstacle) throw new InputError(obstacle);
      const run = () =>
        method === 'gsea' ? runEnrichment(part, inputs) : runScore(part, inputs, method);
      runs.push(await memory.recall(method, sources, key, run));
    } catch (error) {
      // A method that does not suit the study need not stop the others, but a choice is the user's.
      if (!(error instanceof InputError) || error.choices.length > 0) throw error;
      refusals.push(`${METHOD_NAMES[method]} is left out. ${error.message}`);
    }
  }
  if (runs.length < 2)
    throw new InputError(`Fewer than two methods are left to compare. ${refusals.join(' ')}`);

  const { sets, correlations } = await alignRuns(work, plan, runs);
  const { common, own } = sortNotes(runs);
  const found = sets.filter(({ hits }) => hits > 0);
  return {
    plan,
    methods: runs.map(({ method, name, description }) => ({ method, name, description })),
    sets,
    correlations,
    shared: runs.map((_, a) =>
      runs.map((_, b) =>
        countOf(found, ({ verdicts }) => isHit(verdicts[a]) && isHit(verdicts[b])),
      ),
    ),
    notes: [...refusals.map((text): Note => ({ topic: 'test', text, important: true })), ...common],
    methodNotes: own,
  };
}
