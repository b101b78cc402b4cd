// What a search found, as pathways, notes, tables and a methods paragraph.
import { at, unique } from '../../collections.ts';
import { counted, examples, noteOn, whole, type Note } from '../../messages.ts';
import { learns, type SearchSettings } from '../../settings/search.ts';
import { table, type Outputs, type Row } from '../outputs.ts';
import { decode, type Entry } from './entry.ts';
import { describeLibrary, type Library, type Pathway } from './library.ts';
import { usesFingerprints, type Found, type Match } from './search.ts';

const FINGERPRINTS =
  'Pearson’s correlation of pathway fingerprints (sums of normal scores over the root of the set’s size)';
const PEF = 'Pearson’s correlation of pathway enrichment factors (Beltrame et al. 2009)';

export const MEASURE_WORDS: Record<SearchSettings['measure'], { label: string; method: string }> = {
  combined: {
    label: 'Fingerprint and enrichment',
    method: `three parts of ${FINGERPRINTS} to one part of ${PEF}`,
  },
  balanced: { label: 'Balanced fingerprint', method: FINGERPRINTS },
  fingerprint: { label: 'Plain fingerprint (Pearson)', method: FINGERPRINTS },
  pef: { label: 'Enrichment factors (PEF, Pearson)', method: PEF },
  jaccard: {
    label: 'Barcode (sBEF, signed Jaccard)',
    method: 'the signed Jaccard index of pathway barcodes (Beltrame et al. 2009)',
  },
  euclidean: {
    label: 'Barcode (sBEF, Euclidean)',
    method: '1/(1 + d) for the Euclidean distance d of pathway barcodes (Beltrame et al. 2009)',
  },
};

/** A fingerprint is a z-score, and one this large is said to have moved. */
export const MOVED = 2;

/** A pathway that moved in both signatures, with its fingerprint or PEF in each. */
export interface Pairing {
  pathway: Pathway;
  query: number;
  match: number;
}

/** For each pathway of the search, the value of one that moved, and otherwise 0. */
function movements(found: Found, library: Library, entry: Entry, columns: Int32Array) {
  const { fingerprint, pef, sbef } = decode(entry, library.pathways.length);
  const moved = new Float64Array(found.space.pathways.length);
  const continuous = usesFingerprints(found.options);
  columns.forEach((column, i) => {
    if (column < 0) return;
    if (continuous && Math.abs(at(fingerprint, i)) >= MOVED) moved[column] = at(fingerprint, i);
    if (!continuous && sbef[i]) moved[column] = at(pef, i) || at(sbef, i);
  });
  return moved;
}

/** Gives the pathways on which a match agrees with the query and disagrees, strongest first. */
export function agreementIn(
  found: Found,
): (match: Match) => Record<'agree' | 'disagree', Pairing[]> {
  const { library, query, space } = found;
  const ours = movements(found, query.from, query.entry, space.queryColumns);
  const product = (each: Pairing) => each.query * each.match;
  return ({ entry }) => {
    const theirs = movements(found, library, entry, space.columns);
    const both: Pairing[] = [];
    space.pathways.forEach((pathway, i) => {
      if (ours[i] && theirs[i]) both.push({ pathway, query: at(ours, i), match: at(theirs, i) });
    });
    both.sort((a, b) => Math.abs(product(b)) - Math.abs(product(a)));
    return {
      agree: both.filter((each) => product(each) > 0),
      disagree: both.filter((each) => product(each) < 0),
    };
  };
}

function noteOnStudies(entries: readonly Entry[], text: string, important = false): Note[] {
  const studies = unique(entries.map(({ study }) => study));
  const count = counted(entries.length, 'signature');
  return noteOn('sets', studies, () => `${count} ${text} From:`, important);
}

