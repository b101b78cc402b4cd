import { countOf, unique } from '../../collections.ts';
import { errorAt, examples } from '../../messages.ts';
import type { Contents, TextColumn } from '../source.ts';
import { declaredLayout } from './layout.ts';
import { readMatrix, sheetOf } from './matrix.ts';
import { firstCell, recordsThrough, type TextFile, type TextRecord } from './text.ts';

const BEGIN = '!series_matrix_table_begin';
const END = '!series_matrix_table_end';

export function isSeriesMatrix(text: TextFile): boolean {
  return text.head.some((record) => /^!(series|sample)_\w+$/i.test(firstCell(record)));
}

/** Characteristics go by their keys, since GEO shifts them up for a sample that lacks one. */
function sampleColumns(preamble: TextRecord[]): TextColumn[] {
  const rows = preamble.filter((record) => /^!sample_/i.test(firstCell(record)));
  const count = Math.max(0, ...rows.map(({ cells }) => cells.length - 1));
  const columns = new Map<string, string[]>();
  const put = (name: string, sample: number, value: string) => {
    const cells = columns.get(name) ?? Array<string>(count).fill('');
    cells[sample] = cells[sample] ? `${cells[sample]}; ${value}` : value;
    columns.set(name, cells);
  };

  for (const {
    cells: [tag = '', ...values],
  } of rows) {
    const field = tag.slice('!Sample_'.length).replace(/_ch1$/, '');
    const channel = field.endsWith('_ch2') ? ' (channel 2)' : '';
    const characteristics = field.startsWith('characteristics');
    const wanted = /^(title|geo_accession|source_name|description)/.test(field);
    if (!characteristics && !(wanted && (count === 1 || unique(values).length > 1))) continue;
    values.forEach((value, sample) => {
      const [, key, rest] = (characteristics && /^([^:]+):\s*(.*)$/.exec(value)) || [];
      if (value) put(key ? key.trim() + channel : field, sample, rest ?? value);
    });
  }
  return Array.from(columns, ([name, cells]) => ({ name, cells }));
}

function explainNoValues(name: string, preamble: TextRecord[]): string {
  const files = preamble
    .filter((record) => /^!series_supplementary_file/i.test(firstCell(record)))
    .map(({ cells }) => cells[1]?.split('/').at(-1) ?? '');
  const where = files.length > 0 ? ` (${examples(files)})` : '';
  return `${name} describes its samples but has no values, as is usual for a sequencing series. Download the series’ supplementary counts file${where} from GEO and add it; the sample data is kept.`;
}

/** A GEO series matrix: lines about the series and its samples, then the table of values. */
export async function readSeriesMatrix(text: TextFile): Promise<Contents> {
  const records = await recordsThrough(text, BEGIN);
  const marker = records.findIndex((record) => firstCell(record).toLowerCase() === BEGIN);
  if (marker < 0) {
    const line = records.at(-1)?.line ?? 1;
    throw errorAt(
      text.name,
      line,
      `${BEGIN} never comes. The file is incomplete; download it again.`,
    );
  }

  const preamble = records.slice(0, marker);
  const table = records.slice(marker + 1);
  const sheet = { by: 'name' as const, columns: sampleColumns(preamble) };
  if (countOf(table, (record) => firstCell(record) !== END) < 2) {
    return { sheet, noValues: explainNoValues(text.name, preamble), notes: [] };
  }

  const contents = await readMatrix(text, declaredLayout(table, 1));
  if (!contents.remarks.includes(END)) {
    throw errorAt(
      text.name,
      contents.lastLine,
      `${END} never comes. The file is incomplete; download it again.`,
    );
  }
  const { samples } = contents.expression;
  const accessions = sheet.columns.find(({ name }) => name === 'geo_accession');
  const rows = new Map(accessions?.cells.map((accession, row) => [accession, row]));
  const described = sheet.columns.map(({ name, cells }) => ({
    name,
    cells: samples.map((sample) => cells[rows.get(sample) ?? -1] ?? ''),
  }));
  return { ...contents, sheet: sheetOf(samples, described) };
}
