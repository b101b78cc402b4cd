// The sets that signatures are made of.
import { COLLECTIONS } from '../../catalogue.ts';
import { at } from '../../collections.ts';
import { counted, examples, InputError, noteOn, whole, type Note } from '../../messages.ts';
import type { Genes } from '../../study/genes.ts';
import { baseName } from '../../study/read/file-names.ts';
import { matchSets } from '../../study/sets.ts';
import type { Source } from '../../study/source.ts';
import { mapGently, type Work } from '../../work.ts';
import type { StudyInput } from './ratios.ts';
import type { SignatureSet } from './signature.ts';

export interface TestedSet extends SignatureSet {
  /** Its measured genes, as positions among all of the study's. */
  members: Int32Array;
}

function collectionOf({ file }: Source): string {
  return COLLECTIONS.find(({ name }) => name === file.name)?.title ?? baseName(file.name);
}

/** Every set of a size to test. */
export async function matchPathways(
  work: Work,
  { sources, settings }: StudyInput,
  genes: Genes,
): Promise<{ sets: TestedSet[]; notes: Note[] }> {
  const all = sources.flatMap((source) => {
    const collection = collectionOf(source);
    return source.sets?.map((set) => ({ ...set, collection })) ?? [];
  });
  const matched = await matchSets(work, all, genes, settings);
  const collections = new Map(all.map((set) => [set.genes, set.collection]));
  const places = new Map(genes.names.map((name, gene) => [name, gene]));
  const amongAll = matched.genes.names.map((name) => places.get(name) ?? -1);
  const sets = await mapGently(work, matched.sets, ({ name, title, source, members }) => ({
    name,
    title,
    collection: collections.get(source.genes) ?? '',
    genes: source.genes,
    members: members.map((gene) => at(amongAll, gene)),
  }));
  return { sets, notes: matched.notes };
}

/** The chosen sets, by name or title in any letter case. Null chooses all. */
export function choosePathways(
  all: TestedSet[],
  chosen: readonly string[] | null,
): { sets: TestedSet[]; notes: Note[] } {
  if (!chosen) return { sets: all, notes: [] };
  const names = new Set(all.map(({ name }) => name));
  const fold = (text: string) => text.normalize().trim().toLowerCase();
  const exact = new Set(chosen);
  const loose = new Set(chosen.filter((name) => !names.has(name)).map(fold));
  const spellings = ({ name, title }: TestedSet) => [fold(name), fold(title)];
  const sets = all.filter(
    (set) => exact.has(set.name) || spellings(set).some((spelling) => loose.has(spelling)),
  );
  if (sets.length === 0) {
    throw new InputError(
      `None of the chosen pathways (${examples(chosen)}) is among the sets that can be tested, such as ${examples([...names], 3)}. Choose others.`,
    );
  }
  const found = new Set(sets.flatMap(spellings));
  const text = `Only the ${whole(sets.length)} chosen of ${counted(all.length, 'pathway')} are tested and adjusted for.`;
  return {
    sets,
    notes: [
      { topic: 'sets', text },
      ...noteOn(
        'sets',
        chosen.filter((name) => !found.has(fold(name))),
        (n) => `${counted(n, 'chosen pathway')} not among the sets that can be tested.`,
        true,
      ),
    ],
  };
}