function notesOnSharing({ query, tested, similar, opposite }: Found): Note[] {
  const listed = [...similar, ...opposite];
  const { collection, organism } = query.entry;
  const partial = listed.filter(
    ({ shared, entry }) => shared < tested || entry.collection !== collection,
  );
  const counts = partial.map(({ shared }) => shared);
  const range = unique([Math.min(...counts), Math.max(...counts)]).map(whole);
  const foreign = listed
    .map(({ entry }) => entry)
    .filter((entry) => entry.organism && organism && entry.organism !== organism);
  return [
    ...noteOnStudies(
      partial.map(({ entry }) => entry),
      `in the results had other gene sets or measured other genes, and so had only the shared pathways compared: ${range.join(' to ')} of the query’s ${whole(tested)}.`,
      counts.some((count) => count < tested),
    ),
    ...noteOnStudies(
      foreign,
      `in the results came from another organism than the query’s ${organism}: ${examples(unique(foreign.map((entry) => entry.organism)))}.`,
      true,
    ),
  ];
}

export function searchNotes(found: Found): Note[] {
  const { query, options, skipped, fewestShared, compared } = found;
  const say = (when: boolean, text: string, important = false): Note[] =>
    when ? [{ topic: 'test', text, important }] : [];
  return [
    ...say(
      query.entry.calls === 0,
      `The query is an empty signature: it calls no pathway. ${usesFingerprints(options) ? 'Its matches rest on weaker shifts, so read their p-values.' : 'Only a fingerprint measure can use its weaker shifts.'}`,
      true,
    ),
    ...notesOnSharing(found),
    ...noteOnStudies(
      skipped.unshared,
      `not compared, for sharing fewer than ${fewestShared} pathways with the query. Pathways are shared if they have the same name and mostly the same genes; to compare more, make the query with the library’s gene sets.`,
      true,
    ),
    ...noteOnStudies(skipped.empty, 'not compared, because two empty signatures never match.'),
    ...noteOnStudies(
      skipped.undefined,
      'not compared, because one side has nothing for this measure to compare on the shared pathways.',
    ),
    ...say(
      learns(options) && !found.balanced && compared > 0,
      'The library has too few signatures on these pathways to learn from (under 20), so the values were compared as they are, without balancing.',
    ),
  ];
}

export function searchMethods({ library, options, balanced }: Found): string {
  return [
    `A library of ${describeLibrary(library)}, was searched by ${MEASURE_WORDS[options.measure].method}, over the pathways that each pair of signatures shared.`,
    balanced
      ? 'Each pathway was first scaled by its size over the library, and the leading principal components of the library’s fingerprints were levelled; a match also had to lean the same way in the raw fingerprints.'
      : '',
    options.exclude === 'study' ? 'Signatures of the query’s own study were left out.' : '',
    'The correlation of the fingerprints was tested against the null that the query’s ratios fall on genes at random, by a t test whose degrees of freedom allow for the overlap of pathways (after Clifford, Richardson and Hémon 1989), with Bonferroni’s adjustment for the number of signatures compared.',
  ]
    .filter(Boolean)
    .join(' ');
}

const MOST_NAMED = 20;
const HEADER = [
  ...['query', 'match', 'rank', 'similarity', 'z_library', 'shared'],
  ...['fingerprint_r', 'chance_r', 'p', 'p_adjusted'],
  ...['query_study', 'study', 'condition', 'description', 'organism', 'collection'],
  ...['n_agree', 'n_disagree', 'agree', 'disagree'],
];

function* rowsOf(all: readonly Found[], side: 'similar' | 'opposite'): Generator<Row> {
  const named = (pairings: Pairing[]) =>
    pairings
      .slice(0, MOST_NAMED)
      .map(({ pathway, query }) => `${pathway.name} (${query > 0 ? 'up' : 'down'})`)
      .join('; ');
  yield HEADER;
  for (const found of all) {
    const [query, agreement] = [found.query.entry, agreementIn(found)];
    for (const [i, match] of found[side].entries()) {
      const { entry, similarity, correlation, p, pAdjusted, chance, z, shared } = match;
      const { agree, disagree } = agreement(match);
      yield [
        ...[query.sample, entry.sample, i + 1, similarity, z, shared],
        ...[correlation, chance, p, pAdjusted],
        ...[query.study, entry.study, entry.condition, entry.description],
        ...[entry.organism, entry.collection],
        ...[agree.length, disagree.length, named(agree) || null, named(disagree) || null],
      ];
    }
  }
}

export function searchOutputs(all: readonly Found[]): Outputs {
  return {
    'matches.tsv': table(() => rowsOf(all, 'similar')),
    'opposites.tsv': table(() => rowsOf(all, 'opposite')),
  };
}
