// From all the sources to the one table that is analysed, and the sheets that describe it.
import { at, unique } from '../collections.ts';
import { InputError, type Note } from '../messages.ts';
import type { Work } from '../work.ts';
import { mergeTables, type Part } from './merge.ts';
import { transpose } from './orient.ts';
import { sumCells } from './pseudobulk.ts';
import type { Expression, Source, TextColumn } from './source.ts';

export interface Gathered {
  /** What to call the table in a message. */
  file: string;
  expression: Expression;
  /** What the expression files themselves say about each of the table's samples. */
  described: TextColumn[];
  /** Sheets that described single cells, and have nothing more to give. */
  used: Source[];
  /** With those of the sources that hold a table. */
  notes: Note[];
}

/** The parts' own sheets, which list their samples in order, one under the other. */
function stackSheets(parts: readonly (Part & { described: TextColumn[] })[]): TextColumn[] {
  const names = unique(parts.flatMap(({ described }) => described.map(({ name }) => name)));
  return names.map((name) => ({
    name,
    cells: parts.flatMap(
      ({ described, expression }) =>
        described.find((column) => column.name === name)?.cells ?? expression.samples.map(() => ''),
    ),
  }));
}

/** `turn` holds the sources that were read the wrong way round. */
export async function gatherExpression(
  work: Work,
  sources: readonly Source[],
  turn: readonly Source[],
  pseudobulk: readonly string[] | null,
): Promise<Gathered> {
  const notes: Note[] = [];
  const parts: (Part & { described: TextColumn[] })[] = [];
  for (const source of sources) {
    if (!source.expression) continue;
    const file = source.file.name;
    const read = { ...source, expression: source.expression };
    const table = turn.includes(source) ? await transpose(work, file, read) : read;
    notes.push(...table.notes);
    parts.push({
      file,
      format: source.format,
      expression: table.expression,
      described: table.sheet?.columns.slice(1) ?? [],
    });
  }

  const files = sources.flatMap(({ file, cells }) => (cells ? [{ file: file.name, cells }] : []));
  let used: Source[] = [];
  if (files.length > 0) {
    const summed = await sumCells(
      work,
      files,
      sources.filter(({ role }) => role === 'samples'),
      pseudobulk,
    );
    parts.push({ ...summed, file: at(files, 0).file, format: 'Single cells' });
    notes.push(...summed.notes);
    used = summed.used;
  }

  const [first, second] = parts;
  if (!first) {
    const why = sources.find(({ noValues }) => noValues)?.noValues;
    throw new InputError(why ?? 'Add a table of expression values.', { needs: 'expression' });
  }
  if (!second) return { ...first, used, notes };
  const merged = await mergeTables(work, parts);
  const sameSamples = merged.expression.samples === first.expression.samples;
  return {
    file: 'the expression files',
    expression: merged.expression,
    described: sameSamples ? first.described : [...stackSheets(parts), ...merged.described],
    used,
    notes: [...notes, ...merged.notes],
  };
}
