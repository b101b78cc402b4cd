// What is timed: generated studies of three sizes, and real data where it is present.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DATA_FOLDER, publicData } from '../support/public-data.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const compare = (column, a, b) => ({ kind: 'compare', column, a, b, pooled: false });

function folderFor(name, sets) {
  const folder = here(`../../build/bench/${name}`);
  mkdirSync(folder, { recursive: true });
  const path = join(folder, 'sets.gmt');
  const fresh = !existsSync(path) || readFileSync(path, 'utf8') !== sets;
  writeFileSync(path, sets);
  return { folder, path, fresh };
}

function generated(name, samples, sets) {
  const { folder, fresh } = folderFor(name, sets);
  const files = ['expression.tsv', 'samples.tsv', 'sets.gmt'].map((file) => join(folder, file));
  if (fresh || !files.every(existsSync)) {
    execFileSync(process.env.PEER_PYTHON, [here('generate.py'), folder, '20000', String(samples)]);
  }
  const questions = {
    equal: compare('equal', 'case', 'control'),
    unequal: compare('unequal', 'case', 'control'),
    covariate: { kind: 'correlate', column: 'covariate', method: 'pearson', signedMaxima: false },
  };
  return { name, folder, files, questions, page: ['unequal'] };
}

function smoking(sets) {
  const { folder, path } = folderFor('smoking', sets);
  const [matrix, sheet, chip] = [
    'smoking/GSE994_series_matrix.txt.gz',
    'smoking/GSE994_samples.tsv',
    'genesets/HG_U133A.chip.gz',
  ].map(publicData);
  const questions = { unequal: compare('smoking', 'current', 'never') };
  return {
    name: 'smoking',
    folder,
    files: [matrix, sheet, path, chip],
    questions,
    page: ['smoking', 'compare'],
  };
}

/** Each takes the text of a GMT file. */
export const WORKLOADS = {
  study: (sets) => generated('study', 75, sets),
  cohort: (sets) => generated('cohort', 500, sets),
  biobank: (sets) => generated('biobank', 5000, sets),
  smoking,
};

export const USUAL = ['study', 'cohort', ...(existsSync(DATA_FOLDER) ? ['smoking'] : [])];
