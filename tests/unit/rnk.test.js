import { expect, it } from 'vitest';
import { packLists, unpackLists } from '../../frontend/analysis/gsea/kept.ts';
import { rankList } from '../../frontend/analysis/gsea/ranking.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readRankFile } from '../../frontend/study/read/rnk.ts';
import { fileOf, startWork } from '../support/engine.js';
import { noteAbout, readerOn, refusal, tabbed } from '../support/reading.js';

const work = startWork();
const { readAll } = readerOn(work);
const read = (content) => readRankFile(work, fileOf('list.rnk', content));
const pairsOf = ({ labels, values }) => labels[0].cells.map((gene, i) => [gene, values[i]]);

const CLEAN = ['TP53|2.5', 'MYC|0.25', 'EGFR|-1.75', 'CDK4|-3'];
const respelled = (convert) => `${CLEAN.map(convert).join('\n')}\n`;

it.each([
  ['no header', tabbed(...CLEAN)],
  ['a header', tabbed('gene|t', ...CLEAN)],
  ['comments', tabbed('# made by hand', '#gene|t', ...CLEAN, '# end')],
  ['a title and empty rows', tabbed('Tumour against normal', '|', 'gene|t', '', ...CLEAN, '|')],
  ['empty columns', respelled((line) => `\t${line.replace('|', '\t')}\t\t`)],
  ['a mark, CRLF and quotes', `\ufeff${respelled((line) => `"${line.replace('|', '",')}\r`)}`],
  ['decimal commas', respelled((line) => line.replace('|', ';').replace('.', ','))],
  ['spaces', respelled((line) => line.replace('|', '   '))],
  ['typographic minus signs', tabbed(...CLEAN).replaceAll('-', '−')],
  ['the values first', respelled((line) => line.split('|').reverse().join('\t'))],
  ['R’s row numbers', `"","gene","t"\n${respelled((l, i) => `"${i + 1}",${l.replace('|', ',')}`)}`],
  ['R’s short header', `gene\tt\n${respelled((l, i) => `${i + 1}\t${l.replace('|', '\t')}`)}`],
  ['a total', tabbed(...CLEAN, 'Total|-2')],
  ['lines of details', tabbed('Made by|Ann', 'Date:|4 May', 'Symbol|t', ...CLEAN)],
  ['a named vector', tabbed('x', ...CLEAN)],
  [
    'DESeq2’s other columns',
    tabbed('|baseMean|stat|pvalue', ...CLEAN.map((line) => `${line.replace('|', '|80|')}|0.1`)),
  ],
])('reads a ranked list with %s', async (_, content) => {
  expect(pairsOf(await read(content))).toEqual([
    ['TP53', 2.5],
    ['MYC', 0.25],
    ['EGFR', -1.75],
    ['CDK4', -3],
  ]);
});

it('names the genes that have no value, even on the first line', async () => {
  const list = await read(tabbed('KRAS|NA', ...CLEAN, 'BRAF|', 'ALK|#N/A'));
  expect(list.values).toHaveLength(4);
  expect(noteAbout(list, /no value/).names).toEqual(['KRAS', 'BRAF', 'ALK']);
});

it('points out a header that could be a gene, and no other', async () => {
  expect(noteAbout(await read(tabbed('KRAS|high', ...CLEAN)), /heading/)).toMatchObject({
    names: ['KRAS high'],
    important: true,
  });
  expect(noteAbout(await read(tabbed('Gene|t', ...CLEAN)), /heading/).important).toBe(false);
});

it('keeps lists in a project under their names, even equal ones', async () => {
  const names = ['day 1/ré%.rnk', 'readme.rnk', 'readme.rnk'];
  const lists = await Promise.all(
    names.map((name) => readRankFile(work, fileOf(name, tabbed(...CLEAN)))),
  );
  const back = await unpackLists(work, await packLists(lists));
  expect(back.map(({ file }) => file.name)).toEqual(names);
  expect(back.map(pairsOf)).toEqual(lists.map(pairsOf));
});

it('puts infinite values at the ends, with a finite weight', async () => {
  const list = await read(tabbed('KRAS|Inf', ...CLEAN, 'BRAF|-inf'));
  expect([list.values[0], list.values[5]]).toEqual([1.01 * 3, -1.01 * 3]);
  expect(noteAbout(list, /infinite/)).toMatchObject({ names: ['KRAS', 'BRAF'], important: true });
});

it.each([
  [tabbed(...CLEAN, 'KRAS|1.2x'), /line 5: “1.2x” is not a number/],
  [tabbed('KRAS|1.2x', ...CLEAN), /line 1: “1.2x” is not a number/],
  [tabbed('gene|t', 'KRAS|about 3', ...CLEAN), /line 2: “about 3” is not a number/],
  [tabbed(...CLEAN, 'KRAS|1|2'), /line 5: there are 3 cells/],
  [tabbed('TP53', 'MYC', 'EGFR'), /is not a ranked list/],
  [tabbed('gene|logFC|p', 'TP53|2|0.1', 'MYC|1|0.2'), /several columns.*“logFC” and “p”/],
  [tabbed('TP53|1,234', 'MYC|987', 'EGFR|-12'), /line 1.*could be a decimal/],
  ['', /is empty/],
])('refuses %j and says why', async (content, message) => {
  expect((await refusal(read(content))).message).toMatch(message);
});

async function rank(...lines) {
  const sets = await readAll({ 'a.gmt': tabbed('SET|na|TP53|MYC|EGFR|CDK4') }, { role: 'sets' });
  return rankList(work, await read(tabbed(...lines)), sets, DEFAULT_SETTINGS);
}

it.each([
  ['Entrez IDs', ['7157', '4609', '1956', '1019']],
  ['Ensembl IDs', ['141510.17', '136997.21', '146648.1', '135446.9'].map((id) => `ENSG00000${id}`)],
  ['mouse symbols', ['Trp53', 'Myc', 'Egfr', 'Cdk4']],
])('finds a set’s genes among %s', async (_, names) => {
  const { genes, metric } = await rank(...CLEAN.map((line, i) => line.replace(/^\w+/, names[i])));
  const found = ['TP53', 'MYC', 'EGFR', 'CDK4'].map((symbol) => metric[genes.find(symbol)]);
  expect(found).toEqual([2.5, 0.25, -1.75, -3]);
});

it('keeps a repeated gene’s most extreme value, and ties in the file’s order', async () => {
  const ranking = await rank('TP53|1', 'MYC|2', 'EGFR|2', 'CDK4|2', 'TP53|-4');
  expect(ranking.genes.names).toEqual(['MYC', 'EGFR', 'CDK4', 'TP53']);
  expect([...ranking.metric]).toEqual([2, 2, 2, -4]);
  expect(noteAbout(ranking, /3 of 4 genes share their value/).important).toBe(true);
});

it('takes a few ties from rounding lightly', async () => {
  const lines = Array.from({ length: 100 }, (_, i) => `G${i}|${(i >> 1) - 20}`);
  const ranking = await rank('TP53|40', 'MYC|41', ...lines);
  expect(noteAbout(ranking, /100 of 102 genes share/).important).toBe(false);
});

it('warns of values without a sign, and refuses a list that matches no set', async () => {
  const ranking = await rank('TP53|0.01', 'MYC|0.2', 'EGFR|0.5');
  expect(noteAbout(ranking, /one sign/).important).toBe(true);
  const { message } = await refusal(rank('1007_s_at|1', '1053_at|-1'));
  expect(message).toMatch(/“list.rnk” do not match.*“1007_s_at”/);
});
