// Which pathways a query and a library can be compared on.
import type { GeneSets } from '../../../wasm/core.ts';
import { at, countOf } from '../../collections.ts';
import { joined } from '../../study/rows.ts';
import { mapGently, type Work } from '../../work.ts';
import { positionsIn, type Entry } from './entry.ts';
import type { Library, Pathway } from './library.ts';

/** A library's pathways, with the versions of one pathway taken together. */
export interface Kinds {
  /** The first version of each kind. */
  firsts: Pathway[];
  /** The kind of each of the library's pathways. */
  of: number[];
  named: Map<string, number[]>;
}

/** The pathways of one search. */
export interface Space {
  pathways: Pathway[];
  /** For each pathway of the library, its place in `pathways`, or -1. */
  columns: Int32Array;
  /** The same for the query's library. */
  queryColumns: Int32Array;
  /** How many of them the query has. */
  covered: number;
}

/** Releases of a collection differ by a few genes; two sets called "Cluster 1" may share none. */
function areVersions(a: Pathway, b: Pathway): boolean {
  if (a.genes.length === b.genes.length && a.genes.every((gene, i) => gene === b.genes[i]))
    return true;
  const genes = new Set(a.genes.map((gene) => gene.toUpperCase()));
  const common = countOf(b.genes, (gene) => genes.has(gene.toUpperCase()));
  return 2 * common >= Math.min(a.genes.length, b.genes.length);
}

function kindOf({ firsts, named }: Omit<Kinds, 'of'>, pathway: Pathway): number {
  return named.get(pathway.name)?.find((kind) => areVersions(at(firsts, kind), pathway)) ?? -1;
}

export async function kindsOf(work: Work, { pathways }: Library): Promise<Kinds> {
  const [firsts, named] = [[] as Pathway[], new Map<string, number[]>()];
  const of = await mapGently(work, pathways, (pathway) => {
    const kind = kindOf({ firsts, named }, pathway);
    if (kind >= 0) return kind;
    named.set(pathway.name, [...(named.get(pathway.name) ?? []), firsts.length]);
    return firsts.push(pathway) - 1;
  });
  return { firsts, of, named };
}

/** The kind, in another library, of each pathway of this one; -1 where that has none. */
export function kindsAmong(work: Work, kinds: Kinds, { pathways }: Library): Promise<number[]> {
  return mapGently(work, pathways, (pathway) => kindOf(kinds, pathway));
}

/**
 * The library's whole collections in which the query has a pathway, so that queries from different
 * platforms share one index. A query with under half of those is compared on its own pathways.
 */
export function spaceFor(
  library: Library,
  kinds: Kinds,
  queryKinds: number[],
  query: Entry,
): Space {
  const own = new Set(positionsIn(query.tested).map((i) => at(queryKinds, i)));
  own.delete(-1);
  const collections = new Set(
    library.pathways.filter((_, i) => own.has(at(kinds.of, i))).map((each) => each.collection),
  );
  const wide = new Set(
    kinds.of.filter((_, i) => collections.has(at(library.pathways, i).collection)),
  );
  const chosen = [...(2 * own.size < wide.size ? own : wide)].sort((a, b) => a - b);
  const places = new Map(chosen.map((kind, place) => [kind, place]));
  const placeOf = (kind: number) => places.get(kind) ?? -1;
  return {
    pathways: chosen.map((kind) => at(kinds.firsts, kind)),
    columns: Int32Array.from(kinds.of, placeOf),
    queryColumns: Int32Array.from(queryKinds, placeOf),
    covered: own.size,
  };
}

/** Pathways as the core takes them. */
export async function numberGenes(work: Work, pathways: readonly Pathway[]): Promise<GeneSets> {
  const numbers = new Map<string, number>();
  const numberOf = (gene: string) => {
    const number = numbers.get(gene) ?? numbers.size;
    numbers.set(gene, number);
    return number;
  };
  let end = 0;
  return {
    starts: Int32Array.from([0, ...pathways.map(({ genes }) => (end += genes.length))]),
    members: joined(
      await mapGently(work, pathways, ({ genes }) =>
        Int32Array.from(genes, (gene) => numberOf(gene.toUpperCase())),
      ),
    ),
  };
}
