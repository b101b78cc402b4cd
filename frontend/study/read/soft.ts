// GEO's SOFT format, of which a curated data set (GDS) holds a table of values.
import { errorAt, InputError } from '../../messages.ts';
import type { Contents, TextColumn } from '../source.ts';
import { declaredLayout } from './layout.ts';
import { readMatrix, sheetOf } from './matrix.ts';
import { firstCell, recordsThrough, TAB, type TextFile, type TextRecord } from './text.ts';

const BEGIN = '!dataset_table_begin';
const END = '!dataset_table_end';

function hasEntity({ head }: TextFile, entity: RegExp): boolean {
  return head.some((record) => entity.test(firstCell(record)));
}

export function isSoft(text: TextFile): boolean {
  return hasEntity(text, /^\^(DATASET|SERIES|SAMPLE)\b/);
}

/** Each subset gives one value of one column to the samples that it lists. */
function describeSamples(preamble: TextRecord[], samples: string[]): TextColumn[] {
  const position = new Map(samples.map((sample, j) => [sample, j]));
  const columns = new Map<string, string[]>();
  const put = (name: string, sample: string, value: string) => {
    const [j, cells] = [position.get(sample.trim()), columns.get(name) ?? samples.map(() => '')];
    if (j !== undefined)
      columns.set(name, cells.fill(cells[j] ? `${cells[j]}; ${value}` : value, j, j + 1));
  };
  const subsets: Record<string, string>[] = [];
  const titles: [string, string][] = [];
  for (const record of preamble) {
    const [, key = '', value = ''] = /^(\S+) = (.*)$/.exec(record.cells.join(' ').trim()) ?? [];
    if (key === '^SUBSET') subsets.push({});
    if (key.startsWith('!subset_'))
      Object.assign(subsets.at(-1) ?? {}, { [key.slice('!subset_'.length)]: value });
    if (key.startsWith('#'))
      titles.push([key.slice(1), value.replace(/^Value for \w+: |; src:.*$/g, '')]);
  }
  for (const { type = 'subset', description = '', sample_id: members = '' } of subsets)
    for (const sample of members.split(',')) put(type, sample, description);
  for (const [sample, title] of titles) put('title', sample, title);
  return Array.from(columns, ([name, cells]) => ({ name, cells }));
}

export async function readSoft(file: TextFile): Promise<Contents> {
  if (!hasEntity(file, /^\^DATASET\b/)) {
    throw new InputError(
      `${file.name} is a SOFT family file, with a separate table for each sample. Download the series matrix file from the same GEO page instead.`,
    );
  }
  const text = { ...file, separator: TAB };
  const records = await recordsThrough(text, BEGIN);
  const incomplete = (marker: string, line: number) =>
    errorAt(text.name, line, `${marker} never comes. The file is incomplete; download it again.`);
  const marker = records.findIndex((record) => firstCell(record) === BEGIN);
  if (marker < 0 || marker + 2 >= records.length)
    throw incomplete(marker < 0 ? BEGIN : END, records.at(-1)?.line ?? 1);

  // The full version of a data set has the platform's annotation after the samples.
  const layout = declaredLayout(records.slice(marker + 1, marker + 400), 2);
  const roles = layout.names.map((name, j) =>
    /^GSM\d+$/.test(name)
      ? 'value'
      : j < 2 || /^gene (symbol|id)$/i.test(name)
        ? 'label'
        : 'ignored',
  );
  const contents = await readMatrix(text, { ...layout, roles });
  if (!contents.remarks.includes(END)) throw incomplete(END, contents.lastLine);
  const { samples } = contents.expression;
  return {
    ...contents,
    sheet: sheetOf(samples, describeSamples(records.slice(0, marker), samples)),
  };
}
