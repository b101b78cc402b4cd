import { describe, expect, it } from 'vitest';
import { chooseScaling } from '../../frontend/study/scale.ts';
import { startWork } from '../support/engine.js';
import { gaussians, times } from '../support/simulate.js';

const work = startWork(1);
const DEPTHS = [1, 1.4, 0.7, 1.2, 0.9, 1.6];

function scaleOf(matrix, scale = 'auto') {
  const positions = [...matrix[0].keys()];
  const samples = { names: positions.map((j) => `S${j}`), positions };
  const rows = matrix.map((row) => Float64Array.from(row));
  return chooseScaling(work, rows, samples, { scale, smallestGroup: 3 });
}

const each = (matrix, change) => matrix.map((row, i) => row.map((x, j) => change(x, j, i)));
const round = (matrix, digits) => each(matrix, (x) => Number(x.toFixed(digits)));
const withCell = (matrix, value) => each(matrix, (x, j, i) => (i === 7 && j === 2 ? value : x));
const withoutZeros = (matrix) => matrix.filter((row) => row.every((x) => x > 0));

function summingTo(matrix, total) {
  const sums = DEPTHS.map((_, j) => matrix.reduce((sum, row) => sum + row[j], 0));
  return each(matrix, (x, j) => (x * total) / sums[j]);
}

/** Matrices of each kind, shaped like the real ones: most genes low and a third of them silent. */
function invent(seed) {
  const normal = gaussians(seed);
  const logs = (genes, level, noise) =>
    times(genes, level).map((mean) => DEPTHS.map(() => mean + noise * normal()));
  const expected = logs(12_000, (i) => (i % 3 ? 8.5 + 2.6 * normal() : -2 + 2 * normal()), 0.3);
  const counts = each(expected, (x, j) => {
    const mean = 2 ** x * DEPTHS[j];
    return Math.max(0, Math.round(mean + Math.sqrt(mean) * normal()));
  });
  const lengths = counts.map(() => 2 ** (1 + normal()));
  const rates = each(counts, (x, _, i) => x / lengths[i]);
  const tpm = summingTo(rates, 1e6);
  const fpkm = each(summingTo(counts, 1e6), (x, _, i) => x / lengths[i]);
  const estimated = (share) =>
    each(counts, (x, _, i) => (i % 10 < share / 10 ? x * 2 ** (0.1 * normal()) : x));
  const array = logs(8000, () => 5 + 3 * Math.abs(normal()), 0.3).filter(([x]) => x < 15);
  const intensities = each(array, (x) => 2 ** x);
  const logRatios = logs(3000, () => 0, 0.7);
  const ratios = each(logRatios, (x) => 2 ** x);
  const logTpm = each(tpm, (x) => Math.log2(x + 1));
  const panel = (matrix) => matrix.slice(0, 60);

  return {
    'log-cpm': {
      counts,
      'counts without silent genes': withoutZeros(counts),
      'shallow counts': round(
        each(counts, (x) => x / 100),
        0,
      ),
      'counts of a panel': panel(withoutZeros(counts)),
      'RSEM counts': round(estimated(30), 2),
      'RSEM counts without silent genes': withoutZeros(round(estimated(30), 2)),
      'Salmon counts': round(estimated(70), 3),
      'Salmon counts of a panel': panel(round(estimated(60), 3)),
      'length-scaled counts': estimated(100),
      'length-scaled counts without silent genes': withoutZeros(estimated(100)),
    },
    'log2-plus-one': {
      TPM: round(tpm, 2),
      'TPM to one decimal': round(tpm, 1),
      'TPM of some genes': round(tpm.slice(3000), 2),
      'TPM of a panel': panel(round(tpm, 2)),
      CPM: summingTo(counts, 1e6),
      FPKM: round(fpkm, 3),
      'low FPKM with a few negatives from batch correction': each(fpkm, (x) =>
        x ? x / 20 + 0.01 * normal() : 0,
      ),
      'MAS5 with negatives': round(
        each(intensities, (x) => x - 60 + 80 * normal()),
        0,
      ),
      'mass spectrometry with zeros': round(
        each(counts, (x) => x * 12_345.6),
        0,
      ),
    },
    log2: {
      intensities: round(intensities, 1),
      'whole-number intensities': round(intensities, 0),
      'intensities of a panel': panel(round(intensities, 2)),
      ratios,
      'widely spread ratios': each(logRatios, (x) => 2 ** (3 * x)),
      'ratios to the first sample': each(ratios, (x, j) => (j === 0 ? 1 : x)),
      'fold changes of a panel': each(panel(ratios), (x, j) => (j > 3 ? 2 * x : x)),
    },
    none: {
      RMA: round(array, 3),
      'RMA of a panel': panel(array),
      'log10 intensities': each(intensities, Math.log10),
      'log-TPM with many zeros': round(logTpm, 2),
      'log-TPM of low genes without zeros': each(withoutZeros(tpm), (x) => Math.log2(x / 8 + 1)),
      'log2(TPM + 0.001)': each(tpm, (x) => Math.log2(x + 0.001)),
      'log-CPM': each(summingTo(counts, 1e6), (x) => Math.log2(x + 0.1)),
      'log ratios': logRatios,
      'z-scores': logs(3000, () => 0, 1),
      'z-scores with an amplified gene': withCell(
        logs(3000, () => 0, 1),
        240,
      ),
    },
    unclear: {
      'logs with a lost decimal point': withCell(array, 7123),
      'logs with -999 for missing': withCell(array, -999),
      'centred intensities': intensities.map((row) => row.map((x) => x - (row[0] + row[1]) / 2)),
      'PCR cycles': each(panel(array), (x) => 40 - x),
      'a few small counts': each(panel(counts), (x) => x % 9),
      proportions: summingTo(counts, 1),
      'values around 1 that trail off to 0': ratios.map((row, i) =>
        row.map((x) => x * (i % 9 ? 1 : 1e-4)),
      ),
      'ratios with a zero': withCell(ratios, 0),
    },
  };
}

