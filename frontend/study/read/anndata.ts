// Matrices in HDF5: AnnData's .h5ad (https://anndata.readthedocs.io/en/stable/fileformat-prose.html)
// and Cell Ranger's .h5.
import { handOver } from '../../../wasm/buffers.ts';
import { at } from '../../collections.ts';
import { fileNote, InputError } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { checkShape } from '../limits.ts';
import type { Cells, Contents, InputFile, TextColumn } from '../source.ts';
import { sampleNameOf } from './file-names.ts';
import { withHdf5, type Hdf5 } from './hdf5.ts';
import { mostlyWhole, onlyGenes } from './market.ts';

/** A matrix with cells on its first axis, unless it is compressed by gene. */
interface Stored {
  path: string;
  sparse: boolean;
  genesFirst: boolean;
  /** Along the first axis and the second, as stored. */
  shape: [number, number];
  counts: boolean;
}

const SLICE_VALUES = 2 ** 19;

async function findStored(
  hdf5: Hdf5,
  file: string,
  path: string,
  given?: [number, number],
): Promise<Stored | undefined> {
  const node = await hdf5.describe(path);
  if (!node) return undefined;
  const { shape = given ?? node.shape, 'encoding-type': encoding } = node.attributes;
  const [cells = 0, genes = 0] = (shape as unknown[]).map(Number);
  checkShape(file, Math.max(cells, genes), 1);
  if (cells * genes === 0) return undefined;
  const sparse = node.keys !== null;
  const genesFirst = encoding === 'csc_matrix';
  const length = (await hdf5.describe(`${path}/data`))?.shape[0] ?? 0;
  const first = sparse
    ? await hdf5.numbers(`${path}/data`, 0, Math.min(length, 20_000))
    : await hdf5.numbers(path, 0, Math.min(cells, Math.ceil(20_000 / genes)));
  return {
    path,
    sparse,
    genesFirst,
    shape: genesFirst ? [genes, cells] : [cells, genes],
    counts: mostlyWhole(Array.from(first)),
  };
}

function pourer(file: InputFile, { path, sparse, shape: [length, width] }: Stored): Cells['pour'] {
  return (work, worker) =>
    withHdf5(work, file, async (hdf5) => {
      const starts = sparse ? await hdf5.numbers(`${path}/indptr`, 0, length + 1) : undefined;
      const offset = (i: number) => (starts ? at(starts, i) : i * width);
      for (let first = 0, end = 1; first < length; first = end++) {
        while (end < length && offset(end + 1) - offset(first) <= SLICE_VALUES) end++;
        const [from, to] = [offset(first), offset(end)];
        if (to - from > Math.max(SLICE_VALUES, width))
          throw new RangeError('A row has more entries than places.');
        if (starts) {
          await worker.call(
            'addSparse',
            handOver({
              starts: Int32Array.from(starts.subarray(first, end + 1), (start) => start - from),
              first,
              positions: new Int32Array(await hdf5.numbers(`${path}/indices`, from, to)),
              values: await hdf5.numbers(`${path}/data`, from, to),
            }),
          );
        } else {
          const values = await hdf5.numbers(path, first, end);
          await worker.call(
            'addBlock',
            handOver({ rows: end - first, columns: width, values }),
            first,
          );
        }
        work.onProgress?.({ step: `Reading ${file.name}`, share: end / length });
      }
    });
}

/** One column of a data frame: plain, categorical or with a mask over its missing values. */
async function readColumn(
  hdf5: Hdf5,
  frame: string,
  name: string,
  count: number,
): Promise<string[] | undefined> {
  const strings = async (path: string) =>
    ((await hdf5.describe(path))?.shape[0] ?? Infinity) <= count ? hdf5.strings(path) : undefined;
  const path = `${frame}/${name}`;
  const masked = await strings(`${path}/values`);
  if (masked) {
    const mask = await strings(`${path}/mask`);
    return masked.map((value, i) => (mask?.[i] === 'TRUE' ? '' : value));
  }
  // Before version 0.8, the categories lay in a group of their own.
  const labels = async (at: string) =>
    (await hdf5.describe(at))?.keys === null ? hdf5.strings(at) : strings(`${at}/values`);
  const categories =
    (await labels(`${path}/categories`)) ?? (await labels(`${frame}/__categories/${name}`));
  const codes = (await strings(`${path}/codes`)) ?? (await strings(path));
  return categories ? codes?.map((code) => categories[Number(code)] ?? '') : codes;
}

