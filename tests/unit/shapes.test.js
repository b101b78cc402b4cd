import { gzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { startWork } from '../support/engine.js';
import { noteAbout, readerOn, refusal, tabbed, valuesOf } from '../support/reading.js';

const { read, readAll, join } = readerOn(startWork());
const bytes = (text) => new TextEncoder().encode(text);

const HEADER = 'gene|A|B|C';
const ROWS = ['STAT1|1.5|2.25|3', 'IRF7|4.5|NA|6.125', 'CDK1|7.5|8.5|1200.5'];
const CLEAN = tabbed(HEADER, ...ROWS);
const VALUES = [
  [1.5, 2.25, 3],
  [4.5, NaN, 6.125],
  [7.5, 8.5, 1200.5],
];
const each = (change) => ROWS.map(change);

describe('a table gives the clean result', () => {
  it.each(
    Object.entries({
      'with commas and quotes': CLEAN.replace(/[^\t\n]+/g, '"$&"').replaceAll('\t', ','),
      'with semicolons and decimal commas': CLEAN.replaceAll('\t', ';')
        .replaceAll('.', ',')
        .replace('1200', '1.200'),
      'with thousands separators': CLEAN.replace('1200', '1,200'),
      'aligned by spaces': CLEAN.replaceAll('\t', '   '),
      'with old Mac line ends': CLEAN.replaceAll('\n', '\r'),
      'in UTF-16': Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le'),
      'under a title and comments': tabbed(
        'My study|||',
        '# made|today',
        '',
        HEADER,
        ...ROWS,
        '',
        'Source: us',
      ),
      'under a header that starts with #': `#${CLEAN}`,
      'with empty rows and columns': tabbed(
        '||||||',
        '|gene||A|B||C|',
        ...each((row) => `|${row.replace('|', '||').replace(/\|(?=[^|]*$)/, '||')}|`),
        '||||',
      ),
      'under a header one short': tabbed('A|B|C', ...ROWS),
      'with row numbers': tabbed(`|${HEADER}`, ...each((row, i) => `${i}|${row}`)),
      'with row numbers and a header one short': tabbed(
        HEADER,
        ...each((row, i) => `${i + 1}|${row}`),
      ),
      'with annotation on both sides': tabbed(
        'gene|entrez|title|length|A|B|C|type|Mean',
        ...each((row, i) => `${row.replace('|', `|${70 + 9 * i}|a b|${i}00|`)}|coding|2`),
      ),
      'with results beside the values': tabbed(
        `${HEADER}|log2FC|A_vs_B.padj`,
        ...each((row) => `${row}|1.5|0.01`),
      ),
      'with a row of totals': tabbed(HEADER, ...ROWS, 'Total|13.5|10.75|1209.625'),
      'with samples in rows': tabbed(
        'sample|STAT1|IRF7|CDK1|X1',
        'A|1.5|4.5|7.5|0',
        'B|2.25|NA|8.5|0',
        'C|3|6.125|1200.5|0',
      ),
      gzipped: gzipSync(bytes(CLEAN)),
      'gzipped in several members': Buffer.concat(
        [CLEAN.slice(0, 30), CLEAN.slice(30)].map((part) => gzipSync(bytes(part))),
      ),
      'zipped on a Mac': zipSync({ 'a.tsv': bytes(CLEAN), '__MACOSX/._a.tsv': bytes('\0') }),
    }),
  )('%s', async (name, content) => {
    const { samples, genes, values } = await join([await read(content, 'expression')]);
    const count = name === 'with samples in rows' ? 3 : undefined;
    expect({ samples, genes: genes.slice(0, count), values: values.slice(0, count) }).toEqual({
      samples: ['A', 'B', 'C'],
      genes: ['STAT1', 'IRF7', 'CDK1'],
      values: VALUES,
    });
  });
});

it('takes numbers in the header for names', async () => {
  const { expression } = await read(tabbed('gene|1|2|3', ...ROWS), 'expression');
  expect([expression.samples, valuesOf(expression)]).toEqual([['1', '2', '3'], VALUES]);
});

it('takes rows of groups and ages beside the header for sample data', async () => {
  const { columns, values } = await join([
    await read(tabbed('group|x|x|y', HEADER, 'age|30|41|52', ...ROWS), 'expression'),
  ]);
  expect(columns).toEqual({
    sample: ['A', 'B', 'C'],
    group: ['x', 'x', 'y'],
    age: ['30', '41', '52'],
  });
  expect(values).toEqual(VALUES);
});

it('keeps a first gene that has few values', async () => {
  const { expression } = await read(tabbed(HEADER, 'MX1||2.5|', ...ROWS), 'expression');
  expect(valuesOf(expression)).toEqual([[NaN, 2.5, NaN], ...VALUES]);
});

it('uses the counts where each sample has counts and FPKM', async () => {
  const source = await read(
    tabbed('gene|A_count|B_count|A_fpkm|B_fpkm', 'X|1|2|0.5|0.7', 'Y|3|4|0.1|0.2'),
    'expression',
  );
  expect(valuesOf(source.expression)).toEqual([
    [1, 2],
    [3, 4],
  ]);
  expect(noteAbout(source, /not taken as expression/).names).toEqual(['A_fpkm', 'B_fpkm']);
});

it('reads a table of many pieces as it does a small one, and counts its lines', async () => {
  const rows = Array.from({ length: 150_000 }, (_, i) => `G${i}|${i}.5|${i % 7}|-${i}.25`);
  const text =
    tabbed(HEADER) +
    rows
      .map((row) => tabbed(row))
      .join('')
      .replaceAll('\n', '\r\n');
  const { expression } = await read(text, 'expression');
  expect(expression.blocks.length).toBeGreaterThan(2);
  expect(expression.rows.length).toBe(rows.length);
  expect(
    expression.rows.every(([a, b, c], i) => a === i + 0.5 && b === i % 7 && c === -i - 0.25),
  ).toBe(true);
  const error = await refusal(read(text.replace('\t140000.5', '\t14x'), 'expression'));
  expect(error.message).toMatch(/line 140002: row “G140000”, sample “A”/);
});

describe('samples in rows', () => {
  const genes = 'STAT1 IRF7 MX1 OAS1 CDK1 GC TOP2A LDHA PKM ENO1 FN1 ACTB'.split(' ');
  const row = (j) => genes.map((_, i) => `${i}.${j}`).join('|');
  const table = (corner) =>
    tabbed(
      `${corner}|arm|age|${genes.join('|')}`,
      `P1|x|30|${row(1)}`,
      `P2|y|41|${row(2)}`,
      `P3|y|52|${row(3)}`,
    );

  it.each(['', 'Patient'])(
    'are noticed under the corner “%s”, with their sample data',
    async (corner) => {
      const found = await join([await read(table(corner), 'expression')]);
      expect(found.genes).toEqual(genes);
      expect(found.values[5]).toEqual([5.1, 5.2, 5.3]);
      expect(found.columns).toEqual({
        sample: ['P1', 'P2', 'P3'],
        arm: ['x', 'y', 'y'],
        age: ['30', '41', '52'],
      });
      expect(noteAbout(found, /samples in rows/)).toBeDefined();
    },
  );

  const unclear = tabbed('id|g1|g2|g3', 'a|1.5|2.5|3.5', 'b|4.5|5.5|6.5', 'c|7.5|8.5|9.5');
  it.each([
    ['the sheet', { 's.tsv': tabbed('sample|group', 'a|x', 'b|y', 'c|y') }, {}],
    ['the sets', { 's.gmt': tabbed('S|na|g1|g2|g3') }, {}],
    ['the user', {}, { samplesIn: 'rows' }],
  ])('are shown by %s where the names say nothing', async (_, others, settings) => {
    const sources = [await read(unclear, 'expression'), ...(await readAll(others))];
    const { samples, values } = await join(sources, settings);
    expect([samples, values[0]]).toEqual([
      ['a', 'b', 'c'],
      [1.5, 4.5, 7.5],
    ]);
  });

  it('lose their summary columns once they are turned', async () => {
    const source = await read(
      tabbed('id|g1|g2|__no_feature', 'a|1|2|90', 'b|3|4|80'),
      'expression',
    );
    expect((await join([source], { samplesIn: 'rows' })).values).toEqual([
      [1, 3],
      [2, 4],
    ]);
  });

  it('are not assumed of cell lines, whose names look like genes', async () => {
    const lines = 'A549 MCF7 HELA K562 PC3 HT29 U87 SW480 T47D BT20 DU145 RKO'.split(' ');
    const { expression } = await read(
      tabbed(`gene|${lines.join('|')}`, `TP53|${row(1)}`, `MYC|${row(2)}`),
      'expression',
    );
    expect(expression.samples).toEqual(lines);
  });
});

it.each([
  [
    'a comma among points',
    tabbed(HEADER, ...ROWS, 'MX1|7,125|1.5|2.5'),
    /line 5.*“7,125”.*mark differs/,
  ],
  [
    'a mark that could be either',
    tabbed(HEADER, 'X|987|1,234|12', 'Y|1|2|3'),
    /line 2: “1,234” could be a decimal/,
  ],
  ['a short row', tabbed(HEADER, 'MX1|1|2', ...ROWS), /line 2.*3 cells but the header has 4/],
  ['a long row', tabbed(HEADER, ...ROWS, 'MX1|1|2|3|4'), /line 5.*“4” in column 5/],
  ['the log of zero', tabbed(HEADER, ...ROWS, 'MX1|1|-Inf|3'), /log of zero/],
  ['no header', tabbed(...ROWS), /no header/],
  ['a sample with no name', tabbed('gene|A||C', ...ROWS), /column 3 has values but no name/],
  [
    'a long layout',
    tabbed(
      'gene|sample|value',
      ...['X', 'Y', 'Z'].flatMap((gene) => [`${gene}|A|1`, `${gene}|B|2`]),
    ),
    /pivot/,
  ],
  ['nothing', '\n\n', /is empty/],
  ['a gzip file cut short', gzipSync(bytes(CLEAN)).slice(0, -20), /incomplete gzip/],
  ['a zip file cut short', zipSync({ a: bytes(CLEAN) }).slice(0, -30), /incomplete zip/],
])('names the cause when a table has %s', async (_, content, cause) => {
  expect((await refusal(read(content, 'expression'))).message).toMatch(cause);
});
