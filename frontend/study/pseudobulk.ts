// Single cells summed into samples.
import { at, bestOf, byName, countOf, indicesOf, positionsOf, unique } from '../collections.ts';
import {
  counted,
  examples,
  InputError,
  noteOn,
  quoted,
  whole,
  type Choice,
  type Note,
} from '../messages.ts';
import { breathe, type Work } from '../work.ts';
import { assemble } from './expression.ts';
import { alignGenes } from './merge.ts';
import type { Cells, Expression, Source, TextColumn } from './source.ts';
import { BARCODE, SAMPLE_HEADER } from './vocabulary.ts';

export interface CellFile {
  file: string;
  cells: Cells;
}

/** Above this many, the columns of a matrix are taken for cells whatever their names. */
const MOST_SAMPLES = 1000;

/** What a sheet says about every cell, if it names cells at all. */
async function columnsOfSheet(
  work: Work,
  columns: readonly TextColumn[],
  files: readonly CellFile[],
): Promise<TextColumn[] | undefined> {
  // Tools that merge libraries put the library's name before the barcode, and R turns - into a point.
  const plain = (name: string) => name.replace(/[-_.:]/g, '.').replace(/(?<=[ACGT]{8})\.1$/, '');
  const first = new Set(files.flatMap(({ cells }) => cells.names.slice(0, 1000)));
  const key = columns.find(
    ({ cells }) => BARCODE.test(cells[0] ?? '') || cells.some((cell) => first.has(cell)),
  );
  if (!key) return undefined;
  const named = positionsOf(key.cells.map(plain));
  const libraries = new Set(files.map(({ cells }) => cells.library));
  const library = columns.find(
    ({ cells }) => files.length > 1 && cells.every((cell) => libraries.has(cell)),
  );
  const holders = positionsOf(files.flatMap(({ cells }) => cells.names));
  await breathe(work);

  const rows = files.flatMap(({ cells }) =>
    cells.names.map((name) => {
      const bare = named.get(plain(name)) ?? [];
      const found =
        named.get(plain(`${cells.library}_${name}`)) ??
        (library
          ? bare.filter((row) => library.cells[row] === cells.library)
          : holders.get(name)?.length === 1
            ? bare
            : []);
      return found.length === 1 ? at(found, 0) : -1;
    }),
  );
  if (rows.every((row) => row < 0)) return undefined;
  return columns
    .filter((column) => column !== key)
    .map(({ name, cells }) => ({ name, cells: rows.map((row) => cells[row] ?? '') }));
}

function ownColumns(files: readonly CellFile[]): TextColumn[] {
  const names = unique(files.flatMap(({ cells }) => cells.columns.map(({ name }) => name)));
  const across = (name: string, read: (cells: Cells) => string[] | undefined) => ({
    name,
    cells: files.flatMap(({ cells }) => read(cells) ?? cells.names.map(() => '')),
  });
  // Cell Ranger numbers the libraries that it aggregates at the end of each barcode.
  const suffixes = across('barcode suffix', (cells) =>
    cells.names.map((name) => /[ACGT]{8}-(\d+)$/.exec(name)?.[1] ?? ''),
  );
  return [
    ...(files.length > 1
      ? [across('library', (cells) => cells.names.map(() => cells.library))]
      : []),
    ...names.map((name) =>
      across(name, (cells) => cells.columns.find((column) => column.name === name)?.cells),
    ),
    ...(unique(suffixes.cells).length > 1 ? [suffixes] : []),
  ];
}

function choicesOf(columns: readonly TextColumn[], count: number): Choice[] {
  const likely = (name: string) => Number(SAMPLE_HEADER.test(name) || /library|ident/.test(name));
  return columns
    .map(({ name, cells }) => ({ name, groups: unique(cells.filter(Boolean)).length }))
    .filter(({ groups }) => groups > 1 && groups <= Math.min(MOST_SAMPLES, count / 2))
    .sort((a, b) => likely(b.name) - likely(a.name))
    .slice(0, 12)
    .map(({ name, groups }) => ({
      label: `Sum by ${name} (${counted(groups, 'sample')})`,
      patch: { pseudobulk: [name] },
    }));
}

function askForColumn(files: readonly CellFile[], columns: readonly TextColumn[], count: number) {
  const choices = choicesOf(columns, count);
  const holds = `${examples(
    files.map(({ file }) => file),
    2,
  )} ${files.length > 1 ? 'hold' : 'holds'} ${counted(count, 'single cell')}`;
  const apart = { label: 'Take each as a sample of its own', patch: { pseudobulk: [] } };
  return new InputError(
    choices.length > 0
      ? `${holds}. Cells of one person or culture are not independent, so they are summed into samples. Which column names the samples?`
      : `${holds}, and nothing says which sample each came from. Add the other samples’ files, or a sheet with a row for each barcode.`,
    {
      choices: count <= MOST_SAMPLES * 5 ? [...choices, apart] : choices,
      ...(choices.length === 0 && { needs: 'samples' }),
    },
  );
}

