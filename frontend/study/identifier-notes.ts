// Tells what became of the names of the rows and of the sets' members.
import { unique } from '../collections.ts';
import { counted, noteOn, whole, type Note } from '../messages.ts';
import { breathe, mapGently, type Work } from '../work.ts';
import type { GeneTable } from './gene-tables.ts';
import type { Match } from './members.ts';
import type { Naming } from './naming.ts';

const FROM_DATE = 'restored from a date, into which a spreadsheet had turned the symbol.';

/** Names under headings, each of which becomes a note. */
class Lists<Heading> {
  readonly #lists = new Map<Heading, string[]>();

  of(heading: Heading): string[] {
    let list = this.#lists.get(heading);
    if (!list) this.#lists.set(heading, (list = []));
    return list;
  }
}

/** `rows` has a naming for each row that has a name, and `table` is that of their organism. */
export async function noteRows(
  work: Work,
  rows: readonly (Naming | undefined)[],
  table: GeneTable | null,
): Promise<Note[]> {
  const lists = new Lists<Naming['how']>();
  let mapped = 0;
  await mapGently(work, rows, (row) => {
    if (!row) return;
    const { name, gene, how, candidates } = row;
    if (how === 'symbol' || how === 'identifier' || how === 'alias' || how === 'date') {
      mapped++;
      if (gene !== name) lists.of(how).push(`${name} → ${gene ?? ''}`);
    } else lists.of(how).push(candidates ? `${name} (${candidates.join(' or ')})` : name);
  });
  const note = (how: Naming['how'], text: string, important = false) =>
    noteOn('genes', lists.of(how), (n) => `${counted(n, 'row')} ${text}`, important);

  const genes = `${table?.organism ?? ''} genes`;
  const count: Note = {
    topic: 'genes',
    text: `${whole(mapped)} of ${counted(rows.length, 'row')} map to ${genes}.`,
  };
  return [
    ...(table
      ? [
          count,
          ...note('unknown', `not in the table of ${genes}, so matched to the sets by name alone.`),
        ]
      : []),
    ...note('identifier', 'named by symbol, from an Ensembl or Entrez ID or a joined name.'),
    ...note('symbol', 'respelled as the official symbol.'),
    ...note('alias', 'renamed from a former symbol or alias.'),
    ...note('date', FROM_DATE),
    ...note('ambiguous', 'not renamed, as the alias belongs to several genes.'),
    ...note('taken', 'not renamed, as another row could stand for the same gene.'),
    ...note(
      'ambiguous date',
      'dropped as ambiguous: a spreadsheet turned the symbol into a date that fits several genes. Retype such symbols to keep them.',
      true,
    ),
  ];
}

/** For rows of no known organism. `theirs` is the table of the sets' organism. */
export function noteStrangers(rows: number, theirs: GeneTable | null): Note {
  const text = `${counted(rows, 'row')} compared with the sets by name alone, as they are not recognised as human, mouse or rat genes.`;
  if (!theirs) return { topic: 'genes', text };
  return {
    topic: 'genes',
    text: `${text} The sets hold ${theirs.organism} genes, and a shared name need not be the same gene. Add sets for your organism.`,
    important: true,
  };
}

/** Of rodent genes, those that human sets know by another name and those that they cannot reach. */
async function noteOrthologs(
  work: Work,
  matches: ReadonlyMap<string, Match>,
  genes: readonly (string | null)[],
  table: GeneTable,
): Promise<Note[]> {
  const reached = new Set([...matches.values()].map(({ gene }) => gene));
  const lists = new Lists<'renamed' | 'left over'>();
  await mapGently(work, unique(genes), (gene) => {
    if (gene === null) return;
    const human = table.toHuman(gene);
    if (human && table.fromHuman(human) === gene) {
      if (human !== gene.toUpperCase()) lists.of('renamed').push(`${gene} → ${human}`);
    } else if (!reached.has(gene)) lists.of('left over').push(gene);
  });
  const note = (list: string[], text: string) =>
    noteOn('genes', list, (n) => `${counted(n, `${table.organism} gene`)} ${text}`);
  return [
    ...note(lists.of('renamed'), 'with a human ortholog whose name differs by more than case.'),
    ...note(lists.of('left over'), 'left over, for being no human gene’s closest ortholog.'),
  ];
}

/** `genes` are those of the rows, and `table` is that of their organism. */
export async function noteMembers(
  work: Work,
  matches: ReadonlyMap<string, Match>,
  genes: readonly (string | null)[],
  table: GeneTable | null,
): Promise<Note[]> {
  await breathe(work);
  const lists = new Lists<Match['how'] | 'ortholog'>();
  const others = new Set<string>();
  matches.forEach(({ gene, how, from }, member) => {
    if (gene === member) return;
    if (from) others.add(from);
    lists.of(from ? 'ortholog' : how).push(gene ? `${member} → ${gene}` : member);
  });
  const note = (how: Match['how'], text: string) =>
    noteOn('sets', lists.of(how), (n) => `${counted(n, 'name')} in the sets ${text}`);

  // A few names in any large collection are spelled like another organism's.
  const across = lists.of('ortholog').length >= Math.min(50, 0.2 * matches.size);
  const theirs = [...others].sort().join(' or ');
  return [
    ...note('name', 'matched to a row that is spelled differently.'),
    ...note('identifier', 'matched through an Ensembl or Entrez ID.'),
    ...note('alias', 'matched as a former symbol or alias.'),
    ...note('date', FROM_DATE),
    ...note('ambiguous', 'not matched, for being an alias or date that fits several genes.'),
    ...noteOn(
      'genes',
      lists.of('ortholog'),
      (n) =>
        `The rows are ${table?.organism ?? ''} genes, so ${counted(n, `${theirs} gene`)} in the sets ${n > 1 ? 'are' : 'is'} matched through orthologs: to the gene of the same name, or else the best supported one.`,
      across,
    ),
    ...(table && across && others.has('human')
      ? await noteOrthologs(work, matches, genes, table)
      : []),
  ];
}
