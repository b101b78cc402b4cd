// Pairs a sheet's sample names with the matrix's, through the ways in which tools rewrite them.
import { at, positionsOf } from '../collections.ts';

export interface NameMatch {
  /** For each sample, the sheet's rows that name it. */
  rows: number[][];
  /** For each sample, what follows the sheet's shorter name in its own, if that is how it matched. */
  endings: (string | null)[];
}

/** Undoes R's `make.names`, alignment file names and a spreadsheet's loss of leading zeros. */
function fold(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/^.*[/\\](?=.*\.(bam|sam|cram|cel)(\.gz)?$)/, '')
    .replace(
      /([._]?(aligned|sorted|sortedbycoord|out|dedup|markdup))*\.(bam|sam|cram|cel)(\.gz)?$/,
      '',
    )
    .replace(/[^\p{L}\p{N}]+/gu, '.')
    .replace(/^x(?=[\d.])/, '')
    .replace(/^\.|\.$/g, '')
    .replace(/^0+(?=\d+$)/, '');
}

/** "a.b.c" gives ["a.b", "c"] and ["a", "b"]: each start, longest first, and the part after it. */
function startsOf(folded: string): [string, string][] {
  const parts = folded.split('.');
  const starts = parts
    .slice(1)
    .map((next, i): [string, string] => [parts.slice(0, i + 1).join('.'), next]);
  return starts.reverse();
}

function matchByStart(samples: string[], keys: string[]): NameMatch {
  const whole = positionsOf(keys);
  const partial = new Map<string, number[]>();
  keys.forEach((key, row) => {
    for (const [start] of startsOf(key)) {
      if (!partial.has(start)) partial.set(start, []);
      partial.get(start)?.push(row);
    }
  });

  const found = samples.map((sample) => startsOf(sample).find(([start]) => whole.has(start)));
  return {
    rows: samples.map((sample, j) => whole.get(found[j]?.[0] ?? '') ?? partial.get(sample) ?? []),
    // A TCGA barcode's sample type is followed by a letter for the vial.
    endings: found.map((match) => match?.[1].replace(/^(\d\d)[a-z]$/, '$1') ?? null),
  };
}

/** Tries the names as they are, then folded, and only if neither matches anything, by their starts. */
export function matchNames(samples: readonly string[], keys: readonly string[]): NameMatch {
  const exact = positionsOf(keys);
  const named = new Set(samples);
  const foldedSamples = samples.map(fold);
  const foldedKeys = keys.map(fold);
  const spare = positionsOf(foldedKeys.map((key, row) => (named.has(at(keys, row)) ? null : key)));
  const alike = positionsOf(
    foldedSamples.map((name, j) => (exact.has(at(samples, j)) ? null : name)),
  );

  const rows = samples.map((sample, j) => {
    const folded = at(foldedSamples, j);
    return (
      exact.get(sample) ?? (alike.get(folded)?.length === 1 ? spare.get(folded) : undefined) ?? []
    );
  });
  if (rows.some((found) => found.length > 0)) return { rows, endings: samples.map(() => null) };
  return matchByStart(foldedSamples, foldedKeys);
}
