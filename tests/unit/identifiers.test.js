// Symbols and IDs are as NCBI Gene and Ensembl give them.
import { describe, expect, it } from 'vitest';
import { identifyRows } from '../../frontend/study/identifiers.ts';
import { startWork } from '../support/engine.js';
import { times } from '../support/simulate.js';

const work = startWork(1);
const words = (text) => text.split(' ');
const HUMAN = words('ACTB GAPDH STAT1 CDK1 IRF7 PLK1 LDHA FN1 TAP1 SDHA ENO1 PGK1');
const MOUSE = words('Actb Gapdh Stat1 Cdk1 Irf7 Plk1 Ldha Fn1 Tap1 Sdha Eno1 Pgk1');
const ENTREZ = words('60 2597 6772 983 3665 5347 3939 2335 6890 6389 2023 5230');
const numbers = (from, count, step = 1) =>
  Array.from({ length: count }, (_, i) => `${from + i * step}`);

async function identify(rows, members, { ids = 'auto', annotations = [], columns = [] } = {}) {
  const found = await identifyRows(
    work,
    [{ name: 'gene', cells: rows }, ...columns],
    annotations,
    [{ name: 'SET', description: '', genes: members }],
    ids,
  );
  return {
    ...found,
    /** The label of the row that a member finds. */
    rowOf: (member) => found.labels[found.genes.indexOf(found.keyOf(member))],
    note: (pattern) => found.notes.find(({ text }) => pattern.test(text)),
  };
}

/** The genes of some rows that stand among ordinary ones. */
async function genesOf(rows, others = HUMAN) {
  return (await identify([...rows, ...others], others)).genes.slice(0, rows.length);
}

const SPELLINGS = [
  ['tp53', 'TP53'],
  ['C11ORF58', 'C11orf58'],
  ['HLA.DRA', 'HLA-DRA'],
  ['IL8', 'CXCL8'],
  ['ctgf', 'CCN2'],
  ['SEPT2', 'SEPTIN2'],
  ['QARS', 'QARS1'],
  ['LOC7157', 'TP53'],
  ['ND1', 'MT-ND1'],
  ['7157', 'TP53'],
  ['7157.0', 'TP53'],
  ['GeneID:7157', 'TP53'],
  ['ENSG00000141510', 'TP53'],
  ['ENSG00000141510.17', 'TP53'],
  ['ENSG00000141510.17_4', 'TP53'],
  ['ENSG00000141510_at', 'TP53'],
  ['gene:ENSG00000141510', 'TP53'],
  ['ENSG00000002586.20_PAR_Y', 'CD99'],
  ['TP53|7157', 'TP53'],
  ['7157|TP53', 'TP53'],
  ['?|7157', 'TP53'],
  ['TP53 (7157)', 'TP53'],
  ['ENSG00000141510.17_TP53', 'TP53'],
  ['ENSG00000141510|TP53', 'TP53'],
  ['TP53_ENSG00000141510', 'TP53'],
  ['TP53 (ENSG00000141510)', 'TP53'],
  ['HLA-DRA|ENSG00000204287.14', 'HLA-DRA'],
  ['ENSG09999999999_IL8', 'CXCL8'],
  ['2-Sep', 'SEPTIN2'],
];

describe.each(SPELLINGS)('%s', (name, gene) => {
  it(`is ${gene} as a row, and the change is told`, async () => {
    const { genes, notes } = await identify([name, ...HUMAN], [gene, ...HUMAN]);
    expect(genes[0]).toBe(gene);
    expect(notes.flatMap(({ names }) => names)).toContain(`${name} → ${gene}`);
    expect(notes.map(({ text }) => text)).toContain('13 of 13 rows map to human genes.');
  });

  it(`finds ${gene} as a member of a set`, async () => {
    const { rowOf } = await identify([gene, ...HUMAN], [name, ...HUMAN]);
    expect(rowOf(name)).toBe(gene);
  });

  it('stays as it is when identifiers are literal', async () => {
    const { genes, rowOf } = await identify([name, ...HUMAN], [gene, ...HUMAN], { ids: 'literal' });
    expect(genes[0]).toBe(name);
    expect(rowOf(gene)).toBeUndefined();
  });
});

