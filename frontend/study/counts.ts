import { at, pick } from '../collections.ts';
import { counted, examples, InputError, type Choice } from '../messages.ts';
import type { Work } from '../work.ts';
import type { Samples } from './columns.ts';
import { joined, pack, spreadColumns, spreadRows, type Rows } from './rows.ts';

export interface Normalised {
  /** 1 for each row that is expressed enough to keep. */
  expressed: Int32Array;
  librarySizes: Float64Array;
}

export function leaveOut(samples: string[]): Choice {
  return {
    label: `Leave out ${counted(samples.length, 'sample')}`,
    patch: { filters: [{ column: 'sample', values: samples, keep: false }] },
  };
}

function refuseEmpty(samples: Samples, sizes: Float64Array): void {
  const empty = samples.names.filter((_, j) => sizes[j] === 0);
  if (empty.length === 0) return;
  throw new InputError(`${examples(empty)} ${empty.length > 1 ? 'have' : 'has'} no counts.`, {
    choices: [leaveOut(empty)],
  });
}

/** edgeR's route: `filterByExpr`, library sizes of what remains, then TMM. */
export async function normaliseCounts(
  work: Work,
  rows: Rows,
  samples: Samples,
  totals: Float64Array,
  smallestGroup: number,
): Promise<Normalised> {
  const step = 'Normalising counts';
  refuseEmpty(samples, totals);
  const filter = {
    columns: Int32Array.from(samples.positions),
    librarySizes: totals,
    smallestGroup,
  };
  const expressed = joined(
    await spreadRows(work, step, rows, (worker, slice) =>
      worker.call('filterByExpression', slice, filter),
    ),
  );
  const kept = rows.filter((_, i) => expressed[i]);
  if (kept.length === 0) {
    throw new InputError('No gene has enough counts to keep. Are these really counts?', {
      choices: [
        { label: 'They are linear values: take logs', patch: { scale: 'log2' } },
        { label: 'Use them as they are', patch: { scale: 'as-is' } },
      ],
    });
  }

  const chosen = (parts: Float64Array[]) =>
    Float64Array.from(pick(joined(parts), samples.positions));
  const measured = await spreadColumns(work, step, kept, (worker, slice) =>
    worker.call('measureLibraries', slice),
  );
  const sizes = chosen(measured.map((part) => part.sizes));
  refuseEmpty(samples, sizes);
  const begin = at(
    samples.positions,
    await work.pool.call('chooseTmmReference', {
      sizes,
      upperQuartiles: chosen(measured.map((part) => part.upperQuartiles)),
      rootSums: chosen(measured.map((part) => part.rootSums)),
    }),
  );
  const reference = pack(kept, { begin, end: begin + 1 }).values;
  const factors = await spreadColumns(work, step, kept, (worker, slice) =>
    worker.call('tmmFactors', slice, reference),
  );
  return {
    expressed,
    librarySizes: await work.pool.call('effectiveLibrarySizes', sizes, chosen(factors)),
  };
}
