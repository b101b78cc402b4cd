import { gzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readSource } from '../../frontend/study/read/formats.ts';
import { startWork } from '../support/engine.js';
import { binary, noteAbout, readerOn, refusal, tabbed } from '../support/reading.js';

const work = startWork(1);
const { read, readAll, join } = readerOn(work);
const bytes = (text) => new TextEncoder().encode(text);
const merge = async (files, settings) =>
  join(await readAll(files, { role: 'expression' }), settings);

describe('files of one sample each', () => {
  it('are merged by gene, named from their files, and lose HTSeq’s summary rows', async () => {
    const found = await merge({
      'runs/S1_htseq_counts.txt.gz': gzipSync(
        bytes(tabbed('X|1', 'Y|2', 'Z|9', '__no_feature|50')),
      ),
      'runs/S2.counts': tabbed('Y|4', 'X|3', '__no_feature|60'),
      'S3.tsv': tabbed('gene|count', 'X|5', 'Y|6'),
    });
    expect(found).toMatchObject({
      samples: ['S1', 'S2', 'S3'],
      genes: ['X', 'Y'],
      values: [
        [1, 3, 5],
        [2, 4, 6],
      ],
    });
    expect(noteAbout(found, /summary row/).names).toEqual(['__no_feature']);
    expect(noteAbout(found, /not being in every/).names).toEqual(['Z']);
  });

  it('are all taken for counts when dropped together, though they name the same genes', async () => {
    const counts = (depth) =>
      Array.from({ length: 200 }, (_, i) => `G${i}\t${i * depth}\n`).join('');
    const { samples, values } = await join({
      'A.txt': counts(2),
      'B.txt': counts(3),
      'C.txt': `gene\tcount\n${counts(4)}${counts(0).replaceAll('G', 'H')}`,
    });
    expect([samples, values[5]]).toEqual([
      ['A', 'B', 'C'],
      [10, 15, 20],
    ]);
  });

  it.each([
    ['unstranded', 'X|100|48|52', 100],
    ['forward strand', 'X|100|97|3', 97],
    ['reverse strand', 'X|100|2|96', 96],
  ])('use STAR’s %s column when the reads lie so', async (strand, row, count) => {
    const content = tabbed('N_unmapped|9|9|9', 'N_noFeature|5|9000|7', row);
    const source = await read(content, undefined, 'S1_ReadsPerGene.out.tab');
    expect(await join([source])).toMatchObject({
      samples: ['S1'],
      genes: ['X'],
      values: [[count]],
    });
    expect(noteAbout(source, new RegExp(`the ${strand} counts are used`))).toBeDefined();
  });

  it('read the GDC’s STAR files', async () => {
    const content = tabbed(
      '# gene-model: v36',
      'gene_id|gene_name|gene_type|unstranded|stranded_first|stranded_second|tpm_unstranded',
      'N_unmapped|||9|9|9|',
      'E1|X|coding|10|5|5|0.5',
    );
    expect((await join([await read(content)])).values).toEqual([[10]]);
  });

  it('use Salmon’s counts, and its folders for names', async () => {
    const quant = (a, b) =>
      bytes(
        tabbed(
          'Name|Length|EffectiveLength|TPM|NumReads',
          `X|9|8.5|70.5|${a}`,
          `Y|9|8.5|30.5|${b}`,
        ),
      );
    const zip = zipSync({
      'A/quant.genes.sf': quant('1.500', 2),
      'A/quant.sf': quant(0, 0),
      'B/quant.genes.sf': quant(3, 4),
    });
    expect(await join({ 'salmon.zip': zip })).toMatchObject({
      samples: ['A', 'B'],
      values: [
        [1.5, 3],
        [2, 4],
      ],
    });
  });
});

describe('several tables', () => {
  const first = tabbed('gene|A|B', 'X|1|2', 'Y|3|4');

  it('are merged by gene, with a column and a note for their files', async () => {
    const found = await merge({ a: first, b: tabbed('id|symbol|C|D', 'E2|Y|7|8', 'E1|X|5|6') });
    expect(found.values).toEqual([
      [1, 2, 5, 6],
      [3, 4, 7, 8],
    ]);
    expect(found.columns.file).toEqual(['a', 'a', 'b', 'b']);
    expect(noteAbout(found, /not corrected/).important).toBe(true);
  });

  it('are stacked if they hold other genes of the same samples', async () => {
    const { genes, values } = await merge({ a: first, b: tabbed('gene|A|B', 'Z|5|6') });
    expect([genes, values[2]]).toEqual([
      ['X', 'Y', 'Z'],
      [5, 6],
    ]);
  });

  it.each([
    [tabbed('gene|B|C', 'X|1|2', 'Y|3|4'), /a and b both have a sample named “B”/],
    [tabbed('gene|C|D', 'P|1|2', 'Q|3|4'), /share only 0 genes/],
    [tabbed('gene|C|D', 'X|1.5|2.5', 'Y|3.5|4.5'), /a holds counts but b holds log-scale/],
  ])('are refused if they do not belong together (%#)', async (second, cause) => {
    expect((await refusal(merge({ a: first, b: second }))).message).toMatch(cause);
  });
});

