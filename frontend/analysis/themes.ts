// Pathways that share most of their genes, as one theme under the strongest of them.
import { at, pick } from '../collections.ts';
import { flatten, type MatchedSet, type Pathways } from '../study/sets.ts';
import type { Work } from '../work.ts';
import type { Finding } from './findings.ts';
import { ALPHA } from './wording.ts';

export const THEMES_METHOD =
  'Pathways were grouped into themes in order of strength: each joined the most similar stronger leader with the same significance and direction, if they shared over half of the smaller set’s measured genes and at least a tenth of the larger’s, and otherwise led a theme of its own.';

/** The leader of each of `ranked`, which come strongest first. Only sets of one `kind` are grouped. */
export async function findThemes(
  work: Work,
  sets: readonly Pick<MatchedSet, 'members'>[],
  genes: number,
  ranked: readonly { set: number; kind: string }[],
): Promise<number[]> {
  const order = ranked.map(({ set }) => set);
  const codes = new Map(ranked.map(({ kind }, row) => [kind, row]));
  const kinds = Int32Array.from(ranked, ({ kind }) => codes.get(kind) ?? 0);
  const leaders = await work.pool.call('findThemes', flatten(pick(sets, order)), kinds, genes);
  return pick(order, leaders);
}

/** Gives each finding its theme. A hit is never folded with a non-hit, or with an opposite change. */
export async function withThemes<T extends Omit<Finding, 'theme'>>(
  work: Work,
  { sets, genes }: Pathways,
  findings: readonly T[],
): Promise<(T & { theme: number })[]> {
  const ranked = findings.map(({ set, pFwer, direction, highest }) => ({
    set,
    kind: [pFwer < ALPHA, direction, highest].join(),
  }));
  const leaders = await findThemes(work, sets, genes.names.length, ranked);
  return findings.map((finding, row) => ({ ...finding, theme: at(leaders, row) }));
}

/** The `theme` column of a finding's row. */
export function themeCell({ sets }: Pathways, finding: Finding) {
  return { theme: at(sets, finding.theme).name };
}