/** The index, then the columns that are `wanted`. */
async function readFrame(
  hdf5: Hdf5,
  file: string,
  path: string,
  count: number,
  wanted: RegExp,
): Promise<TextColumn[]> {
  const node = await hdf5.describe(path);
  if (!node?.keys)
    throw new InputError(
      `${file} was written by an AnnData older than 0.7. Read it and write it again with a current one.`,
    );
  const { _index: index = '_index', 'column-order': order } = node.attributes;
  const columns: TextColumn[] = [];
  for (const name of [
    index,
    ...(Array.isArray(order) ? (order as unknown[]) : [order ?? []].flat()),
  ].map(String)) {
    const cells =
      (columns.length === 0 || wanted.test(name)) && (await readColumn(hdf5, path, name, count));
    if (cells && cells.length === count) columns.push({ name, cells });
    if (columns.length === 0) throw new RangeError('The index does not fit the matrix.');
  }
  return columns;
}

async function readAnnData(hdf5: Hdf5, file: InputFile): Promise<Contents> {
  const layers = ((await hdf5.describe('layers'))?.keys ?? []).filter((name) =>
    /count|raw|umi/i.test(name),
  );
  const found: Stored[] = [];
  for (const path of [...layers.map((name) => `layers/${name}`), 'X', 'raw/X']) {
    const stored = await findStored(hdf5, file.name, path);
    if (stored) found.push(stored);
  }
  // Without counts, raw/X is the better guess: X is often cut to variable genes, and scaled.
  const stored =
    found.findLast(({ counts, path }) => counts && path === 'raw/X') ??
    found.find(({ counts }) => counts) ??
    found.at(-1);
  if (!stored)
    throw new InputError(`${file.name} has no matrix of values, in X, raw or a layer of counts.`);

  const [cellCount, geneCount] = stored.genesFirst
    ? [stored.shape[1], stored.shape[0]]
    : stored.shape;
  const obs = await readFrame(hdf5, file.name, 'obs', cellCount, /./);
  const frame = stored.path === 'raw/X' ? 'raw/var' : 'var';
  const features = await readFrame(
    hdf5,
    file.name,
    frame,
    geneCount,
    /symbol|name$|ids?$|^feature_types$/i,
  );
  const types = features.find(({ name }) => name === 'feature_types');
  const { notes, ...genes } = onlyGenes(
    file.name,
    features.filter((column) => column !== types),
    types?.cells,
  );
  return {
    cells: { ...genes, ...common(file, stored), names: at(obs, 0).cells, columns: obs.slice(1) },
    notes: [
      fileNote(
        file.name,
        stored.counts
          ? `the counts in ${stored.path} are used.`
          : `no raw counts were found, so the values in ${stored.path} are used.`,
      ),
      ...notes,
    ],
  };
}

function common(file: InputFile, stored: Stored) {
  return {
    library: sampleNameOf(file.name),
    genesFirst: stored.genesFirst,
    counts: stored.counts,
    pour: pourer(file, stored),
  };
}

async function readCellRanger(hdf5: Hdf5, file: InputFile, group: string): Promise<Contents> {
  const [geneCount = 0, cellCount = 0] = await hdf5.numbers(`${group}/shape`, 0, 2);
  const stored = await findStored(hdf5, file.name, group, [cellCount, geneCount]);
  const read = (name: string, count = geneCount) => readColumn(hdf5, group, name, count);
  const names = await read('barcodes', cellCount);
  const ids = (await read('features/id')) ?? (await read('genes'));
  const symbols = (await read('features/name')) ?? (await read('gene_names'));
  if (!stored || !names || !ids || !symbols) throw new RangeError('A part is missing.');
  const labels = [
    { name: 'id', cells: ids },
    { name: 'symbol', cells: symbols },
  ];
  const { notes, ...genes } = onlyGenes(file.name, labels, await read('features/feature_type'));
  return { cells: { ...genes, ...common(file, stored), names, columns: [] }, notes };
}

export function readHdf5(work: Work, file: InputFile): Promise<Contents & { format: string }> {
  return withHdf5(work, file, async (hdf5) => {
    const keys = (await hdf5.describe('/'))?.keys ?? [];
    if (keys.includes('obs'))
      return { format: 'AnnData (h5ad)', ...(await readAnnData(hdf5, file)) };
    const [group = ''] = keys;
    if (keys.length === 1 && (await hdf5.describe(`${group}/barcodes`)))
      return { format: '10x HDF5', ...(await readCellRanger(hdf5, file, group)) };
    throw new InputError(
      `${file.name} is an HDF5 file, but neither AnnData nor Cell Ranger’s. Export it as .h5ad, or as a table.`,
    );
  });
}
