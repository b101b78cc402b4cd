// A library as a matrix, to be clustered.
import { at, pick, positionsOf } from '../../collections.ts';
import { counted, InputError, noteOn, whole, type Note } from '../../messages.ts';
import { mapGently, type Work } from '../../work.ts';
import type { Profiles } from '../tree/build.ts';
import { decode, nameOf, type Values } from './entry.ts';
import type { Library } from './library.ts';
import { kindsOf } from './space.ts';

const MOST_VALUES = 50_000_000;

/** Numbers the names that recur. */
function distinct(names: string[]): string[] {
  const labels = [...names];
  for (const [name, places] of positionsOf(names)) {
    if (places.length > 1) places.forEach((place, i) => (labels[place] = `${name} (${i + 1})`));
  }
  return labels;
}

/** Versions of one pathway share a row. As in the paper, sBEF and PEF keep only called pathways. */
export async function libraryProfiles(
  work: Work,
  library: Library,
  layer: keyof Values,
): Promise<{ profiles: Profiles; notes: Note[] }> {
  const { pathways, entries } = library;
  const { firsts, of } = await kindsOf(work, library);
  if (entries.length * firsts.length > MOST_VALUES) {
    throw new InputError(
      `${counted(entries.length, 'signature')} on ${counted(firsts.length, 'pathway')} are more than the ${whole(MOST_VALUES)} values that can be clustered. Give fewer studies.`,
    );
  }
  const rows = firsts.map(() => new Float64Array(entries.length).fill(NaN));
  const called = new Set<number>();
  await mapGently(work, entries, (entry, column) => {
    const values = decode(entry, pathways.length);
    values[layer].forEach((value, i) => {
      if (!Number.isNaN(value)) at(rows, at(of, i))[column] = value;
      if (values.sbef[i]) called.add(at(of, i));
    });
  });

  const kept = [...rows.keys()].filter((row) => layer === 'fingerprint' || called.has(row));
  const names = distinct(firsts.map(({ name }) => name));
  return {
    profiles: {
      noun: 'signature',
      values: pick(rows, kept),
      pathways: pick(names, kept),
      samples: distinct(entries.map(nameOf)),
    },
    notes: noteOn(
      'sets',
      names.filter((_, row) => layer !== 'fingerprint' && !called.has(row)),
      (n) => `${counted(n, 'pathway')} left out of the trees, for being called in no signature.`,
    ),
  };
}
