import { Command, Option } from 'commander';
import { nameOf, type Entry } from '../../analysis/library/entry.ts';
import { describeLibrary, type Library } from '../../analysis/library/library.ts';
import { searchMethods, searchNotes, searchOutputs } from '../../analysis/library/matches.ts';
import { Searcher, type Found, type SearchOptions } from '../../analysis/library/search.ts';
import { notesOutput } from '../../analysis/outputs.ts';
import { unique } from '../../collections.ts';
import { counted, examples, InputError, quoted, type Note } from '../../messages.ts';
import { DEFAULT_SEARCH, EXCLUSIONS, MEASURES, MOST_MATCHES } from '../../settings/search.ts';
import { addWork } from '../job.ts';
import { openLibraries } from '../libraries.ts';
import { wholeNumber } from '../options.ts';

interface Flags extends SearchOptions {
  library: string[];
  query: string;
  sample?: string[];
}

const MOST_PRINTED = 20;

export const command = new Command('search')
  .description('find the signatures of a library that are most like each query, and most unlike it')
  .requiredOption('--library <file...>', '.eplib files, or folders of them')
  .requiredOption('--query <file>', 'an .eplib file, each of whose signatures is a query')
  .option('--sample <name...>', 'use only these signatures of the query file')
  .addOption(
    new Option('--measure <name>', 'of similarity')
      .choices(MEASURES)
      .default(DEFAULT_SEARCH.measure),
  )
  .option('--top <n>', 'matches to list each way', wholeNumber(1, MOST_MATCHES), DEFAULT_SEARCH.top)
  .addOption(
    new Option('--exclude <what>', 'leave out the query itself, or its whole study')
      .choices(EXCLUSIONS)
      .default('none'),
  );

function chosenIn({ entries }: Library, { query, sample: wanted }: Flags): readonly Entry[] {
  if (entries.length === 0) throw new InputError(`${query} holds no signatures to search with.`);
  const names = entries.map(({ sample }) => sample);
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(
      `${query} has no signature ${quoted(unknown)}. It has ${examples(names)}.`,
    );
  return entries.filter(({ sample }) => wanted?.includes(sample) ?? true);
}

function headline({ query, similar: [best] }: Found): string {
  const outcome = best
    ? `most like ${nameOf(best.entry)} (${best.similarity.toFixed(2)}; adjusted p ${best.pAdjusted.toPrecision(2)})`
    : 'no match; notes.txt says what was compared';
  return `${nameOf(query.entry)}: ${outcome}.`;
}

function notesOf(found: Found): Note[] {
  const name = nameOf(found.query.entry);
  return searchNotes(found).map((note) => ({ ...note, text: `${name}: ${note.text}` }));
}

addWork(command, async (work) => {
  const flags = command.opts<Flags>();
  const { library: from } = await openLibraries(work, [flags.query]);
  const queries = chosenIn(from, flags);
  const { library, notes } = await openLibraries(work, flags.library);
  if (library.entries.length === 0)
    throw new InputError('The library holds no signatures. Give another with --library.');

  const searcher = new Searcher(library);
  const all: Found[] = [];
  for (const entry of queries) all.push(await searcher.search(work, { from, entry }, flags));
  if (all.every(({ space, fewestShared }) => space.covered < fewestShared)) {
    const sets = ({ pathways }: Library) =>
      examples(unique(pathways.map((each) => each.collection)));
    throw new InputError(
      `The query (${sets(from)}) and the library (${sets(library)}) share too few pathways to be compared. Make the query with the library’s gene sets, by --sets.`,
    );
  }

  const methods = unique(all.map(searchMethods)).map((text): Note => ({ topic: 'test', text }));
  const cautioned = all.filter((found) => searchNotes(found).some(({ important }) => important));
  return {
    outputs: {
      ...searchOutputs(all),
      'notes.txt': notesOutput([...methods, ...notes, ...all.flatMap(notesOf)]),
    },
    summary: [
      `Searched ${describeLibrary(library)}, with ${counted(all.length, 'query', 'queries')}.`,
      ...all.slice(0, MOST_PRINTED).map(headline),
      ...(cautioned.length > 0
        ? [
            `Read notes.txt on ${counted(cautioned.length, 'query', 'queries')}: some signatures are empty, of another organism, or compared only on the pathways they share.`,
          ]
        : []),
    ],
  };
});
