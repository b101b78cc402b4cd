import { indicesOf } from '../collections.ts';
import { counted, InputError, noteOn, type Note } from '../messages.ts';
import type { Filter, Settings } from '../settings.ts';
import { findLevel, subset, findColumn, type Samples } from './columns.ts';

export function describeFilter({ column, values, keep }: Filter): string {
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(values);
  return `${column} is ${keep ? '' : 'not '}${list}`;
}

/** Keeps the samples that pass every filter. The others take no part in anything. */
export function filterSamples(
  all: Samples,
  { filters, labelCase }: Pick<Settings, 'filters' | 'labelCase'>,
): { samples: Samples; notes: Note[] } {
  let kept = indicesOf(all.names);
  const notes = filters.flatMap((filter) => {
    const column = findColumn(all, filter.column, labelCase);
    const named = new Set(filter.values.flatMap((value) => findLevel(column, value).samples));
    const removed = new Set(kept.filter((j) => named.has(j) !== filter.keep));
    kept = kept.filter((j) => !removed.has(j));
    return noteOn(
      'samples',
      all.names.filter((_, j) => removed.has(j)),
      (n) => `${counted(n, 'sample')} removed by the filter “${describeFilter(filter)}”.`,
    );
  });
  if (kept.length === 0) throw new InputError('The filters leave no sample. Remove one of them.');
  return { samples: subset(all, kept), notes };
}
