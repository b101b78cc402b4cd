// The order of an axis and its groups, from the model and what the user chose.
import { at, byCode, indicesOf } from '../../collections.ts';
import { dendrogramOf, type Dendrogram } from './dendrogram.ts';
import { sidesOf, type Axis } from './model.ts';
import { splitBy, stripsOf, type Group, type Strip } from './tracks.ts';

export interface Choice {
  /** One of `sortsOf`. */
  sort: string;
  reversed: boolean;
  /** A track's name. */
  split: string | null;
  /** Into how many the tree is cut. */
  clusters: number;
  /** The tracks that the user has turned on or off. */
  shown: Readonly<Record<string, boolean>>;
}

export type Arrangeable = Pick<
  Axis,
  'labels' | 'order' | 'orderName' | 'tree' | 'tracks' | 'side' | 'sortBy' | 'splitBy'
>;

export interface Arranged {
  choice: Choice;
  /** The item at each position, and each item's position or -1. */
  order: readonly number[];
  positions: Int32Array;
  /** The first position of each group, and then the number of positions. */
  starts: number[];
  /** One for each group, which may be blank. */
  titles: string[];
  /** Only while the order is the tree's: support belongs to the whole tree, not to a part. */
  dendrogram: Dendrogram | null;
  strips: Strip[];
}

export const OUTSIDE = 'not in the tree';

/** Each way to sort the axis, and its name. */
export function sortsOf(axis: Arrangeable): [string, string][] {
  const sides = sidesOf(axis).filter(({ value }) => value);
  return [
    ...(axis.tree ? [['tree', 'Tree'] as [string, string]] : []),
    ['given', axis.orderName ?? 'As listed'],
    ['name', 'Name'],
    ...(axis.tracks ?? []).map(({ name }): [string, string] => [`track ${name}`, name]),
    ...sides.map(({ title }): [string, string] => [`side ${title}`, title]),
  ];
}

/** What was chosen, as far as it still applies, and otherwise the model's start. */
function settle(axis: Arrangeable, chosen: Partial<Choice>): Choice {
  const sorts = sortsOf(axis).map(([sort]) => sort);
  const wanted = [chosen.sort, 'tree', `track ${axis.sortBy ?? ''}`];
  const sort = wanted.find((each) => each !== undefined && sorts.includes(each)) ?? 'given';
  // A tree would be hidden by a split, so only the user's own choice splits it.
  const { split = sort === 'tree' ? null : axis.splitBy } = chosen;
  return {
    sort,
    reversed: sort !== 'tree' && (chosen.reversed ?? false),
    split: axis.tracks?.find(({ name }) => name === split)?.name ?? null,
    clusters: chosen.clusters ?? 1,
    shown: chosen.shown ?? {},
  };
}

/** S2 before S10, as `byName` has it, but quickly enough for every gene of a genome. */
function nameKey(label: string): string {
  return label.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(16, '0'));
}

/** Ties keep their order, and items without a value come last either way. */
function sorted(axis: Arrangeable, strips: Strip[], { sort, reversed }: Choice): number[] {
  const { labels, tree } = axis;
  if (sort === 'tree' && tree) return [...tree.order, ...tree.outside];
  const items = [...(axis.order ?? indicesOf(labels))];
  const sign = reversed ? -1 : 1;
  if (sort === 'name') {
    const keys = labels.map(nameKey);
    return items.sort((a, b) => sign * byCode(at(keys, a), at(keys, b)));
  }
  const value = sidesOf(axis).find(({ title }) => sort === `side ${title}`)?.value;
  const keys = new Float64Array(labels.length).fill(NaN);
  const strip = strips.find(({ name }) => sort === `track ${name}`);
  if (!strip && !value) return reversed ? items.reverse() : items;
  for (const item of items) keys[item] = strip?.values[item] ?? value?.(item) ?? NaN;
  const blank = (item: number) => Number(Number.isNaN(keys[item]));
  return items.sort((a, b) => blank(a) - blank(b) || sign * (at(keys, a) - at(keys, b)) || 0);
}

function clustersOf({ tree, clusters }: Dendrogram): Group[] {
  const groups = clusters.map((begin, i) => ({
    title: clusters.length > 1 ? String(i + 1) : '',
    items: tree.order.slice(begin, clusters[i + 1]),
  }));
  return [...groups, { title: OUTSIDE, items: tree.outside }].filter(({ items }) => items.length);
}

export function arrange(axis: Arrangeable, chosen: Partial<Choice> = {}): Arranged {
  const choice = settle(axis, chosen);
  const tracks = axis.tracks ?? [];
  const shown = new Map(Object.entries(choice.shown));
  const used = (name: string) => choice.split === name || choice.sort === `track ${name}`;
  const all = stripsOf(
    tracks.filter(({ name, hidden }) => !hidden || used(name) || shown.get(name)),
  );
  const items = sorted(axis, all, choice);
  const splitter = all.find(({ name }) => name === choice.split);
  const dendrogram =
    choice.sort === 'tree' && axis.tree && !splitter
      ? dendrogramOf(axis.tree, choice.clusters)
      : null;

  let groups = [{ title: '', items }];
  if (splitter) groups = splitBy(splitter, items);
  else if (dendrogram) groups = clustersOf(dendrogram);
  const order = groups.length === 1 ? at(groups, 0).items : groups.flatMap((group) => group.items);
  const positions = new Int32Array(axis.labels.length).fill(-1);
  order.forEach((item, position) => (positions[item] = position));
  let end = 0;
  return {
    choice,
    order,
    positions,
    starts: [0, ...groups.map((group) => (end += group.items.length))],
    titles: groups.map(({ title }) => title),
    dendrogram,
    strips: all.filter(({ name }) => shown.get(name) !== false),
  };
}

/** Items outside a tree are said to be so where the tree would stand, and need no title. */
export function hasTitles({ titles, dendrogram }: Arranged): boolean {
  return dendrogram?.tree.nodes.length ? dendrogram.clusters.length > 1 : titles.some(Boolean);
}

/** The rising positions of those items that are shown. */
export function positionsIn({ positions }: Arranged, items: Iterable<number>): Int32Array {
  return Int32Array.from(items, (item) => positions[item] ?? -1)
    .filter((position) => position >= 0)
    .sort();
}
