import { readFileSync } from 'node:fs';
import { readSource } from '../../frontend/study/read/formats.ts';
import { fileOf } from './engine.js';
import { gaussians, times } from './simulate.js';

export function fixture(name) {
  return JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8'));
}

const tsv = (rows) => rows.map((cells) => `${cells.join('\t')}\n`).join('');

/**
 * Reads a study as the page would. Row `i` of `values` is gene Gi and column `j` is sample Sj;
 * `sheet` has a list of cells for each column, and each of `sets` lists rows. `order` may
 * rearrange every list of genes, samples or sets in the files.
 */
export async function readStudy(work, { values, sheet, sets }, order = (items) => items) {
  const samples = order([...values[0].keys()]);
  const files = {
    expression: [
      ['gene', ...samples.map((j) => `S${j}`)],
      ...order(values.map((row, i) => [`G${i}`, ...samples.map((j) => row[j])])),
    ],
    samples: sheet && [
      ['sample', ...Object.keys(sheet)],
      ...order(samples.map((j) => [`S${j}`, ...Object.values(sheet).map((cells) => cells[j])])),
    ],
    sets: order(sets.map((rows, set) => [`SET${set}`, 'na', ...order(rows.map((i) => `G${i}`))])),
  };
  const sources = [];
  for (const [role, rows] of Object.entries(files)) {
    if (rows) sources.push(await readSource(work, fileOf(`${role}.txt`, tsv(rows)), role));
  }
  return sources;
}

/** Log-scale noise, with sets of 3 to `largest` consecutive genes. */
export function noiseStudy({ genes, samples, sets, largest = 12, seed = 1 }) {
  const normal = gaussians(seed);
  return {
    values: times(genes, () => times(samples, () => Number((12 + normal()).toFixed(3)))),
    sets: times(sets, (set) =>
      times(3 + ((7 * set) % (largest - 2)), (i) => (13 * set + i) % genes),
    ),
  };
}

export const compare = (column, a, b) => ({ kind: 'compare', column, a, b, pooled: false });

export function largestDifference(actual, expected) {
  if (actual.length !== expected.length) return Infinity;
  return Math.max(...Array.from(actual, (value, i) => Math.abs(value - expected[i])));
}
