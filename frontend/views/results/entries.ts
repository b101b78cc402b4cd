// The rows that the table and the heatmap share, and how they are searched and sorted.
import type { Result } from '../../analysis/analyser.ts';
import type { Finding } from '../../analysis/findings.ts';
import { describeDirection } from '../../analysis/wording.ts';
import { at, byName } from '../../collections.ts';
import type { MatchedSet } from '../../study/sets.ts';

export interface Entry extends MatchedSet {
  set: number;
  finding: Finding | undefined;
  change: string;
  /** This and what follows are PLAGE's alone. */
  explained: number | undefined;
  noise: number | undefined;
  unstable: boolean;
  outlier: string | undefined;
}

/** In the order of the findings, if there are any. */
export function entriesOf({ study, activity, answer }: Result): Entry[] {
  const plage = activity.method === 'plage' ? activity : undefined;
  return study.pathways.sets.map((_, row) => {
    const finding = answer?.findings[row];
    const set = finding?.set ?? row;
    return {
      ...at(study.pathways.sets, set),
      set,
      finding,
      change: answer && finding ? describeDirection(answer.plan, finding) : '',
      explained: plage?.varianceExplained[set],
      noise: plage?.noiseBaseline[set],
      unstable: plage?.unstable[set] === 1,
      outlier: plage && study.samples.names[at(plage.outlier, set)],
    };
  });
}

/** Those whose name or change holds every word, or that hold the gene that the query names. */
export function search<Row extends Pick<Entry, 'title' | 'name' | 'change' | 'members'>>(
  entries: Row[],
  query: string,
  genes: readonly string[],
): Row[] {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return entries;
  const words = wanted.split(/\s+/);
  const gene = genes.findIndex((name) => name.toLowerCase() === wanted);
  return entries.filter(({ title, name, change, members }) => {
    const text = `${title} ${name} ${change}`.toLowerCase();
    return words.every((word) => text.includes(word)) || members.includes(gene);
  });
}

/** Ties keep their order, strongest first. */
export function sortBy<Row>(
  entries: Row[],
  key: (entry: Row) => string | number,
  descending: boolean,
): Row[] {
  const compare = (a: string | number, b: string | number) =>
    typeof a === 'string' ? byName(a, String(b)) : a - Number(b);
  return entries.toSorted((a, b) => (descending ? -1 : 1) * compare(key(a), key(b)));
}
