import { indicesOf } from '../../collections.ts';
import { valuesAt } from '../expression.ts';
import type { Contents, Preview, TextColumn } from '../source.ts';

const ROWS = 6;
const COLUMNS = 8;

function previewColumns(labels: TextColumn[], values: TextColumn[]): Preview {
  const shown = [...labels, ...values].slice(0, COLUMNS);
  return {
    columns: shown.map(({ name }, j) => ({ name, use: j < labels.length ? 'label' : 'value' })),
    rows: indicesOf(shown[0]?.cells.slice(0, ROWS) ?? []).map((i) =>
      shown.map(({ cells }) => cells[i] ?? ''),
    ),
  };
}

/** The top left corner of what was read. */
export function previewOf({ expression, cells, sheet, sets, annotation }: Contents): Preview {
  if (expression) {
    const labels = expression.labels.slice(0, 2);
    const rows = indicesOf(labels[0]?.cells.slice(0, ROWS) ?? []).map((i) =>
      valuesAt(expression, i),
    );
    const spell = (value = NaN) =>
      Number.isNaN(value) ? 'NA' : String(Number(value.toPrecision(12)));
    const values = expression.samples
      .slice(0, COLUMNS)
      .map((name, j) => ({ name, cells: rows.map((row) => spell(row[j])) }));
    return previewColumns(labels, values);
  }
  if (cells) return previewColumns([{ name: 'cell', cells: cells.names }], cells.columns);
  if (sheet) {
    const named = Number(sheet.by === 'name');
    return previewColumns(sheet.columns.slice(0, named), sheet.columns.slice(named));
  }
  if (sets) {
    const first = sets.slice(0, ROWS);
    return previewColumns(
      [{ name: 'set', cells: first.map(({ name }) => name) }],
      [
        { name: 'size', cells: first.map(({ genes }) => String(genes.length)) },
        { name: 'first genes', cells: first.map(({ genes }) => genes.slice(0, ROWS).join(', ')) },
      ],
    );
  }
  const pairs: [string, string][] = [];
  for (const pair of annotation ?? []) if (pairs.push(pair) === ROWS) break;
  return previewColumns(
    [{ name: 'probe', cells: pairs.map(([probe]) => probe) }],
    [{ name: 'gene', cells: pairs.map(([, gene]) => gene) }],
  );
}
