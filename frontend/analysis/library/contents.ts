import { table, type Output } from '../outputs.ts';
import { LABELS, perBitmap, positionsIn } from './entry.ts';
import type { Library } from './library.ts';

/** A row for each signature, with every word that the library holds about it. */
export function contentsOutput({ entries }: Library): Output {
  return table(function* () {
    const count = perBitmap((bitmap) => positionsIn(bitmap).length);
    yield [...LABELS, 'pathways', 'calls'];
    for (const entry of entries)
      yield [...LABELS.map((label) => entry[label]), count(entry.tested), entry.calls];
  });
}
