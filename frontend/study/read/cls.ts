import { at, unique } from '../../collections.ts';
import { counted, errorAt, examples } from '../../messages.ts';
import type { Contents, TextColumn } from '../source.ts';
import { allRecords, filled, SPACE, type TextFile, type TextRecord } from './text.ts';

const NUMERIC = /^#\s*numeric$/i;

export function isCls({ head: [first, second] }: TextFile): boolean {
  const start = first ? filled(first).join(' ') : '';
  return NUMERIC.test(start) || (/^\d+\s+\d+\s+1$/.test(start) && second !== undefined);
}

function readProfiles(records: TextRecord[]): TextColumn[] {
  const columns: TextColumn[] = [];
  for (const record of records) {
    const words = filled(record);
    if (words[0]?.startsWith('#'))
      columns.push({ name: words.join(' ').slice(1).trim(), cells: [] });
    else for (const word of words) columns.at(-1)?.cells.push(word);
  }
  const [only] = columns;
  return only && columns.length === 1 ? [{ ...only, name: 'class' }] : columns;
}

/** GSEA's class files, categorical or numeric. They list the samples in the matrix's order. */
export async function readCls(text: TextFile): Promise<Contents> {
  const commaSeparated = text.head[0]?.cells.length !== 1;
  const separator = commaSeparated ? text.separator : SPACE;
  const words = ({ cells, ...place }: TextRecord) => ({
    ...place,
    cells: cells.flatMap((cell) => cell.split('\u00a0')),
  });
  const [first, ...rest] = (await allRecords(text, separator)).map(words);
  const start = first ? filled(first) : [];
  if (NUMERIC.test(start.join(' '))) {
    return { sheet: { by: 'position', columns: readProfiles(rest) }, notes: [] };
  }

  const header = rest[0]?.cells[0]?.startsWith('#') ? rest.shift() : undefined;
  const names = header
    ? filled(header)
        .map((name) => name.replace(/^#\s*/, ''))
        .filter(Boolean)
    : [];
  const labels = rest.flatMap(filled);
  const line = rest[0]?.line ?? 3;
  if (labels.length !== Number(start[0])) {
    throw errorAt(
      text.name,
      line,
      `it has ${counted(labels.length, 'label')} but line 1 declares ${start[0] ?? 0}. Give one label for each sample.`,
    );
  }

  const column = (cells: string[]) => [{ name: 'class', cells }];
  const seen = unique(labels);
  const spelled = new Map(names.map((name) => [name.toLowerCase(), name]));
  if (names.length === 0 || seen.every((label) => spelled.has(label.toLowerCase()))) {
    const cells = labels.map((label) => spelled.get(label.toLowerCase()) ?? label);
    return { sheet: { by: 'position', columns: column(cells) }, notes: [] };
  }
  const numbered = seen.every((label) => /^\d+$/.test(label));
  if (
    seen.length > names.length ||
    (!numbered && seen.some((label) => spelled.has(label.toLowerCase())))
  ) {
    throw errorAt(
      text.name,
      line,
      `the labels (${examples(seen)}) do not fit the classes on line 2 (${examples(names)}). Use those names as labels.`,
    );
  }

  // GSEA gives the names to the labels in order of appearance; GenePattern takes labels as indices.
  const order = new Map(seen.map((label, i) => [label, i]));
  const byAppearance = labels.map((label) => at(names, order.get(label) ?? 0));
  const base = seen.some((label) => Number(label) >= names.length) ? 1 : 0;
  const byIndex = labels.map((label, j) => names[Number(label) - base] ?? at(byAppearance, j));
  const agree = byIndex.every((name, j) => name === byAppearance[j]);
  return {
    sheet: {
      by: 'position',
      columns: column(byIndex),
      ...(!agree && { byAppearance: column(byAppearance) }),
    },
    notes: [],
  };
}
