import { expect, it } from 'vitest';
import { findColumn } from '../../frontend/study/columns.ts';
import { startWork } from '../support/engine.js';
import { noteAbout, readerOn, refusal, tabbed } from '../support/reading.js';

const { read, join } = readerOn(startWork());

async function joinTo(names, sheets, settings) {
  const row = names.map((_, j) => `${j}.5`).join('|');
  const sources = [
    await read(tabbed(`gene|${names.join('|')}`, `X|${row}`, `Y|${row}`), 'expression'),
  ];
  for (const sheet of sheets) sources.push(await read(sheet, 'samples'));
  return join(sources, settings);
}

it.each([
  ['R’s make.names', ['1-a', 'b c'], ['X1.a', 'b.c']],
  ['names that differ only in a sign', ['CD4+', 'CD4-'], ['CD4+', 'cd4-']],
  ['BAM paths', ['/x/S1.sorted.bam', '/x/S10Aligned.sortedByCoord.out.bam'], ['S1', 'S10']],
  ['BAM folders', ['run/S1/accepted_hits.bam', 'run/S2/accepted_hits.bam'], ['S1', 'S2']],
  ['BAM paths that R has mangled', ['X.data.S1.bam', 'X.data.S2.bam'], ['S1', 'S2']],
  [
    'long barcodes in the table',
    ['TCGA.AA.0001.01A.11R', 'TCGA.AA.0002.01A.11R'],
    ['TCGA-AA-0001', 'TCGA-AA-0002'],
  ],
  [
    'long barcodes in the sheet',
    ['TCGA-AA-0001', 'TCGA-AA-0002'],
    ['TCGA-AA-0001-01A', 'TCGA-AA-0002-01A'],
  ],
  [
    'barcodes with and without their vials',
    ['TCGA-AA-0001-01A-11R', 'TCGA-AA-0001-11A-11R'],
    ['TCGA-AA-0001-01', 'TCGA-AA-0001-11'],
  ],
  ['GEO’s prefixes', ['GSM1_wt1', 'GSM2_ko1'], ['wt1', 'ko1']],
  ['zeros within a name', ['S1', 'S10'], ['S01', 'S10']],
  ['another separator before a sign', ['D0_LPS+', 'D0_LPS-'], ['D0 LPS+', 'D0 LPS-']],
  ['lost leading zeros', ['007', '012'], ['7', '12']],
  ['composed and decomposed accents', ['Zo\u00eb', 'Jos\u00e9'], ['Zoe\u0308', 'Jose\u0301']],
])('joins by name through %s', async (_, names, keys) => {
  const { columns } = await joinTo(names, [
    tabbed('id|group', `${keys[1]}|second`, `${keys[0]}|first`),
  ]);
  expect(columns.group).toEqual(['first', 'second']);
});

it.each(
  Object.entries({
    'a banner over its header': 'sample,Details,Details\nsample,group,age\nB,y,1\nA,x,2\nC,z,3\n',
    'a preamble as wide': 'Study,ours\nSample ID,group\nB,y\nA,x\nC,z\n',
    'no header': 'B,y\nA,x\nC,z\n',
    'samples in columns': 'sample,B,A,C\ngroup,y,x,z\n',
    'its names in a later column': 'group;n;name\ny;1;B\nx;2;A\nz;3;C\n',
    'a title and a repeated row': 'Our samples\n\nsample,group\nB,y\nA,x\nC,z\nA,x\n',
  }),
)('joins a sheet with %s', async (_, sheet) => {
  const { columns } = await joinTo(['A', 'B', 'C'], [sheet]);
  expect(columns.group ?? columns['column 2']).toEqual(['x', 'y', 'z']);
});

it('matches accented names from a file that is not UTF-8, and says how to mend it', async () => {
  const sheet = Buffer.from('sample,group\nJosé,y\nZoë,x\n', 'latin1');
  expect((await joinTo(['Zoë', 'José'], [sheet])).columns.group).toEqual(['x', 'y']);
  expect(noteAbout(await read(sheet, 'samples'), /not in UTF-8/).important).toBe(true);
});

it('never joins numbered samples by the sheet’s row numbers', async () => {
  const { columns } = await joinTo(['1', '2', '3'], [',id,group\n1,3,z\n2,1,x\n3,2,y\n']);
  expect(columns.group).toEqual(['x', 'y', 'z']);
});

it('asks before it takes row numbers for names', async () => {
  const sheets = [',age,group\n1,3,x\n2,40,y\n3,50,z\n'];
  const { choices } = await refusal(joinTo(['3', '2', '1'], sheets));
  expect((await joinTo(['3', '2', '1'], sheets, choices[0].patch)).columns.group).toEqual([
    'z',
    'y',
    'x',
  ]);
});