function groupCells(names: string[], columns: readonly TextColumn[], by: readonly string[]) {
  if (by.length === 0) return names.map((name, i): [string, number[]] => [name, [i]]);
  const chosen = by.map((wanted) => {
    const column = bestOf(
      columns.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase()),
      ({ name }) => Number(name === wanted),
    );
    if (column) return column.cells;
    throw new InputError(
      `The cells have no column ${quoted(wanted)}. Which one names the samples?`,
      { choices: choicesOf(columns, names.length) },
    );
  });
  const keys = names.map((_, i) => {
    const labels = chosen.map((cells) => at(cells, i));
    return labels.some((label) => /^(|NA|nan)$/.test(label)) ? null : labels.join('_');
  });
  const groups = [...positionsOf(keys)].sort(([a], [b]) => byName(a, b));
  if (groups.length === 0)
    throw new InputError(`No cell has a value in ${examples(by)}. Choose another column.`);
  return groups;
}

/** Sums cells by the columns `by`. Also returns the sheets that turned out to describe cells. */
export async function sumCells(
  work: Work,
  files: readonly CellFile[],
  sheets: readonly Source[],
  by: readonly string[] | null,
): Promise<{ expression: Expression; described: TextColumn[]; used: Source[]; notes: Note[] }> {
  const names = files.flatMap(({ cells }) => cells.names);
  const single =
    names.length > MOST_SAMPLES || countOf(names, (name) => BARCODE.test(name)) * 2 > names.length;
  const columns = ownColumns(files);
  const used: Source[] = [];
  for (const source of by?.length || (single && !by) ? sheets : []) {
    const found =
      source.sheet?.by === 'name' && (await columnsOfSheet(work, source.sheet.columns, files));
    if (found) used.push(source);
    if (found) columns.push(...found);
  }
  if (single && !by) throw askForColumn(files, columns, names.length);
  const { counts } = at(files, 0).cells;
  const odd = files.find(({ cells }) => cells.counts !== counts);
  if (odd) {
    throw new InputError(
      `Only one of ${at(files, 0).file} and ${odd.file} holds raw counts, so they cannot be merged. Remove one of them.`,
    );
  }
  for (const [library, sharing] of positionsOf(files.map(({ cells }) => cells.library))) {
    if (sharing.length === 1) continue;
    const twins = examples(sharing.map((i) => at(files, i).file));
    throw new InputError(
      `${twins} would share the name ${quoted(library)}. Keep one, or rename them.`,
    );
  }

  const groups = groupCells(names, columns, by ?? []);
  const groupOf = new Int32Array(names.length).fill(-1);
  groups.forEach(([, members], group) => members.forEach((cell) => (groupOf[cell] = group)));
  const sizes = Float64Array.from(groups, ([, members]) => members.length);
  const samples = groups.map(([name]) => name);
  const { labels, targets, notes } = await alignGenes(
    work,
    files.map(({ file, cells }) => ({ file, labels: cells.labels })),
  );
  const expression = await assemble(work, 'Summing cells', { samples, labels }, async (worker) => {
    let first = 0;
    for (const [i, { cells }] of files.entries()) {
      const rows = new Int32Array(cells.genes.stored).fill(-1);
      cells.genes.positions.forEach((position, row) => (rows[position] = at(at(targets, i), row)));
      const placed = groupOf.slice(first, (first += cells.names.length));
      await worker.call('placeValues', { rows, columns: placed, genesFirst: cells.genesFirst });
      await cells.pour(work, worker);
    }
    if (!counts) await worker.call('divideColumns', sizes);
  });

  // Only what is the same for all of a sample's cells describes the sample.
  const described = columns
    .filter(({ cells }) =>
      groups.every(([, members]) => members.every((i) => cells[i] === cells[at(members, 0)])),
    )
    .map(({ name, cells }) => ({
      name,
      cells: groups.map(([, members]) => at(cells, at(members, 0))),
    }));
  if (!by?.length) return { expression, described, used, notes };

  const sized = (j: number) => `${at(samples, j)} (${counted(at(sizes, j), 'cell')})`;
  const summed = counts
    ? 'Counts were summed'
    : 'The values are not raw counts, so they were averaged';
  return {
    expression,
    described: [...described, { name: 'cells', cells: Array.from(sizes, String) }],
    used,
    notes: [
      ...noteOn(
        'samples',
        indicesOf(samples).map(sized),
        (n) =>
          `${summed} over the cells of each ${by.join(' and ')}, giving ${counted(n, 'sample')}.`,
        !counts,
      ),
      ...noteOn(
        'samples',
        indicesOf(samples)
          .filter((j) => at(sizes, j) < 10)
          .map(sized),
        (n) => `${counted(n, 'sample')} with fewer than 10 cells. Consider filtering.`,
        true,
      ),
      ...noteOn(
        'samples',
        names.filter((_, i) => groupOf[i] === -1),
        (n) =>
          `${whole(n)} of ${counted(names.length, 'cell')} left out for having no ${by.join(' or ')}.`,
        true,
      ),
      ...notes,
    ],
  };
}
