import type { GeneSets, Range } from '../../wasm/core.ts';
import { at, pick, unique } from '../collections.ts';
import { counted, InputError, noteOn, whole, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { mapGently, type Work } from '../work.ts';
import type { Genes } from './genes.ts';
import { joined } from './rows.ts';
import type { GeneSet } from './source.ts';

export interface MatchedSet {
  name: string;
  /** For people. */
  title: string;
  description: string;
  /** How many genes it lists, measured or not. */
  listed: number;
  /** Its measured genes, ascending, as positions in `Pathways.genes`. */
  members: Int32Array;
  /** As its file defines it. */
  source: GeneSet;
}

export interface Pathways {
  sets: MatchedSet[];
  /** Only the genes that some set holds. */
  genes: Pick<Genes, 'names' | 'rows' | 'recipe'>;
  notes: Note[];
}

/** Sets as the core takes them. */
export function flatten(sets: readonly Pick<MatchedSet, 'members'>[], range?: Range): GeneSets {
  const members = sets.slice(range?.begin, range?.end).map((set) => set.members);
  let end = 0;
  return {
    starts: Int32Array.from([0, ...members.map(({ length }) => (end += length))]),
    members: joined(members),
  };
}

/** Drops exact repeats, and numbers different sets that share a name. */
async function distinguish(
  work: Work,
  all: readonly GeneSet[],
): Promise<{ sets: GeneSet[]; notes: Note[] }> {
  const sets = new Map<string, GeneSet>();
  const repeats: string[] = [];
  const renamed: string[] = [];
  const content = ({ genes }: GeneSet) => unique(genes).sort().join('\t');
  // For each name that recurs, the label given to each content.
  const versions = new Map<string, Map<string, string>>();
  await mapGently(work, all, (set) => {
    const first = sets.get(set.name);
    if (!first) return sets.set(set.name, set);
    const labels = versions.get(set.name) ?? new Map([[content(first), set.name]]);
    versions.set(set.name, labels);
    const known = labels.get(content(set));
    if (known) return repeats.push(known);
    let name = set.name;
    for (let copy = labels.size + 1; sets.has(name); copy++) name = `${set.name} (${copy})`;
    labels.set(content(set), name);
    renamed.push(name);
    return sets.set(name, {
      ...set,
      name,
      title: set.title && set.title + name.slice(set.name.length),
    });
  });
  return {
    sets: [...sets.values()],
    notes: [
      ...noteOn('sets', repeats, (n) => `${counted(n, 'set')} listed twice and used once.`),
      ...noteOn(
        'sets',
        renamed,
        (n) => `${counted(n, 'set')} numbered, for sharing a name with a different set.`,
        true,
      ),
    ],
  };
}

/** Finds each set's measured genes, and keeps the sets of a size to test. */
export async function matchSets(
  work: Work,
  all: readonly GeneSet[],
  genes: Genes,
  { minSize, maxSize }: Pick<Settings, 'minSize' | 'maxSize'>,
): Promise<Pathways> {
  const { sets, notes } = await distinguish(work, all);
  // Each member is looked up once. One that is not measured is numbered on from the last gene.
  const measured = genes.names.length;
  const unmeasured: string[] = [];
  const numbers = new Map<string, number>();
  const lastSeenIn = Array<number>(measured).fill(-1);
  const matched = await mapGently(work, sets, (source, set) => {
    const { name, title, description, genes: members } = source;
    const found: number[] = [];
    let listed = 0;
    for (const member of members) {
      let gene = numbers.get(member);
      if (gene === undefined) {
        gene = genes.find(member) ?? measured + unmeasured.push(member) - 1;
        numbers.set(member, gene);
      }
      if (lastSeenIn[gene] === set) continue;
      lastSeenIn[gene] = set;
      listed++;
      if (gene < measured) found.push(gene);
    }
    return {
      name,
      title: title ?? name.replaceAll('_', ' '),
      description,
      listed,
      members: new Int32Array(found).sort(),
      source,
    };
  });

  const tooSmall = ({ members }: MatchedSet) => members.length < minSize;
  const tooLarge = ({ members }: MatchedSet) => members.length > (maxSize ?? Infinity);
  const kept = matched.filter((set) => !tooSmall(set) && !tooLarge(set));
  if (kept.length === 0) {
    const sizes = Int32Array.from(matched, ({ members }) => members.length).sort();
    throw new InputError(
      `No set has ${maxSize === null ? `at least ${minSize}` : `${minSize} to ${maxSize}`} usable genes; they have ${whole(at(sizes, 0))} to ${whole(at(sizes, sizes.length - 1))}. Change the size limits, or check that the sets suit this organism and platform.`,
    );
  }

  const isUsed = new Uint8Array(genes.names.length);
  await mapGently(work, kept, ({ members }) => {
    for (const gene of members) isUsed[gene] = 1;
  });
  const used = [...isUsed.keys()].filter((gene) => isUsed[gene]);
  const renumbered = new Int32Array(isUsed.length);
  used.forEach((gene, position) => (renumbered[gene] = position));

  const sized = ({ name, members, listed }: MatchedSet) =>
    `${name} (${members.length} of ${listed})`;
  return {
    sets: await mapGently(work, kept, (set) => ({
      ...set,
      members: set.members.map((gene) => at(renumbered, gene)),
    })),
    genes: { names: pick(genes.names, used), rows: pick(genes.rows, used), recipe: genes.recipe },
    notes: [
      ...notes,
      ...noteOn(
        'sets',
        matched.filter(tooSmall).map(sized),
        (n) => `${counted(n, 'set')} not tested, for having fewer than ${minSize} usable genes.`,
      ),
      ...noteOn(
        'sets',
        matched.filter(tooLarge).map(sized),
        (n) =>
          `${counted(n, 'set')} not tested, for having more than ${maxSize ?? 0} usable genes.`,
      ),
      ...noteOn(
        'sets',
        unmeasured,
        (n) => `${counted(n, 'gene')} in the sets not measured, or not usable.`,
      ),
    ],
  };
}
