// Three invented studies of dendritic cells, in the shapes in which a biologist has them.
import { gzipSync } from 'node:zlib';
import { textFile } from './page.js';
import { tsv } from './signatures.js';
import { gaussians } from './simulate.js';

const RESPONSES = {
  LPS: { TNFA_SIGNALING_VIA_NFKB: 2, INFLAMMATORY_RESPONSE: 2, OXIDATIVE_PHOSPHORYLATION: -2 },
  IFNb: { INTERFERON_ALPHA_RESPONSE: 2, OXIDATIVE_PHOSPHORYLATION: 2, E2F_TARGETS: -2 },
};

const quoted = (cells) => cells.map((cell) => `"${cell}"`);

function seriesMatrix(accession, design, rows, extra = []) {
  const ids = quoted(design.map((_, j) => `GSM${accession.slice(3)}${j}`));
  return tsv([
    ['!Series_geo_accession', `"${accession}"`],
    ...extra,
    ['!Sample_title', ...quoted(design.map(({ title }) => title))],
    ['!Sample_geo_accession', ...ids],
    ...['stimulus', 'donor'].map((key) => [
      '!Sample_characteristics_ch1',
      ...quoted(design.map((sample) => `${key}: ${sample[key]}`)),
    ]),
    ['!series_matrix_table_begin'],
    ['"ID_REF"', ...ids],
    ...rows,
    ['!series_matrix_table_end'],
  ]);
}

function designOf(donors, stimuli) {
  return donors.flatMap((donor) =>
    stimuli.map((stimulus) => ({ donor, stimulus, title: `${donor}_${stimulus}` })),
  );
}

const packed = (name, text) => ({ ...textFile(name, ''), buffer: gzipSync(text) });

/** `sets` are the Hallmark sets. The biologist's third donor does not respond. */
export function dendriticStudies(sets) {
  const normal = gaussians(11);
  const genes = [...new Set([...sets.flatMap((set) => set.genes), 'SEPTIN2'])];
  const members = new Map(sets.map(({ name, genes }) => [name.slice(9), new Set(genes)]));
  const shift = (gene, { stimulus, donor }) =>
    Object.entries((donor !== 'D3' && RESPONSES[stimulus]) || {}).reduce(
      (sum, [set, size]) => sum + (members.get(set).has(gene) ? size : 0),
      0,
    );
  const logs = (gene, design, level) => {
    const base = level + normal();
    return design.map((sample) => base + shift(gene, sample) + 0.25 * normal());
  };
  const rounded = (values) => values.map((x) => x.toFixed(3));

  const own = designOf(['D1', 'D2', 'D3'], ['untreated', 'LPS']);
  const table = tsv([
    ['gene', ...own.map(({ title }) => title)],
    ...genes.map((gene) => [gene === 'SEPTIN2' ? '2-Sep' : gene, ...rounded(logs(gene, own, 8))]),
  ]);

  // The array lacks one pathway altogether.
  const onArray = genes.filter((gene) => !members.get('NOTCH_SIGNALING').has(gene));
  const array = designOf(['A', 'B'], ['medium', 'LPS', 'IFNb']);
  const probes = onArray.map((gene, i) => [
    `"${200000 + i}_at"`,
    ...rounded(logs(gene, array, 11)),
  ]);
  const chip = tsv([
    ['Probe Set ID', 'Gene Symbol', 'Gene Title'],
    ...onArray.map((gene, i) => [`${200000 + i}_at`, gene, 'na']),
  ]);

  const sequenced = designOf(['X', 'Y'], ['mock', 'IFNb']);
  const counts = tsv([
    ['gene', ...sequenced.map(({ title }) => title)],
    ...genes.map((gene) => [
      gene,
      ...logs(gene, sequenced, 8).map((x, j) => Math.round((1 + j / 2) * 2 ** x)),
    ]),
  ]);
  const supplement = [['!Series_supplementary_file', '"GSE9000002_raw_counts.txt.gz"']];
  return {
    table: textFile('dendritic.tsv', table),
    array: packed('GSE9000001_series_matrix.txt.gz', seriesMatrix('GSE9000001', array, probes)),
    chip: textFile('array.chip', chip),
    sequencing: packed(
      'GSE9000002_series_matrix.txt.gz',
      seriesMatrix('GSE9000002', sequenced, [], supplement),
    ),
    counts: packed('GSE9000002_raw_counts.txt.gz', counts),
  };
}
