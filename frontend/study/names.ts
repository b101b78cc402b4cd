// Pairs a sheet's sample names with the matrix's, through the ways in which tools rewrite them.
import { at, positionsOf } from '../collections.ts';

export interface NameMatch {
  /** For each sample, the sheet's rows that name it. */
  rows: number[][];
  /** For each sample, what follows the sheet's shorter name in its own, if that is how it matched. */
  endings: (string | null)[];
  /** Whether one name is only a part of the other. */
  partial: boolean;
}

/** Longer text is no name, and comparing all its parts would be slow. */
const LONGEST = 250;

/** What a name has left if its accented letters were saved in an encoding other than UTF-8. */
export function withoutAccented(name: string): string {
  return name.normalize().replace(/[^ -~]+/g, '?');
}

/** Undoes R's `make.names`, alignment files' endings and a spreadsheet's loss of leading zeros. */
function fold(name: string): string {
  return (
    name
      .slice(-LONGEST)
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .replace(
        /([._]?(aligned|sorted|sortedbycoord|out|dedup|markdup))*\.(bam|sam|cram|cel)(\.gz)?$/,
        '',
      )
      .replace(/[^\p{L}\p{N}]+/gu, '.')
      .replace(/^x(?=[\d.])/, '')
      .replace(/^\.|\.$/g, '')
      .replace(/^0+(?=\d+$)/, '')
      // A TCGA barcode's sample type is followed by a letter for the vial.
      .replace(/^(tcga\.\w+\.\w+\.\d\d)(?=[a-z])/, '$1.')
  );
}

const SPELLINGS = [
  (name: string) => name.normalize().replace(/\s+/g, ' '),
  (name: string) =>
    name
      .normalize()
      .replace(/[^\p{L}\p{N}_]/gu, '.')
      .replace(/^X(?=[\d._])/, ''),
  // Before `fold`, which loses the sign that tells LPS+ from LPS-.
  (name: string) =>
    name
      .normalize()
      .toLowerCase()
      .replace(/[\s_.]+|-(?=.)/g, ' '),
  fold,
  (name: string) => fold(name).replace(/(?<!\d)0+(?=\d)/g, ''),
  (name: string) => fold(name.replace(/^.*[/\\](?=[^/\\]*\.(bam|sam|cram|cel)(\.gz)?$)/i, '')),
  withoutAccented,
];

/** Each run of a name's words, with the word after it if the run starts the name. */
function runsOf(folded: string, fromStartOnly: boolean): [string, string | null][] {
  const words = folded.split('.').slice(-24);
  const runs: [string, string | null][] = [];
  for (let length = words.length - 1; length > 0; length--) {
    for (let begin = 0; begin + length <= (fromStartOnly ? length : words.length); begin++) {
      const run = words.slice(begin, begin + length).join('.');
      // Inside a name, a short number is a replicate or a lane sooner than a sample.
      if (begin === 0 || !/^\d{1,3}$/.test(run))
        runs.push([run, begin === 0 ? at(words, length) : null]);
    }
  }
  return runs;
}

/** Matches a name with a longer one that holds it: a barcode, a path, a name with a suffix. */
function matchParts(samples: string[], keys: string[], fromStartOnly: boolean): NameMatch {
  const whole = positionsOf(keys);
  const wanted = new Set(samples);
  const holding = new Map<string, number[]>();
  keys.forEach((key, row) => {
    const [run] = runsOf(key, fromStartOnly).find(([each]) => wanted.has(each)) ?? [];
    if (run && !holding.get(run)?.push(row)) holding.set(run, [row]);
  });
  const found = samples.map((sample) =>
    runsOf(sample, fromStartOnly).find(([run]) => whole.has(run)),
  );
  const sharing = positionsOf(found.map((match) => match?.[0] ?? null));
  return {
    rows: samples.map((sample, j) => {
      const [run = '', next] = found[j] ?? [];
      if (next === null && sharing.get(run)?.length !== 1) return [];
      return whole.get(run) ?? holding.get(sample) ?? [];
    }),
    endings: found.map((match) => match?.[1] ?? null),
    partial: true,
  };
}

export function matchExactly(samples: readonly string[], keys: readonly string[]): NameMatch {
  const exact = positionsOf(keys);
  return {
    rows: samples.map((sample) => exact.get(sample) ?? []),
    endings: samples.map(() => null),
    partial: false,
  };
}

/** Tries ever looser spellings on the names that are left, where they match one to one. */
export function matchSpellings(samples: readonly string[], keys: readonly string[]): NameMatch {
  const match = matchExactly(samples, keys);
  const { rows } = match;
  for (const spell of SPELLINGS) {
    if (rows.every((found) => found.length > 0)) break;
    if (spell === withoutAccented && ![...samples, ...keys].some((name) => name.includes('\ufffd')))
      break;
    const taken = new Set(rows.flat());
    const spare = positionsOf(keys.map((key, row) => (taken.has(row) ? null : spell(key))));
    const left = positionsOf(samples.map((name, j) => (rows[j]?.length ? null : spell(name))));
    for (const [name, alike] of left) {
      if (alike.length === 1) rows[at(alike, 0)] = spare.get(name) ?? [];
    }
  }
  return match;
}

export function matchedIn({ rows }: NameMatch): number {
  return rows.reduce((sum, found) => sum + Math.sign(found.length), 0);
}

/** Matches by the start of the names or, if that finds fewer, by any run of their words. */
export function matchLoosely(samples: readonly string[], keys: readonly string[]): NameMatch {
  const [ours, theirs] = [samples.map(fold), keys.map(fold)];
  const byStart = matchParts(ours, theirs, true);
  if (matchedIn(byStart) === samples.length) return byStart;
  const byPart = matchParts(ours, theirs, false);
  return matchedIn(byPart) > matchedIn(byStart) ? byPart : byStart;
}
