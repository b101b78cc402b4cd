import { at, bestOf, countOf, indicesOf, positionsOf, unique } from '../collections.ts';
import { counted, examples, InputError, noteOn, quoted, type Note } from '../messages.ts';
import type { Settings } from '../settings.ts';
import { mapGently, type Work } from '../work.ts';
import { rearrange, subset, typeColumn, type Column, type Samples } from './columns.ts';
import { matchNames, type NameMatch } from './names.ts';
import type { Sheet, Source, TextColumn } from './source.ts';

export type JoinSettings = Pick<Settings, 'clsLabels' | 'sampleType'>;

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
  for (const [name, [first = 0, second]] of positionsOf(names)) {
    if (second === undefined) continue;
    throw new InputError(
      `${file}: samples ${first + 1} and ${second + 1} in the header are both named ${quoted(name)}. Give each column its own name.`,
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
  if (clashes.length === 0) return [];

  const types = unique(match.endings.filter((ending) => ending !== null)).sort();
  const wanted = (j: number) => match.endings[j] === sampleType?.toLowerCase();
  const chosen = types.some((type) => type === sampleType?.toLowerCase());
  const open = clashes.find((sharing) => !chosen || countOf(sharing, wanted) > 1);
  if (!open) return indicesOf(names).filter((j) => match.endings[j] !== null && !wanted(j));
  throw new InputError(
    `One row of ${file} fits several samples, such as ${examples(open.map((j) => at(names, j)))}. ${chosen ? 'Put the full sample names in the sheet.' : 'Which type of sample should be used? To use them all, put their full names in the sheet.'}`,
    {
      choices: chosen
        ? []
        : types
            .slice(0, 8)
            .map((type) => ({ label: `Use type ${type}`, patch: { sampleType: type } })),
    },
  );
}

async function findKey(work: Work, columns: TextColumn[], samples: Samples) {
  // Earlier sheets can supply the names too: a patient's row then serves all their samples.
  const anchors = samples.columns.filter(
    ({ name, labels, numbers }) =>
      name === NAME_COLUMN || (!numbers && unique(labels).length * 4 > labels.length),
  );
  const keys = columns.filter(({ cells }) => unique(cells).length * 2 > countOf(cells, Boolean));
  const pairs = anchors.flatMap((anchor) => keys.map((key) => ({ anchor, key })));
  const tried = await mapGently(work, pairs, (pair) => ({
    ...pair,
    match: matchNames(
      pair.anchor.labels.map((label) => label ?? ''),
      pair.key.cells,
    ),
  }));
  const matched = ({ match }: { match: NameMatch }) =>
    countOf(match.rows, (rows) => rows.length > 0);
  const own = tried.filter((each) => each.anchor.name === NAME_COLUMN && matched(each) > 0);
  const exactness = (each: (typeof tried)[number]) =>
    matched(each) - (each.match.endings.some(Boolean) ? 0.5 : 0);
  return bestOf(own.length > 0 ? own : tried.filter(matched), exactness);
}

async function attachByName(
  work: Work,
  file: string,
  columns: TextColumn[],
  samples: Samples,
  settings: JoinSettings,
): Promise<Attachment> {
  const found = await findKey(work, columns, samples);
  if (!found) {
    throw new InputError(
      `No column of ${file} names the samples. It starts with ${examples(columns[0]?.cells ?? [], 3)}, but the expression table has ${examples(samples.names, 3)}. Use the same names in both.`,
    );
  }
  const { anchor, key, match } = found;
  const others = columns.filter((column) => column !== key);
  match.rows.forEach((rows, j) => {
    const differing = columns.find(({ cells }) => unique(rows.map((row) => cells[row])).length > 1);
    if (!differing) return;
    throw new InputError(
      `${file} has ${rows.length} rows for sample ${quoted(at(samples.names, j))}, which differ in column ${quoted(differing.name)}. Keep one row for each sample.`,
    );
  });

  const direct = anchor.name === NAME_COLUMN;
  const unwanted = direct ? settleSampleTypes(file, match, samples.names, settings.sampleType) : [];
  const rows = match.rows.map(([row = -1]) => row);
  const used = new Set(match.rows.flat());
  const respelled = samples.names.flatMap((name, j) => {
    const spelling = key.cells[at(rows, j)];
    return direct && spelling !== undefined && spelling !== name ? [`${name} = ${spelling}`] : [];
  });
  return {
    columns: key.name.toLowerCase() === NAME_COLUMN ? others : columns,
    rows,
    unwanted,
    notes: [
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

/** Adds a column unless it repeats one; a different one of the same name gets its file's name too. */
function addColumn(columns: Column[], column: Column, file: string): void {
  const named = (name: string) => columns.find((each) => each.name === name);
  const rival = named(column.name);
  if (rival?.labels.every((label, j) => label === column.labels[j])) return;
  let name = column.name;
  for (let copy = 1; named(name); copy++)
    name = `${column.name} (${file}${copy > 1 ? `, ${copy}` : ''})`;
  if (column.labels.some(Boolean)) columns.push({ ...column, name });
}

/** Gives each of the matrix's samples what the sheets say about it, by name. */
export async function joinSamples(
  work: Work,
  matrix: { file: string; samples: string[] },
  sources: readonly Source[],
  settings: JoinSettings,
): Promise<{ samples: Samples; notes: Note[] }> {
  const names = matrix.samples;
  refuseDuplicates(matrix.file, names);
  const samples: Samples = {
    names,
    positions: indicesOf(names),
    columns: [{ name: NAME_COLUMN, labels: names, numbers: null }],
  };
  const notes: Note[] = [];
  const unwanted = new Set<number>();

  // A sheet may join through another's column, so one that fits nothing yet waits its turn.
  const waiting = sources.flatMap(({ file, sheet, role }) =>
    sheet ? [{ file: file.name, sheet, role }] : [],
  );
  const own: Column[] = [];
  const origins = new Map<Column, string>();
  while (waiting.length > 0) {
    const ready = await Promise.all(
      waiting.map(
        async ({ sheet }) =>
          waiting.length === 1 || sheet.by === 'position' || findKey(work, sheet.columns, samples),
      ),
    );
    const { file, sheet, role } = at(waiting.splice(Math.max(0, ready.findIndex(Boolean)), 1), 0);
    const attachment =
      sheet.by === 'position'
        ? attachByPosition(file, sheet, samples, settings)
        : await attachByName(work, file, sheet.columns, samples, settings);
    for (const text of attachment.columns) {
      const column = rearrange(await typeColumn(work, text), attachment.rows);
      if (role === 'expression') own.push(column);
      samples.columns.push(column);
      origins.set(column, file);
    }
    for (const j of attachment.unwanted) unwanted.add(j);
    notes.push(...attachment.notes);
  }

  // The user's own sheets come before what the expression file says, and keep their names.
  const columns: Column[] = [];
  for (const column of [...samples.columns.filter((each) => !own.includes(each)), ...own]) {
    addColumn(columns, column, origins.get(column) ?? matrix.file);
  }
  return {
    samples: subset(
      { ...samples, columns },
      samples.positions.filter((j) => !unwanted.has(j)),
    ),
    notes,
  };
}