describe('aliases', () => {
  it('never merge into a gene that is there under its own symbol', async () => {
    const { genes, rowOf, note } = await identify(['IL8', 'CXCL8', ...HUMAN], ['CXCL8']);
    expect(genes.slice(0, 2)).toEqual(['IL8', 'CXCL8']);
    expect(rowOf('CXCL8')).toBe('CXCL8');
    expect(note(/not renamed/).names).toEqual(['IL8 (CXCL8)']);
  });

  it('never merge with each other', async () => {
    expect(await genesOf(['IL8', 'SCYB8'])).toEqual(['IL8', 'SCYB8']);
  });

  it('never replace a current symbol', async () => {
    // HK1 is also an alias of KCNA4 and HOOK1, and TTF1 of NKX2-1.
    const { rowOf } = await identify(['NKX2-1', 'HK1', ...HUMAN], ['TTF1', 'HOOK1', 'ACTB']);
    expect([rowOf('TTF1'), rowOf('HOOK1')]).toEqual([undefined, undefined]);
  });

  it('are not guessed when several genes share them, on either side', async () => {
    const { genes, rowOf, note } = await identify(
      ['OCT1', 'POU2F2', ...HUMAN],
      ['POU2F1', 'OCT2', 'ACTB'],
    );
    expect(genes[0]).toBe('OCT1');
    expect([rowOf('POU2F1'), rowOf('OCT2')]).toEqual([undefined, undefined]);
    expect(note(/belongs to several/).names).toEqual(['OCT1 (POU2F1 or SLC22A1)']);
    expect(note(/not matched/).names).toEqual(['OCT2']);
  });

  it('are followed when nearly every row is one', async () => {
    const { genes } = await identify(
      words('IL8 CTGF CYR61 ATP5B'),
      words('CXCL8 CCN2 CCN1 ATP5F1B'),
    );
    expect(genes).toEqual(words('CXCL8 CCN2 CCN1 ATP5F1B'));
  });
});

describe('dates', () => {
  it.each([
    ['2-Sep', '5-Mar', '1-Dec', '15-Sep'],
    ['Sep-02', 'Mar-05', 'Dec-01', 'Sep-15'],
    ['02-Sep-21', '05-Mar-21', '01-Dec-21', '15-Sep-21'],
    ['Sep 2, 2021', 'March 5, 2021', 'Dec 1, 2021', 'Sep 15, 2021'],
    ['02. Sep', '05. Mrz', '01. Dez', '15. Sep'],
    ['02-sept.', '05-mars', '01-déc.', '15-sept.'],
    ['02/set', '05/mar', '01/dic', '15/set'],
    ['2.syys', '5.maalis', '1.joulu', '15.syys'],
    ['02.сен', '05.мар', '01.дек', '15.сен'],
    ['9月2日', '3月5日', '12月1日', '9月15日'],
    ['X2.Sep', 'X5.Mar', 'X1.Dec', 'X15.Sep'],
    ['2021-09-02', '2021-03-05', '2021-12-01', '2021-09-15'],
    ['2006-09-02 00:00:00', '2006-03-05 00:00:00', '2006-12-01 00:00:00', '2006-09-15 00:00:00'],
    ['2002-09-01', '2005-03-01', '2001-12-01', '2015-09-01'],
    ['9/2/2021', '3/5/2021', '12/1/2021', '9/15/2021'],
    ['02.09.2021', '05.03.2021', '01.12.2021', '15.09.2021'],
    ['44441', '44260', '44531', '44454'],
    ['37500', '38412', '37226', '42248'],
  ])('are restored from %s and its like', async (...dates) => {
    expect(await genesOf(dates)).toEqual(words('SEPTIN2 MARCHF5 DELEC1 SELENOF'));
  });

  it.each([
    ['1-Mar'],
    ['1-Mar', '1-Mar'],
    ['2-Mar', '2-Mar.1'],
    ['44256'],
    ['3/9/2021'],
    ['2006-09-01'],
  ])('are flagged and left out when ambiguous, as %s is', async (...dates) => {
    const { genes, note } = await identify([...dates, ...HUMAN], HUMAN);
    expect(genes.slice(0, dates.length)).toEqual(dates.map(() => null));
    expect(note(/ambiguous/)).toMatchObject({ important: true, names: { length: dates.length } });
  });

  it('leave only MARCHF1 for a lone 1-Mar when MTARC1 is there under its older name', async () => {
    expect(await genesOf(['1-Mar', 'MOSC1'])).toEqual(['MARCHF1', 'MTARC1']);
  });

  it('never merge into a gene that is there under its own symbol', async () => {
    expect(await genesOf(['2-Sep', 'SEPTIN2'])).toEqual(['2-Sep', 'SEPTIN2']);
  });

  it('become the mouse’s genes in mouse data', async () => {
    expect(await genesOf(['2-Sep', 'Sept7', '5-Mar'], MOUSE)).toEqual(
      words('Septin2 Septin7 Marchf5'),
    );
  });

  it('become the sets’ own genes in another organism, unless they are genes already', async () => {
    const { genes } = await identify(
      words('1-Oct YAL001C sep-1 SEP1'),
      words('OCT1 YAL001C sep-1 SEP1'),
    );
    expect(genes).toEqual(words('OCT1 YAL001C sep-1 SEP1'));
  });
});

