import { countOf, unique } from '../../collections.ts';
import { errorAt, examples } from '../../messages.ts';
import type { Contents, TextColumn } from '../source.ts';
import { readMatrix } from './matrix.ts';
import { firstCell, readStart, splitRecords, type TextFile, type TextRecord } from './text.ts';

const BEGIN = '!series_matrix_table_begin';
const END = '!series_matrix_table_end';

export function isSeriesMatrix(text: TextFile): boolean {
  return text.head.some((record) => /^!(series|sample)_/i.test(firstCell(record)));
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
    if (!characteristics && !(wanted && unique(values).length > 1)) continue;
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
  // One piece past the marker, so that the table's first rows are there too.
  let piecesSinceMarker = 0;
  const start = await readStart(text.work, text, (piece) => {
    if (piecesSinceMarker > 0 || new TextDecoder().decode(piece).includes(BEGIN))
      piecesSinceMarker++;
    return piecesSinceMarker > 1;
  });
  const records = await splitRecords(text.work, start, text.separator, 2000);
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

  const contents = await readMatrix(text, table, { labelColumns: 1, sampleRows: 0 });
  if (!contents.remarks.includes(END)) {
    throw errorAt(
      text.name,
      contents.lastLine,
      `${END} never comes. The file is incomplete; download it again.`,
    );
  }
  return { ...contents, sheet };
}
