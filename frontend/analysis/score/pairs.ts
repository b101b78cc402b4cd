// A signature in two halves, such as X_UP and X_DN, scored as one.
import { at, pick, unique } from '../../collections.ts';
import { pack, rowsOf, joined, slicesOf, type Rows } from '../../study/rows.ts';
import type { MatchedSet, Pathways } from '../../study/sets.ts';
import { spread, type Work } from '../../work.ts';

/** Positions among the scored sets. */
export interface Pair {
  set: number;
  up: number;
  down: number;
}

const HALF = /^(.+)[_. -](up|dn|down)$/i;

/** The halves stay, and each pair follows all the sets under the name that its halves share. */
export function findPairs(pathways: Pathways): { pathways: Pathways; pairs: Pair[] } {
  const halves = new Map<string, { up?: number; down?: number }>();
  pathways.sets.forEach(({ name }, set) => {
    const [, stem, end] = HALF.exec(name) ?? [];
    if (!stem) return;
    halves.set(stem, { [end?.toLowerCase() === 'up' ? 'up' : 'down']: set, ...halves.get(stem) });
  });

  const sets = [...pathways.sets];
  const taken = new Set(sets.map(({ name }) => name));
  const pairs: Pair[] = [];
  for (const [stem, { up, down }] of halves) {
    if (up === undefined || down === undefined) continue;
    let name = stem;
    while (taken.has(name)) name += '_UP_DN';
    taken.add(name);
    pairs.push({ set: sets.length, up, down });
    sets.push(joinHalves(name, at(sets, up), at(sets, down)));
  }
  return { pathways: pairs.length > 0 ? { ...pathways, sets } : pathways, pairs };
}

function joinHalves(name: string, up: MatchedSet, down: MatchedSet): MatchedSet {
  const members = Int32Array.from(unique([...up.members, ...down.members])).sort();
  const shared = up.members.length + down.members.length - members.length;
  return {
    ...up,
    name,
    title: `${HALF.exec(up.title)?.[1] ?? name} (up minus down)`,
    description: `The score of ${up.name} minus that of ${down.name}.`,
    listed: up.listed + down.listed - shared,
    members,
  };
}

/** For each member of each set in turn: 1 if it raises the score, −1 if it lowers it, 0 for both. */
export function signsOf(sets: readonly MatchedSet[], pairs: readonly Pair[]): Float64Array {
  if (pairs.length === 0) return new Float64Array();
  const signs = sets.map(({ members }) => new Float64Array(members.length).fill(1));
  for (const { set, up, down } of pairs) {
    const [raising, lowering] = [new Set(at(sets, up).members), new Set(at(sets, down).members)];
    signs[set] = Float64Array.from(
      at(sets, set).members,
      (gene) => Number(raising.has(gene)) - Number(lowering.has(gene)),
    );
  }
  return joined(signs);
}

export async function scorePairs(work: Work, scores: Rows, pairs: Pair[]): Promise<Rows> {
  const rowsFor = (half: 'up' | 'down') =>
    pick(
      scores,
      pairs.map((pair) => pair[half]),
    );
  const [up, down] = [rowsFor('up'), rowsFor('down')];
  const parts = await spread(work, 'Scoring pairs', {
    items: slicesOf(up),
    run: (worker, { begin, end }) =>
      worker.call('subtractScores', pack(up.slice(begin, end)), pack(down.slice(begin, end))),
  });
  return parts.flatMap(rowsOf);
}