describe('rows that list genes', () => {
  it.each([
    'TAP1 /// PSMB9',
    'TAP1;PSMB9',
    'TAP1, PSMB9',
    'TAP1|PSMB9',
    '6890 /// 5698',
    '6890;5698',
    'ENSG00000168394;ENSG00000240065',
  ])('are dropped and named, as %s is', async (name) => {
    const { genes, note } = await identify([name, ...HUMAN], HUMAN);
    expect(genes[0]).toBeNull();
    expect(note(/several genes/).names).toEqual([name]);
  });

  it.each([
    'TP53 /// TP53',
    'TP53 /// ---',
    'P53 /// TP53',
    'NM_000546 // TP53 // tumor protein p53 // 7157 /// X02469 // TP53 // p53',
  ])('are kept if the names agree, as in %s', async (name) => {
    expect(await genesOf([name])).toEqual(['TP53']);
  });
});

describe('numbers', () => {
  it.each([
    ['from 1', numbers(1, 3000)],
    ['from 0', numbers(0, 12)],
    ['left by a filter', numbers(1, 3000, 7)],
    ['of a long table', numbers(1, 60_000)],
  ])('are not taken for Entrez IDs when they count rows %s', async (_, rows) => {
    for (const members of [
      [...HUMAN, 'A1BG', 'A2M'],
      [...ENTREZ, '1', '2'],
    ]) {
      await expect(identify(rows, members)).rejects.toThrow(/row or probe numbers/);
    }
  });

  it('yield to a column of genes, as do gene lengths', async () => {
    const columns = [
      { name: 'Length', cells: ENTREZ },
      { name: 'symbol', cells: [...HUMAN.slice(0, 11), 'TP53'] },
    ];
    const { genes, note } = await identify(numbers(1, 12), [...HUMAN, 'A1BG', 'A2M'], { columns });
    expect(genes).toEqual(columns[1].cells);
    expect(note(/named by column/).text).toContain('symbol');
  });

  it('are Entrez IDs in a mouse table, though many of its genes have no human ortholog', async () => {
    const coding = words('22059 11946 14969 12349 11461 14433 20846 12534');
    // Xist, Malat1, Neat1, H19 and Meg3.
    const rows = [...coding, ...words('213742 72289 66961 14955 17263')];
    expect((await identify(rows, ['TP53'])).rowOf('TP53')).toBe('22059');
  });

  it('are found in a short list of Entrez IDs that holds withdrawn ones', async () => {
    const { rowOf } = await identify(ENTREZ, words('60 983 4 5 6'));
    expect([rowOf('60'), rowOf('983')]).toEqual(['60', '983']);
  });

  it('match sets that use the same numbering', async () => {
    const { genes, rowOf } = await identify(numbers(1, 100), numbers(3, 30, 2));
    expect(genes).toEqual(numbers(1, 100));
    expect(rowOf('5')).toBe('5');
  });

  it('are mapped when an annotation gives them', async () => {
    const probes = numbers(1, 12);
    const annotations = [new Map(probes.map((probe, i) => [probe, ENTREZ[i]]))];
    expect((await identify(probes, HUMAN, { annotations })).genes).toEqual(HUMAN);
  });
});