const STUDIES = [1, 2, 3].map(invent);

describe.each(Object.keys(STUDIES[0]))('the transform is %s', (transform) => {
  it.each(Object.keys(STUDIES[0][transform]))('for %s', async (kind) => {
    for (const study of STUDIES) {
      const scaling = scaleOf(study[transform][kind]);
      if (transform === 'unclear')
        await expect(scaling).rejects.toMatchObject({ choices: { length: 3 } });
      else expect((await scaling).recipe.transform).toBe(transform);
    }
  });
});

const [{ 'log-cpm': counted, log2: linear, none: logged, unclear }] = STUDIES;

it.each([
  [counted.counts, 'as-is', /raw counts but are used as they are/],
  [counted.counts, 'log2', /sequencing depth/],
  [linear.intensities, 'as-is', /linear values but/],
  [logged.RMA, 'log2', /logs of logs/],
  [logged['log ratios'], 'log2', /negative values raised to 0/],
])(
  'warns when the chosen scale is not what the data look like (%#)',
  async (matrix, scale, text) => {
    const { notes } = await scaleOf(matrix, scale);
    expect(notes).toContainEqual(
      expect.objectContaining({ important: true, text: expect.stringMatching(text) }),
    );
  },
);

it.each([
  [logged.RMA, 'as-is'],
  [linear.intensities, 'log2'],
  [unclear['PCR cycles'], 'as-is'],
])('does not warn of a choice that fits (%#)', async (matrix, scale) => {
  expect((await scaleOf(matrix, scale)).notes.filter(({ important }) => important)).toEqual([]);
});

it('offers to leave out a sample without counts', async () => {
  await expect(scaleOf(each(counted.counts, (x, j) => (j === 4 ? 0 : x)))).rejects.toMatchObject({
    choices: [{ patch: { filters: [{ column: 'sample', values: ['S4'], keep: false }] } }],
  });
});

describe('counts with something else among them', () => {
  const counts = times(2000, (i) => DEPTHS.map((depth) => Math.round(depth * (i % 7) * (i % 90))));
  const withColumn = (value) => counts.map((row, i) => [...row, value(i)]);
  const asked = (matrix) =>
    scaleOf(matrix).then(
      () => expect.unreachable(),
      (error) => error,
    );

  it('are not taken for intensities because of one negative cell', async () => {
    expect((await scaleOf(counts)).found).toBe('raw counts');
    expect((await asked(withCell(counts, -1))).message).toMatch(/from -1 to/);
  });

  it.each([
    ['a log fold change', (i) => Math.sin(i)],
    ['a failed library', (i) => Number(i % 50 === 0)],
  ])('ask before %s is scored as a sample', async (_, value) => {
    const { message, choices } = await asked(withColumn(value));
    expect(message).toContain('“S6” are far below');
    expect(choices[0].patch.filters).toEqual([{ column: 'sample', values: ['S6'], keep: false }]);
  });
});