it('does not join by a part of a name that matches by chance', async () => {
  const error = await refusal(joinTo(['30_a', 'b', 'c'], ['id,age\nP,30\nQ,40\nR,50\n']));
  expect(error.message).toMatch(/No column/);
});

it('asks when two columns would pair the samples differently', async () => {
  const sheets = ['tube,twin,group\nA,B,x\nB,A,y\n'];
  const { choices } = await refusal(joinTo(['A', 'B'], sheets));
  expect((await joinTo(['A', 'B'], sheets, choices[1].patch)).columns.group).toEqual(['y', 'x']);
});

it('asks when a patient’s row fits two samples', async () => {
  const [names, sheets] = [['P-1-01A', 'P-1-11A', 'P-2-01A'], ['patient,age\nP-1,30\nP-2,40\n']];
  const { choices } = await refusal(joinTo(names, sheets));
  expect((await joinTo(names, sheets, choices[0].patch)).samples).toEqual(['P-1-01A', 'P-2-01A']);
  expect((await joinTo(names, sheets, choices.at(-1).patch)).columns.age).toEqual([
    '30',
    '30',
    '40',
  ]);
});

it('joins cBioPortal’s patients through its samples, in either order', async () => {
  const preamble = ['#Patient|Other', '#Patient|Other', '#STRING|STRING', '#1|1'];
  const patients = tabbed(...preamble, 'PATIENT_ID|AGE', 'P-2|40', 'P-1|30');
  const samples = tabbed(
    ...preamble,
    'PATIENT_ID|SAMPLE_ID',
    'P-1|P-1-01',
    'P-1|P-1-06',
    'P-2|P-2-01',
  );
  for (const sheets of [
    [patients, samples],
    [samples, patients],
  ]) {
    expect((await joinTo(['P-1-01', 'P-2-01', 'P-1-06'], sheets)).columns.AGE).toEqual([
      '30',
      '40',
      '30',
    ]);
  }
});

it('lists the samples and rows that have no partner', async () => {
  const found = await joinTo(['A', 'B', 'C'], ['sample,group\nA,x\nB,y\nD,z\n']);
  expect(found.columns.group).toEqual(['x', 'y', null]);
  expect(noteAbout(found, /no row in/).names).toEqual(['C']);
  expect(noteAbout(found, /no expression data/).names).toEqual(['D']);
});

it.each([
  ['sample,group\nP,x\nQ,y\n', /No column of file.txt names the samples.*“P”.*“A”/],
  ['sample,group\nA,x\nB,y\nA,y\n', /2 rows for sample “A”, which differ in column “group”/],
  ['3 2 1\n# x y\nx y y\n', /3 labels but the expression table has 2/],
])('refuses the sheet %j with its cause', async (sheet, cause) => {
  expect((await refusal(joinTo(['A', 'B'], [sheet]))).message).toMatch(cause);
});

it('asks about labels that are nearly the same, but not about opposite signs', () => {
  const find = (labels, answer) =>
    findColumn({ columns: [{ name: 'g', labels, numbers: null }] }, 'g', answer).labels;
  expect(() => find(['control', 'control.'], 'ask')).toThrow(/Are they the same/);
  expect(find(['non-responder', 'non-responder', 'Non responder'], 'merge')).toEqual(
    Array(3).fill('non-responder'),
  );
  expect(find(['ER+', 'ER-', 'ER'], 'ask')).toEqual(['ER+', 'ER-', 'ER']);
});

it('makes one column of two batches’ sheets', async () => {
  const { columns } = await joinTo(
    ['A', 'B'],
    [tabbed('id|group', 'A|x'), tabbed('id|group', 'B|y')],
  );
  expect(columns.group).toEqual(['x', 'y']);
});

it('lets neither of two sheets that disagree pass for the column', async () => {
  const joined = await joinTo(
    ['A', 'B'],
    [tabbed('id|group', 'A|x', 'B|y'), tabbed('id|group', 'A|x', 'B|z')],
  );
  expect(Object.keys(joined.columns).filter((name) => name.startsWith('group'))).toEqual([
    'group (file.txt)',
    'group (file.txt, 2)',
  ]);
  expect(noteAbout(joined, /disagree/).names).toEqual(['B']);
});

it('does not take group means or a fold change for samples', async () => {
  const { expression } = await read(
    tabbed('gene|A1|A2|A_mean|Average B|FC', 'X|1.5|2.5|2|3.5|0.5', 'Y|1.5|4.5|3|3.5|0.8'),
    'expression',
  );
  expect(expression.samples).toEqual(['A1', 'A2']);
});