describe('rodents', () => {
  it.each([
    ['mouse', ['Trp53', 'Atp5a1', 'H2-Eb1', 'Car2'], 'Trp53'],
    ['mouse', ['22059', '11946', '14969', '12349'], 'Trp53'],
    [
      'mouse',
      ['ENSMUSG00000059552.13', 'ENSMUSG00000025428', 'ENSMUSG00000060586', 'ENSMUSG00000027562'],
      'Trp53',
    ],
    ['rat', ['Tp53', 'Atp5f1a', 'RT1-Db1', 'Car2'], 'Tp53'],
    ['rat', ['24842', '65262', '294270', '54231'], 'Tp53'],
    [
      'rat',
      ['ENSRNOG00000010756', 'ENSRNOG00000017032', 'ENSRNOG00000033215', 'ENSRNOG00000009629'],
      'Tp53',
    ],
  ])('%s rows %j meet human sets through orthologs', async (organism, rows, shown) => {
    const members = ['TP53', '498', 'ENSG00000196126', 'CA2'];
    const { genes, rowOf, note } = await identify(rows, members);
    expect(members.map(rowOf)).toEqual(rows);
    expect(genes[0]).toBe(shown);
    expect(note(/through orthologs/)).toMatchObject({
      important: true,
      text: expect.stringContaining(organism),
    });
  });

  it('names the genes that no human gene leads to', async () => {
    const { rowOf, note } = await identify(
      ['Ins1', 'Ins2', 'Gm99999', ...MOUSE],
      ['INS', ...HUMAN],
    );
    expect(rowOf('INS')).toBe('Ins2');
    expect(note(/left over/).names).toEqual(['Ins1', 'Gm99999']);
  });

  it('reaches symbols that are newer or older than the tables', async () => {
    const { rowOf } = await identify(['Atp5f1a', 'Ctgf', ...MOUSE], ['ATP5F1A', 'CCN2']);
    expect([rowOf('ATP5F1A'), rowOf('CCN2')]).toEqual(['Atp5f1a', 'Ctgf']);
  });

  it('meets mouse sets from human rows', async () => {
    const { rowOf } = await identify(
      ['TP53', 'INS', ...HUMAN],
      ['Trp53', 'ENSMUSG00000035804', ...MOUSE],
    );
    expect([rowOf('Trp53'), rowOf('ENSMUSG00000035804'), rowOf('Actb')]).toEqual([
      'TP53',
      'INS',
      'ACTB',
    ]);
  });

  it('loses and merges nothing with mouse sets, even beside human ones', async () => {
    const rows = [...words('Ins1 Ins2 Oas1a Oas1g H2-K1 H2-D1 Ly6a Xist Gm42418 Cdkn2a'), ...MOUSE];
    const absent = words('Oas1b H2-Q7 Arf Ink4a');
    const { genes, rowOf } = await identify(rows, [...rows, ...absent, 'INS', 'OAS1']);
    expect(genes).toEqual(rows);
    expect(rows.map(rowOf)).toEqual(rows);
    expect(absent.map(rowOf)).toEqual(absent.map(() => undefined));
  });
});

describe('other organisms', () => {
  it.each([
    [
      'yeast',
      'CDC28 ADH1 ACT1 TUP1 PGK1 ARG5,6 SSN6 HXK2 GAL4 STE12 RAD51 SEC18 CLN3 PHO85 URA3',
      'CDC46',
    ],
    ['fly', 'Dl dl H h wg Act5C Adh RpL32 p53 Myc bcd', 'DL'],
    ['zebrafish', 'tp53 actb1 actb2 shha shhb gapdh il8 myca', 'cxcl8'],
  ])('%s genes keep their names', async (_, names, absent) => {
    const rows = words(names);
    const { genes, rowOf } = await identify(rows, [...rows, absent]);
    expect(genes).toEqual(rows);
    expect(rows.map(rowOf)).toEqual(rows);
    expect(rowOf(absent)).toBeUndefined();
  });

  it('lose their Ensembl versions and answer to both halves of a joined name', async () => {
    const rows = ['ENSDARG00000035559.11', 'ENSDARG00000037746.7|actb1', 'YAL001C|TFC3'];
    const members = ['ENSDARG00000035559', 'actb1', 'tfc3'];
    const { rowOf } = await identify(rows, members);
    expect(members.map(rowOf)).toEqual(rows);
  });

  it('get a warning against human sets', async () => {
    const { note } = await identify(words('CDC28 TUP1 PGK1 SSN6 GAL4 STE12 PHO85 URA3'), HUMAN);
    expect(note(/sets hold human genes/).important).toBe(true);
  });
});

describe('probes of which a few are spelled like genes', () => {
  const probes = times(40, (i) => `${1000 + i}_at`);
  const members = [...HUMAN, ...words('TP53 MYC EGFR IL6 TNF KRAS PTEN AKT1 CD4 CD8A')];

  it('need an annotation', async () => {
    await expect(identify([...probes, 'ACTB'], members)).rejects.toMatchObject({
      needs: 'annotation',
    });
  });

  it('still meet a set of probes that is given beside human sets', async () => {
    const { rowOf } = await identify(probes, [...members, probes[0]]);
    expect(rowOf(probes[0])).toBe(probes[0]);
  });
});

it('asks for genes when the rows are transcripts', async () => {
  await expect(identify(['ENST00000269305.9', 'NM_000546'], HUMAN)).rejects.toThrow(/transcripts/);
});

it('gives every row the same gene in any order of rows', async () => {
  const rows = [
    ...words('IL8 CXCL8 CTGF SCYB8 OCT1 1-Mar MOSC1 2-Sep SEPT2 5-Mar 7157 tp53'),
    ...HUMAN,
  ];
  const named = async (order) => {
    const { genes } = await identify(order, HUMAN);
    return Object.fromEntries(order.map((row, i) => [row, genes[i]]));
  };
  const expected = await named(rows);
  for (const step of [5, 7, 11, 13, 23]) {
    expect(await named(rows.map((_, i) => rows[(i * step) % rows.length]))).toEqual(expected);
  }
});
