/** `items[index]`, where the caller knows that it exists. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index}.`);
  return item;
}

export function pick<T>(items: ArrayLike<T>, indices: ArrayLike<number>): T[] {
  return Array.from(indices, (index) => at(items, index));
}

export function indicesOf(items: ArrayLike<unknown>): number[] {
  return Array.from({ length: items.length }, (_, index) => index);
}

/** The positions of each key, in order of first appearance. Null and blank keys are left out. */
export function positionsOf(keys: readonly (string | null)[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  keys.forEach((key, index) => {
    if (!key) return;
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  });
  return groups;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function countOf<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  return items.reduce((count, item, index) => (test(item, index) ? count + 1 : count), 0);
}

/** The first item with the highest score. */
export function bestOf<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

/** By UTF-16 code unit, which is the same in every browser and locale. */
export function byCode(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** For people: S2 comes before S10. */
export const byName = new Intl.Collator('en', { numeric: true }).compare;