describe('single cells', () => {
  // The values of tests/fixtures/formats/make.py.
  const COUNTS = [
    [1, 0, 2],
    [0, 3, 0],
    [4, 0, 0],
    [0, 5, 6],
    [7, 0, 8],
    [9, 9, 9],
  ];
  const BARCODES = ['AA', 'AC', 'AG', 'AT', 'CA', 'CC'].map((end) => `AAACCCAAGGAGAGT${end}-1`);
  const BY_DONOR = [
    [7, 5],
    [8, 0],
    [14, 2],
  ];
  const entries = COUNTS.flatMap((row, cell) =>
    row.flatMap((count, gene) => (count ? [`${gene + 1} ${cell + 1} ${count}`] : [])),
  );
  const matrix = tabbed(
    '%%MatrixMarket matrix coordinate integer general',
    '%',
    `3 6 ${entries.length}`,
    ...entries,
  );
  const triple = (prefix, content = matrix) => ({
    [`${prefix}barcodes.tsv`]: bytes(tabbed(...BARCODES)),
    [`${prefix}genes.tsv`]: bytes(tabbed('E1|STAT1', 'E2|IRF7', 'E3|CDK1')),
    [`${prefix}matrix.mtx.gz`]: gzipSync(bytes(content)),
  });
  const donors = [
    'barcode,donor',
    ...[...'babaa'].map((donor, i) => `${BARCODES[i]},${donor}`),
  ].join('\n');

  it.each(['dense', 'layer', 'raw'])('are summed from the counts in %s.h5ad', async (name) => {
    const found = await join({ cells: binary(`${name}.h5ad.gz`) }, { pseudobulk: ['donor'] });
    expect(found).toMatchObject({
      samples: ['a', 'b'],
      genes: ['STAT1', 'IRF7', 'CDK1'],
      values: BY_DONOR,
    });
    expect(found.columns).toEqual({
      sample: ['a', 'b'],
      donor: ['a', 'b'],
      ill: ['FALSE', 'TRUE'],
      age: ['35', '61'],
      cells: ['3', '2'],
    });
    expect(noteAbout(found, /left out/).names).toEqual([BARCODES[5]]);
  });

  it('are averaged, with a note, where there are no counts', async () => {
    const found = await join({ cells: binary('logs.h5ad.gz') }, { pseudobulk: ['donor'] });
    expect(found.values[0][1]).toBeCloseTo((Math.log(2) + Math.log(5)) / 2, 12);
    expect(noteAbout(found, /averaged/).important).toBe(true);
  });

  it('bring a question that offers their columns', async () => {
    const { choices } = await refusal(join({ cells: binary('dense.h5ad.gz') }));
    expect(choices[0].patch).toEqual({ pseudobulk: ['donor'] });
  });

  it('can be summed by two columns', async () => {
    const { samples, values } = await join(
      { cells: binary('dense.h5ad.gz') },
      { pseudobulk: ['donor', 'type'] },
    );
    expect([samples, values[1]]).toEqual([
      ['a_B', 'a_T', 'b_B', 'b_T'],
      [5, 3, 0, 0],
    ]);
  });

  it('are grouped by a sheet of barcodes, and their sums described by another', async () => {
    const files = { ...triple(''), 'meta.csv': donors, 'people.csv': 'donor,arm\nb,y\na,x\n' };
    const { values, columns } = await join(files, { pseudobulk: ['donor'] });
    expect([values, columns.arm]).toEqual([BY_DONOR, ['x', 'y']]);
  });

  it('lose the features that are not genes in Cell Ranger’s HDF5', async () => {
    const found = await join(
      { 'a.h5': binary('ranger.h5.gz'), 'meta.csv': donors },
      { pseudobulk: ['donor'] },
    );
    expect([found.genes, found.values]).toEqual([
      ['E1', 'E3'],
      [BY_DONOR[0], BY_DONOR[2]],
    ]);
  });

  it('are summed by library from a zip of 10x folders', async () => {
    const other = tabbed('%%MatrixMarket matrix coordinate integer general', '3 6 1', '2 4 8');
    const zip = zipSync({
      ...triple('S1/outs/filtered_feature_bc_matrix/'),
      ...triple('S10_', other),
    });
    const { samples, values } = await join({ 'all.zip': zip }, { pseudobulk: ['library'] });
    expect([samples, values]).toEqual([
      ['S1', 'S10'],
      [
        [21, 0],
        [17, 8],
        [25, 0],
      ],
    ]);
  });

  it('can be read again from the source’s own file', async () => {
    const [{ file }] = await readAll(triple(''));
    const { values } = await join([await readSource(work, file, 'expression')], { pseudobulk: [] });
    expect(values[0]).toEqual(COUNTS.map(([count]) => count));
  });

  it.each([
    [{ 'matrix.mtx': matrix }, /needs its lists/],
    [triple('', matrix.replace('3 6 ', '4 6 ')), /must come from the same run/],
    [triple('', matrix.replace('3 6 9\n', '')), /ends after 10 entries but declares 11/],
    [triple('', matrix.replace('1 3 4', '1 7 4')), /line 7: this is not a row/],
  ])('are refused with the cause if a 10x file is faulty (%#)', async (files, cause) => {
    expect((await refusal(join(files, { pseudobulk: [] }))).message).toMatch(cause);
  });
});
