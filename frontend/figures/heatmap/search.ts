import { at } from '../../collections.ts';

/**
 * The items whose names hold every word of the query, in the order shown, with exact names first.
 * A pasted list of names, with commas or spaces between them, finds each of those exactly.
 */
export function find(labels: readonly string[], order: readonly number[], query: string): number[] {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return [];
  const words = wanted.split(/\s+/);
  const listed = wanted.split(/[,;]/.test(wanted) ? /\s*[,;]\s*/ : /\s+/);
  const names = new Set([wanted, ...listed]);
  const [exact, partial]: [number[], number[]] = [[], []];
  for (const item of order) {
    const label = at(labels, item).toLowerCase();
    if (names.has(label)) exact.push(item);
    else if (words.every((word) => label.includes(word))) partial.push(item);
  }
  return exact.concat(partial);
}
