import { gzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readSource, readSources } from '../../frontend/study/read/formats.ts';
import { fileOf, startWork } from '../support/engine.js';
import {
  binary,
  columnsOf,
  noteAbout,
  readerOn,
  refusal,
  tabbed,
  valuesOf,
} from '../support/reading.js';

const work = startWork();
const { read, readAll, join } = readerOn(work);
const bytes = (text) => new TextEncoder().encode(text);

const GDS = tabbed(
  '^DATASET = GDS1',
  ...[
    '^SUBSET = 1',
    '!subset_description = ill, badly',
    '!subset_sample_id = GSM2',
    '!subset_type = state',
  ],
  ...[
    '^SUBSET = 2',
    '!subset_description = well',
    '!subset_sample_id = GSM1',
    '!subset_type = state',
  ],
  '#GSM1 = Value for GSM1: first; src: blood',
  ...[
    '!dataset_table_begin',
    'ID_REF|IDENTIFIER|GSM1|GSM2|Gene title|GI',
    'X|STAT1|1|2|a b|77',
    'Y|IRF7|3|4||',
    '!dataset_table_end',
  ],
);
const RES = tabbed(
  'Description|Accession|A||B|',
  '|scaled||scaled',
  '2',
  'one|X|1|P|2|A',
  'two|Y|3|M|4|P',
);
const SERIES = tabbed(
  '!Series_title|"t"',
  '!Sample_geo_accession|"GSM2"|"GSM1"',
  '!Sample_characteristics_ch1|"arm: y"|"arm: x"',
  '!series_matrix_table_begin',
  'ID_REF|GSM1|GSM2',
  'X|1|2',
  'Y|3|4',
  '!series_matrix_table_end',
);

it.each([
  ['GCT', tabbed('#1.2', '2|2', 'Name|Description|A|B', 'X|na|1|2', 'Y|na|3|4'), {}],
  [
    'GCT',
    tabbed('#1.3', '2|2|1|1', 'id|size|A|B', 'dose|na|5|10', 'X|7|1|2', 'Y|8|3|4'),
    { dose: ['5', '10'] },
  ],
  ['RES', RES, {}],
  [
    'GEO data set (SOFT)',
    GDS,
    { sample: ['GSM1', 'GSM2'], state: ['well', 'ill, badly'], title: ['first', null] },
  ],
  [
    'GEO series matrix',
    SERIES,
    { sample: ['GSM1', 'GSM2'], geo_accession: ['GSM1', 'GSM2'], arm: ['x', 'y'] },
  ],
  [
    'featureCounts',
    tabbed(
      '# Program:featureCounts',
      'Geneid|Chr|Start|End|Strand|Length|A|B',
      'X|1|5|9|+|5|1|2',
      'Y|1;1|5;7|6;9|-;-|4|3|4',
    ),
    {},
  ],
  ['cBioPortal expression', tabbed('Hugo_Symbol|Entrez_Gene_Id|A|B', 'X|6772|1|2', 'Y||3|4'), {}],
  [
    'MeV table',
    tabbed('YORF|NAME|GWEIGHT|A|B', 'EWEIGHT|||1|1', '||Strain|a|b', 'X|x|1|1|2', 'Y|y|1|3|4'),
    { EWEIGHT: ['1', '1'], Strain: ['a', 'b'] },
  ],
  ['Expression table', tabbed('gene_id|gene_name|A|B', 'X|STAT1|1|2', 'Y|IRF7|3|4'), {}],
])('recognises and reads %s, whatever its name', async (format, content, described) => {
  for (const packed of [content, gzipSync(bytes(content)), zipSync({ inner: bytes(content) })]) {
    const source = await read(packed);
    expect([source.format, source.role]).toEqual([format, 'expression']);
    expect(source.preview.rows.map((row) => [row[0], ...row.slice(-2)])).toEqual([
      ['X', '1', '2'],
      ['Y', '3', '4'],
    ]);
    const { values, genes, columns } = await join([source]);
    expect({ values, genes, columns }).toEqual({
      values: [
        [1, 2],
        [3, 4],
      ],
      genes: ['X', 'Y'],
      columns: { sample: ['A', 'B'], ...described },
    });
  }
});

it.each([
  [RES.replace(/two.*\n/, ''), /ends after 1 gene but line 3 declares 2/],
  [GDS.replace('!dataset_table_end\n', ''), /incomplete/],
  [SERIES.replace('!series_matrix_table_end\n', ''), /incomplete/],
  [tabbed('^DATABASE = Geo', '^SERIES = GSE1', '^PLATFORM = GPL1'), /series matrix file/],
  ['[CEL]\nVersion=3\n', /raw CEL file.*normalised matrix/],
  [gzipSync(Uint8Array.of(64, 0, 0, 0, 4, 0, 0, 0, 1)), /raw CEL file/],
  [gzipSync(bytes('@read 1\nACGTACGTAC\n+\nIIIIIIIIII\n')), /sequencing reads.*counts/],
  [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0), /old Excel.*\.xlsx/],
  ['<!DOCTYPE html><p>Not found', /web page/],
  [zipSync({ mimetype: bytes('ods') }), /office file other than/],
  [
    tabbed('Name|Length|EffectiveLength|TPM|NumReads', 'ENST00000000001.1|9|8|1.5|2'),
    /transcript.*quant.genes.sf/,
  ],
  [binary('dense.h5ad.gz').subarray(0, 900), /incomplete/],
])('says what to bring instead of unusable file %#', async (content, cause) => {
  expect((await refusal(read(content))).message).toMatch(cause);
});

