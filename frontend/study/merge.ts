// Several expression files as one table, matched by identifier.
import { at, bestOf, indicesOf, positionsOf, unique } from '../collections.ts';
import { counted, examples, InputError, noteOn, quoted, whole, type Note } from '../messages.ts';
import { breathe, type Work } from '../work.ts';
import {
  assemble,
  expressionOf,
  heightOf,
  pickCells,
  pourBlocks,
  profileOf,
} from './expression.ts';
import { checkShape } from './limits.ts';
import { folderOf } from './read/file-names.ts';
import type { Expression, TextColumn } from './source.ts';
import { overlap } from './vocabulary.ts';

interface Labelled {
  file: string;
  labels: TextColumn[];
}

export interface Part {
  file: string;
  format: string;
  expression: Expression;
}

/** Repeats of a label are told apart by their order. */
function keysOf(cells: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return cells.map((cell) => {
    const id = cell.replace(/^(ENS[A-Z]*G\d+)\.\d+/, '$1');
    const copy = seen.get(id) ?? 0;
    seen.set(id, copy + 1);
    return copy > 0 ? `${id}\t${copy}` : id;
  });
}

/** For each row of `other`, its row in `first`, or -1; by the columns that agree best. */
function matchRows(first: Labelled, other: Labelled): number[] {
  if (first.labels === other.labels) return indicesOf(at(first.labels, 0).cells);
  const pairs = first.labels.flatMap((ours) => {
    const known = new Set(keysOf(ours.cells));
    return other.labels.map((theirs) => ({
      ours,
      theirs,
      fit: overlap(keysOf(unique(theirs.cells)), known),
    }));
  });
  const { ours, theirs, fit } = bestOf(pairs, (pair) => pair.fit) ?? at(pairs, 0);
  if (fit * 2 < Math.min(unique(ours.cells).length, unique(theirs.cells).length)) {
    throw new InputError(
      `${first.file} and ${other.file} share only ${counted(fit, 'gene')}, so they cannot be merged. One has ${examples(ours.cells, 2)}, the other ${examples(theirs.cells, 2)}. Remove one of them.`,
    );
  }
  const rows = new Map(keysOf(ours.cells).map((key, row) => [key, row]));
  return keysOf(theirs.cells).map((key) => rows.get(key) ?? -1);
}

/** The genes that every file has, and for each file where its rows go among them. */
export async function alignGenes(work: Work, files: readonly Labelled[]) {
  const first = at(files, 0);
  const matches = new Map<TextColumn[], number[]>();
  for (const file of files) {
    if (!matches.has(file.labels)) matches.set(file.labels, matchRows(first, file));
    await breathe(work);
  }
  const holders = new Int32Array(at(first.labels, 0).cells.length);
  for (const rows of matches.values())
    for (const row of rows) if (row >= 0) holders[row] = at(holders, row) + 1;
  const shared = indicesOf(holders).filter((row) => holders[row] === matches.size);
  if (shared.length === 0)
    throw new InputError(
      'No gene is in every expression file. Remove the files that do not belong.',
    );

  const target = new Map(shared.map((row, i) => [row, i]));
  const dropped = new Set<string>();
  const targets = new Map<TextColumn[], Int32Array>();
  for (const [labels, rows] of matches) {
    const placed = Int32Array.from(rows, (row) => target.get(row) ?? -1);
    targets.set(labels, placed);
    at(labels, 0).cells.forEach((label, i) => placed[i] === -1 && dropped.add(label));
    await breathe(work);
  }
  return {
    labels: pickCells(first.labels, shared),
    targets: files.map(({ labels }) => targets.get(labels) ?? new Int32Array()),
    notes: noteOn(
      'genes',
      [...dropped],
      (n) => `${counted(n, 'row')} dropped for not being in every expression file.`,
      dropped.size * 10 > shared.length,
    ),
  };
}

async function kindOf(work: Work, { blocks }: Expression): Promise<string> {
  const { sums, maximum, counts } = await profileOf(work, blocks);
  if (counts) return 'counts';
  if (sums.every((sum) => Math.abs(sum / 1e6 - 1) < 0.02)) return 'TPM or CPM';
  return maximum < 50 ? 'log-scale values' : 'linear values';
}

