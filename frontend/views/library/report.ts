import { nameOf } from '../../analysis/library/entry.ts';
import {
  agreementIn,
  searchMethods,
  searchNotes,
  type Pairing,
} from '../../analysis/library/matches.ts';
import type { Found, Match } from '../../analysis/library/search.ts';
import { formatP, formatSigned } from '../../analysis/wording.ts';
import { counted } from '../../messages.ts';
import type { Work } from '../../work.ts';
import type { Section } from '../share/ReportPage.tsx';
import { getState } from '../state/store.ts';
import { useSeeking } from './actions.ts';
import { useOwn } from './own.ts';
import { combine, openShelves } from './shelves.ts';

function tableOf(found: Found, caption: string, matches: Match[]) {
  const agreement = agreementIn(found);
  const named = (pairings: Pairing[]) =>
    pairings
      .slice(0, 3)
      .map(({ pathway }) => pathway.title)
      .join('; ');
  const rows = matches.map((match) => {
    const { entry, similarity, pAdjusted } = match;
    const { agree, disagree } = agreement(match);
    return [
      nameOf(entry),
      entry.condition,
      formatSigned(similarity),
      formatP(pAdjusted),
      named(agree),
      named(disagree),
    ];
  });
  const head = ['Signature', 'Condition', 'Similarity', 'Adjusted p', 'Agree on', 'Disagree on'];
  return rows.length > 0 ? [{ caption, rows: [head, ...rows] }] : [];
}

/** The search that is open, if there is one. */
export async function librarySection(work: Work): Promise<Section | null> {
  const { query, hidden } = useSeeking.getState();
  if (!query) return null;
  const shelves = (await openShelves(work)).shelves.filter((shelf) => !hidden.includes(shelf));
  const { searcher } = await combine(work, useOwn.getState().library, shelves);
  const { search, seed } = getState().settings;
  const found = await searcher.search(work, query, { ...search, seed });
  return {
    title: 'Similar signatures',
    paragraphs: [
      `${nameOf(query.entry)} was compared with ${counted(found.compared, 'signature')}.`,
      ...shelves.map(({ title, credit }) => (credit ? `${title}: ${credit}` : `${title}.`)),
    ],
    tables: [
      ...tableOf(found, 'Most alike', found.similar.slice(0, 10)),
      ...tableOf(found, 'Most opposite', found.opposite.slice(0, 5)),
    ],
    notes: searchNotes(found),
    methods: searchMethods(found),
  };
}