it('reads a GCT whose rows about the samples run to megabytes', async () => {
  const row = (name, cell) =>
    [name, ...Array.from({ length: 3000 }, (_, j) => `${cell}${j}`)].join('|');
  const described = Array.from({ length: 60 }, (_, i) => row(`field${i}`, 'some words '));
  const { expression, sheet } = await read(
    tabbed('#1.3', '1|3000|0|60', row('id', 'S'), ...described, row('X', '')),
  );
  expect([expression.rows[0][2999], sheet.columns.length]).toEqual([2999, 61]);
});

describe('gene sets', () => {
  const SETS = { UP: ['STAT1', 'IRF7', 'MX1'], DOWN: ['CDK1', 'TOP2A'] };
  const pairs = Object.entries(SETS).flatMap(([set, genes]) => genes.map((gene) => [set, gene]));
  const setsOf = ({ sets }) => Object.fromEntries(sets.map(({ name, genes }) => [name, genes]));

  it.each(
    Object.entries({
      GMT: tabbed('UP|na|STAT1|IRF7|MX1', 'DOWN|na|CDK1|TOP2A'),
      'GMT with codes for descriptions': tabbed('UP|R1|STAT1|IRF7|MX1', 'DOWN|R2|CDK1|TOP2A|'),
      'GMT with weights': tabbed('UP||STAT1,1.0|IRF7,1.0|MX1,1.0', 'DOWN||CDK1,1.0|TOP2A,1.0'),
      GMX: tabbed('UP|DOWN', 'na|cell cycle', 'STAT1|CDK1', 'IRF7|TOP2A', 'MX1|'),
      'GMX with blank descriptions': tabbed('UP|DOWN', '|', 'STAT1|CDK1', 'IRF7|TOP2A', 'MX1'),
      'columns with no descriptions': 'UP,DOWN\nSTAT1,CDK1\nIRF7,TOP2A\nMX1,\n',
      pairs: pairs.join('\n'),
      'pairs under a header': ['term,gene', ...pairs].join('\n'),
      'pairs under an unusual header': ['Weg,Gen', ...pairs].join('\n'),
      'pairs, gene first': pairs.map((pair) => pair.toReversed().join('\t')).join('\n'),
      'a wider table': [
        'gs_cat,gs_name,entrez_gene,gene_symbol',
        ...pairs.map(([set, gene], i) => `H,${set},${i},${gene}`),
      ].join('\n'),
    }),
  )('are read from %s', async (_, content) => {
    expect(setsOf(await read(content, 'sets'))).toEqual(SETS);
  });

  it.each(['STAT1\nIRF7\nMX1', 'STAT1, IRF7 MX1,\n', '# mine\r\n "STAT1";\tIRF7\r\n\r\nMX1'])(
    'are read from the list %j',
    async (content) => {
      expect(setsOf(await read(content, undefined, 'Pasted list.grp'))).toEqual({
        'Pasted list': SETS.UP,
      });
    },
  );

  it('take their name from the first line of an MSigDB GRP file', async () => {
    expect(setsOf(await read('MY_SET\n# about it\nSTAT1\n', 'sets', 'a.grp'))).toEqual({
      MY_SET: ['STAT1'],
    });
  });

  it('come with a note if a GMT file’s descriptions could be genes', async () => {
    const source = await read(tabbed('A|STAT1|IRF7|MX1', 'B|IRF7|STAT1|MX1'), 'sets', 'a.gmt');
    expect(noteAbout(source, /not read as genes/).names).toEqual(['STAT1', 'IRF7']);
  });

  it('are not found in an expression table', async () => {
    const error = await refusal(read(tabbed('gene|A|B', 'X|1.5|2.5', 'Y|3.5|4.5'), 'sets'));
    expect(error.message).toMatch(/no gene sets/);
  });
});