async function refuseUnlike(work: Work, parts: readonly Part[]): Promise<void> {
  const first = at(parts, 0);
  const kind = await kindOf(work, first.expression);
  for (const part of parts.slice(1)) {
    // Salmon's and RSEM's estimated counts may be whole in one sample and not in the next.
    if (part.format === first.format && /^(Salmon|RSEM)/.test(part.format)) continue;
    const other = await kindOf(work, part.expression);
    if (other === kind) continue;
    throw new InputError(
      `${first.file} holds ${kind} but ${part.file} holds ${other}, so they cannot be merged. Remove one of them.`,
    );
  }
}

/** Files that hold other genes of the same samples, one under the other. */
function stack(parts: readonly Part[]): Expression | undefined {
  const { samples, labels } = at(parts, 0).expression;
  const tables = parts.map(({ expression }) => expression);
  const header = (table: Expression) => [table.labels.length, ...table.samples].join('\t');
  if (samples.length < 2 || unique(tables.map(header)).length > 1) return undefined;
  const genes = tables.flatMap((table) => unique(at(table.labels, 0).cells));
  if (unique(genes).length < genes.length) return undefined;
  checkShape(
    'The combined table',
    tables.reduce((sum, table) => sum + heightOf(table), 0),
    samples.length,
  );
  return expressionOf(
    samples,
    labels.map(({ name }, j) => ({
      name,
      cells: tables.flatMap((table) => at(table.labels, j).cells),
    })),
    tables.flatMap(({ blocks }) => blocks),
  );
}

/** Files of one sample that share a name are told apart by their folders. */
function sampleNames(parts: readonly Part[]): string[] {
  const names = parts.flatMap(({ expression }) => expression.samples);
  const files = parts.flatMap(({ file, expression }) => expression.samples.map(() => file));
  const owners = parts.flatMap(({ expression }, i) => expression.samples.map(() => i));
  const clash = [...positionsOf(names)].find(
    ([, js]) => owners[js[0] ?? 0] !== owners[js.at(-1) ?? 0],
  );
  if (!clash) return names;
  const folders = files.map(folderOf);
  if (names.length === parts.length && unique(folders.filter(Boolean)).length === parts.length)
    return folders;

  const [name, holders] = clash;
  const [one, other] = [at(holders, 0), at(holders, holders.length - 1)];
  throw new InputError(
    `${at(files, one)} and ${at(files, other)} both have a sample named ${quoted(name)}. Remove one of the files or, if the samples differ, rename them.`,
  );
}

export async function mergeTables(
  work: Work,
  parts: readonly Part[],
): Promise<{ expression: Expression; described: TextColumn[]; notes: Note[] }> {
  const merged = (text: string, important: boolean) =>
    noteOn(
      'files',
      parts.map(({ file }) => file),
      (n) => `${whole(n)} expression files ${text}`,
      important,
    );
  const stacked = stack(parts);
  const samples = stacked?.samples ?? sampleNames(parts);
  await refuseUnlike(work, parts);
  if (stacked)
    return {
      expression: stacked,
      described: [],
      notes: merged('hold other genes of the same samples, and were joined.', false),
    };

  const { labels, targets, notes } = await alignGenes(
    work,
    parts.map(({ file, expression }) => ({ file, labels: expression.labels })),
  );
  const expression = await assemble(work, 'Merging files', { samples, labels }, async (worker) => {
    let column = 0;
    for (const [i, { expression: table }] of parts.entries()) {
      const columns = Int32Array.from(table.samples, () => column++);
      await worker.call('placeValues', { rows: at(targets, i), columns, genesFirst: true });
      await pourBlocks(worker, table.blocks);
    }
  });

  const formats = unique(parts.map(({ format }) => format));
  const batches = samples.length > parts.length;
  const origins = parts.flatMap((part) => part.expression.samples.map(() => part.file));
  const caution = batches
    ? ' Differences between the files are not corrected; the column “file” says where each sample came from.'
    : formats.length > 1
      ? ` They are of different kinds (${formats.join('; ')}), which can look like a difference between samples.`
      : '';
  return {
    expression,
    described: batches ? [{ name: 'file', cells: origins }] : [],
    notes: [...merged(`were merged by gene.${caution}`, caution !== ''), ...notes],
  };
}
