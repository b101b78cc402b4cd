import { at, countOf, indicesOf, positionsOf, unique } from '../collections.ts';
import { counted, examples, InputError, noteOn, quoted, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import type { Work } from '../work.ts';
import { rearrange, subset, typeColumn, type Column, type Samples } from './columns.ts';
import { combineColumns, type Given } from './combine.ts';
import type { Gathered } from './gather.ts';
import { findKey, type Key } from './key.ts';
import type { NameMatch } from './names.ts';
import type { Sheet, Source, TextColumn } from './source.ts';

export type JoinSettings = Pick<Settings, 'clsLabels' | 'sampleType' | 'sampleColumn'>;

/** The column that holds each sample's own name. */
export const NAME_COLUMN = 'sample';

interface Attachment {
  columns: TextColumn[];
  /** For each sample, its row of those columns, or -1. */
  rows: number[];
  /** Samples that the user chose not to use. */
  unwanted: number[];
  notes: Note[];
}

function refuseDuplicates(file: string, names: string[]): void {
  const nameless = names.indexOf('');
  if (nameless >= 0)
    throw new InputError(`${file}: sample ${nameless + 1} has no name. Give it one.`);
  for (const [name, [first = 0, second]] of positionsOf(names)) {
    if (second === undefined) continue;
    throw new InputError(
      `${file}: samples ${first + 1} and ${second + 1} are both named ${quoted(name)}. Give each its own name.`,
    );
  }
}

function attachByPosition(
  file: string,
  sheet: Sheet & { by: 'position' },
  samples: Samples,
  settings: JoinSettings,
): Attachment {
  const first = (columns: TextColumn[]) => columns[0]?.cells ?? [];
  const wrong = sheet.columns.find(({ cells }) => cells.length !== samples.names.length);
  if (wrong) {
    throw new InputError(
      `${file} has ${counted(wrong.cells.length, 'label')} but the expression table has ${counted(samples.names.length, 'sample')}. A CLS file needs one label for each, in the same order.`,
    );
  }
  const { byAppearance } = sheet;
  if (byAppearance && settings.clsLabels === 'ask') {
    const reading = (columns: TextColumn[]) =>
      `${at(samples.names, 0)} is ${quoted(at(first(columns), 0))}`;
    throw new InputError(
      `${file} gives its classes as numbers, which can be read in two ways that put the samples in different groups. Which is right?`,
      {
        choices: [
          {
            label: `${reading(sheet.columns)} (numbers count along line 2)`,
            patch: { clsLabels: 'index' },
          },
          {
            label: `${reading(byAppearance)} (line 2 is in order of appearance)`,
            patch: { clsLabels: 'appearance' },
          },
        ],
      },
    );
  }
  const columns =
    byAppearance && settings.clsLabels === 'appearance' ? byAppearance : sheet.columns;
  const given = samples.names.map((name, j) => `${name}: ${first(columns)[j] ?? ''}`);
  return {
    columns,
    rows: indicesOf(samples.names),
    unwanted: [],
    notes: noteOn(
      'samples',
      given,
      () => `${file} labels the samples in the order of the expression table.`,
    ),
  };
}

/** Samples to leave out so that each of the sheet's short names fits only one. */
function settleSampleTypes(
  file: string,
  match: NameMatch,
  names: string[],
  sampleType: string | null,
): number[] {
  const rowOf = match.rows.map((rows, j) => (match.endings[j] === null ? null : String(rows[0])));
  const clashes = [...positionsOf(rowOf).values()].filter((sharing) => sharing.length > 1);
  if (clashes.length === 0 || sampleType === 'all') return [];

  const types = unique(match.endings.filter((ending) => ending !== null)).sort();
  const wanted = (j: number) => match.endings[j] === sampleType?.toLowerCase();
  const chosen = types.some((type) => type === sampleType?.toLowerCase());
  const open = clashes.find((sharing) => !chosen || countOf(sharing, wanted) > 1);
  if (!open) return indicesOf(names).filter((j) => match.endings[j] !== null && !wanted(j));
  const offered = chosen || types.length > 8 ? [] : types;
  throw new InputError(
    `One row of ${file} fits several samples, such as ${examples(open.map((j) => at(names, j)))}. Which should be used? To tell them apart, put their full names in the sheet.`,
    {
      choices: [
        ...offered.map((type) => ({ label: `Use type ${type}`, patch: { sampleType: type } })),
        { label: 'Use them all, as repeated samples', patch: { sampleType: 'all' } },
      ],
    },
  );
}

function attachByName(
  file: string,
  { columns, key, direct, match }: Key,
  samples: Samples,
  settings: JoinSettings,
): Attachment {
  const others = columns.filter((column) => column !== key);
  match.rows.forEach((rows, j) => {
    const differing =
      rows.length > 1 &&
      (match.partial ? columns : others).find(
        ({ cells }) => unique(rows.map((row) => cells[row])).length > 1,
      );
    if (!differing) return;
    throw new InputError(
      `${file} has ${rows.length} rows for sample ${quoted(at(samples.names, j))}, which differ in column ${quoted(differing.name)}. Keep one row for each sample.`,
    );
  });

  const unwanted = direct ? settleSampleTypes(file, match, samples.names, settings.sampleType) : [];
  const rows = match.rows.map(([row = -1]) => row);
  const used = new Set(match.rows.flat());
  const respelled = samples.names.flatMap((name, j) => {
    const spelling = key.cells[at(rows, j)];
    return direct && spelling !== undefined && spelling !== name ? [`${name} = ${spelling}`] : [];
  });
  return {
    columns: key.name.toLowerCase() === NAME_COLUMN && !match.partial ? others : columns,
    rows,
    unwanted,
    notes: [
      {
        topic: 'samples',
        text: `${counted(rows.filter((row) => row !== -1).length, 'sample')} matched to ${file} by its column ${quoted(key.name)}.`,
      },
      ...noteOn(
        'samples',
        respelled,
        (n) => `${counted(n, 'sample')} matched to ${file} under another spelling.`,
      ),
      ...noteOn(
        'samples',
        unwanted.map((j) => at(samples.names, j)),
        (n) => `${counted(n, 'sample')} of other types removed.`,
      ),
      ...noteOn(
        'samples',
        samples.names.filter((_, j) => rows[j] === -1),
        (n) => `${counted(n, 'sample')} with no row in ${file}.`,
        true,
      ),
      ...noteOn(
        'samples',
        key.cells.filter((cell, row) => cell && !used.has(row)),
        (n) => `${counted(n, 'row')} of ${file} with no expression data.`,
      ),
    ],
  };
}

/** Takes the next sheet. One may join through another's column, so the surest match goes first. */
async function attachNext(
  work: Work,
  waiting: { file: string; sheet: Sheet }[],
  samples: Samples,
  settings: JoinSettings,
): Promise<Attachment & { file: string }> {
  const keys: (Key | undefined)[] = [];
  for (const [i, { file, sheet }] of waiting.entries()) {
    if (sheet.by === 'position') {
      waiting.splice(i, 1);
      return { file, ...attachByPosition(file, sheet, samples, settings) };
    }
    keys.push(await findKey(work, file, sheet.columns, samples, settings.sampleColumn));
    if (keys[i]?.match.partial === false) break;
  }
  const sure = keys.findIndex((key) => key?.match.partial === false);
  const next = sure >= 0 ? sure : Math.max(0, keys.findIndex(Boolean));
  const { file, sheet } = at(waiting.splice(next, 1), 0);
  const key = keys[next];
  if (key) return { file, ...attachByName(file, key, samples, settings) };
  throw new InputError(
    `No column of ${file} names the samples. It starts with ${examples(sheet.columns[0]?.cells ?? [], 3)}, but the expression table has ${examples(samples.names, 3)}. Use the same names in both.`,
  );
}

/** Gives each of the table's samples what the sheets say about it, by name. */
export async function joinSamples(
  work: Work,
  table: Gathered,
  sources: readonly Source[],
  settings: JoinSettings,
): Promise<{ samples: Samples; notes: Note[] }> {
  const names = table.expression.samples;
  refuseDuplicates(table.file, names);
  const named: Column = { name: NAME_COLUMN, labels: names, numbers: null };
  const own: Column[] = [];
  for (const text of table.described) own.push(await typeColumn(work, text));
  const known: Samples = { names, positions: indicesOf(names), columns: [named, ...own] };

  const given: Given[] = [];
  const notes: Note[] = [];
  const unwanted = new Set<number>();
  const waiting = sources.flatMap(({ file, sheet }) => (sheet ? [{ file: file.name, sheet }] : []));
  while (waiting.length > 0) {
    const attachment = await attachNext(work, waiting, known, settings);
    for (const text of attachment.columns) {
      const column = rearrange(await typeColumn(work, text), attachment.rows);
      known.columns.push(column);
      given.push({ column, file: attachment.file });
    }
    for (const j of attachment.unwanted) unwanted.add(j);
    notes.push(...attachment.notes);
  }

  const combined = combineColumns(
    named,
    given,
    own.map((column) => ({ column, file: table.file })),
  );
  notes.push(...combined.notes);
  const kept = known.positions.filter((j) => !unwanted.has(j));
  return { samples: subset({ ...known, columns: combined.columns }, kept), notes };
}