it.each(
  Object.entries({
    CHIP: tabbed('Probe Set ID|Gene Symbol|Gene Title', '1_at|STAT1|a', '2_at|A /// B|b'),
    'a platform table': tabbed(
      '#ID = probe',
      '#Gene Symbol = a, b',
      'ID|GB_ACC|Gene Symbol|ENTREZ_GENE_ID',
      '1_at|U1|STAT1|6772',
      '2_at|U2|A /// B|',
    ),
    'a platform’s annotation': tabbed(
      '^Annotation',
      '!Annotation_date = x',
      '!platform_table_begin',
      'ID|Gene title|Gene symbol',
      '1_at|t|STAT1',
      '2_at|u|A /// B',
      '!platform_table_end',
    ),
    'gene assignments': tabbed(
      '#ID =',
      'ID|gene_assignment',
      '1_at|NM_1 // STAT1 // t /// NM_2 // STAT1 // t',
      '2_at|NM_3 // A // u /// NM_4 // B // v',
    ),
    'two columns with no header': '1_at,STAT1\n2_at,A\n2_at,B\n',
    'two columns, gene first': 'STAT1,1_at\nA /// B,2_at\n',
  }),
)('reads probes and their genes from %s', async (_, content) => {
  const { annotation } = await read(content, 'annotation');
  expect(Object.fromEntries(annotation)).toEqual({ '1_at': 'STAT1', '2_at': 'A /// B' });
});

it('reads categorical and numeric CLS files', async () => {
  const cells = async (content) => columnsOf((await read(content)).sheet.columns);
  expect(await cells('3 2 1\r\n# well ill\r\n0 1 0\r\n')).toEqual({
    class: ['well', 'ill', 'well'],
  });
  expect(await cells('#numeric\n#age\n1 2.5\n#dose\n3\t4\n')).toEqual({
    age: ['1', '2.5'],
    dose: ['3', '4'],
  });
});

describe('a workbook', () => {
  const file = fileOf('study.xlsx', binary('study.xlsx'));

  it('gives its expression and its samples, past a sheet of notes', async () => {
    const { sources } = await readSources(work, [file]);
    expect(sources.map(({ role, parts }) => [role, parts.chosen])).toEqual([
      ['expression', 'Counts'],
      ['samples', 'Clinical'],
    ]);
    const { genes, values, columns } = await join(sources);
    expect(genes).toEqual(['STAT1', '2-Sep', 'A "B"']);
    expect(values).toEqual([
      [1, 2803, 3, 4],
      [5, 6, 7, 8],
      [9, 10, NaN, NaN],
    ]);
    expect(columns.group).toEqual(['contrôle', 'contrôle', 'traité', 'traité']);
    expect(columns.seen[0]).toBe('2020-01-31');
    expect(noteAbout(sources[0], /sheet “Counts” is read/).names).toContain('Logs');
  });

  it('gives the sheet that is chosen', async () => {
    const logs = await readSource(work, { ...file, part: 'Logs' }, 'expression');
    expect(valuesOf(logs.expression)).toEqual([
      [7, 1.125, 3, 4],
      [5, 6, 7.375, 8],
    ]);
    const { sets } = await readSource(work, { ...file, part: 'Sets' }, 'sets');
    expect(sets.map(({ genes }) => genes)).toEqual([
      ['STAT1', 'IRF7', 'IRF9'],
      ['CDK1', 'CCNB1'],
    ]);
    expect((await refusal(readSource(work, { ...file, part: 'No' }))).message).toMatch(
      /no sheet “No”.*“Counts”/,
    );
  });
});

it('tells the roles of plain tables in one zip from each other’s names', async () => {
  const genes = 'STAT1 IRF7 MX1 OAS1 CDK1 GC TOP2A LDHA PKM ENO1 FN1 ACTB'.split(' ');
  const sources = await readAll({
    'study.zip': zipSync({
      a: bytes(tabbed('id|x|y', 'A|30|1.5', 'B|40|2.5', 'C|50|3.5')),
      b: bytes(genes.map((gene, i) => `SET${i % 2},${gene}\n`).join('')),
      c: bytes(genes.map((gene, i) => `p${i},${gene}\n`).join('')),
      d: bytes(tabbed('id|A|B|C', ...genes.map((_, i) => `p${i}|1.125|2.25|${i}.5`))),
      'README.md': bytes('Hello'),
    }),
  });
  expect(sources.map(({ role }) => role)).toEqual(['samples', 'sets', 'annotation', 'expression']);
  expect(noteAbout(sources[0], /skipped/).names).toEqual(['README.md']);
});

it.each([
  [
    'laboratory values',
    'id,age,CRP,LDH,ALT,AST,GGT,ALP,HDL,LDL,TSH,INR,WBC,RBC,MCV,PLT,BUN,ESR,BNP,PSA,CEA,AFP'.split(
      ',',
    ),
    (i) => `P${i}`,
  ],
  ['single cells', ['', 'nCount', 'nFeature', 'percent.mt'], (i) => `AAACCCAAGGAGAGTA-${i}`],
])('takes a table of %s for a sheet, though it is all numbers', async (_, header, nameOf) => {
  const rows = Array.from({ length: 500 }, (_, i) =>
    header.map((_, j) => (j ? i + j / 4 : nameOf(i))),
  );
  expect((await read([header, ...rows].join('\n'))).role).toBe('samples');
});

it('keeps the files that it can read when another fails', async () => {
  const files = [fileOf('a.cel', '[CEL]\n'), fileOf('b.res', RES)];
  const { sources, errors } = await readSources(work, files);
  expect([sources.length, errors.length]).toEqual([1, 1]);
});
