// An invented clinical study of 36 patients, with one set planted for each kind of question.
import { gaussians, times } from './simulate.js';

const COUNT = 36;
const normal = gaussians(5);
const frailty = times(COUNT, normal);

export const SHEET = {
  response: times(COUNT, (j) => (j < 18 ? 'responder' : 'non-responder')),
  batch: times(COUNT, (j) => ((j % 6 === 0) === j < 18 ? 2 + (j % 4 > 1) : 1)),
  subtype: times(COUNT, (j) => ['basal', 'luminal', 'HER2'][(j + (j >> 2)) % 3]),
  age: times(COUNT, (j) => 35 + ((j * 17) % 41)),
  crp: times(COUNT, (j) => (j % 12 === 5 ? '<5' : 5 + ((j * 11) % 37) / 2)),
  os_months: frailty.map((each) => Math.ceil(20 * Math.exp(0.3 * normal() - each))),
  os_status: times(COUNT, (j) => (j % 5 === 2 ? 'Alive' : 'Dead')),
};

/** What moves each set of six genes. The other sets are noise. */
export const PLANTED = {
  RESPONSE: (j) => 2.5 * (j < 18),
  BATCH: (j) => 4 * (SHEET.batch[j] > 1),
  BASAL: (j) => 2.5 * (SHEET.subtype[j] === 'basal'),
  CRP: (j) => (Number(SHEET.crp[j]) || 0) / 4,
  RISK: (j) => 1.5 * frailty[j],
};
export const NAMES = [...Object.keys(PLANTED), ...times(7, (set) => `NOISE_${set}`)];

export const CLINIC = {
  values: NAMES.flatMap((name) =>
    times(6, () =>
      times(COUNT, (j) => Number((9 + normal() + (PLANTED[name]?.(j) ?? 0)).toFixed(3))),
    ),
  ),
  sets: NAMES.map((_, set) => times(6, (gene) => 6 * set + gene)),
  sheet: SHEET,
};

const tsv = (rows) => rows.map((cells) => `${cells.join('\t')}\n`).join('');

export const CLINIC_FILES = {
  'expression.tsv': tsv([
    ['gene', ...times(COUNT, (j) => `S${j}`)],
    ...CLINIC.values.map((row, gene) => [`G${gene}`, ...row]),
  ]),
  'samples.tsv': tsv([
    ['sample', ...Object.keys(SHEET)],
    ...times(COUNT, (j) => [`S${j}`, ...Object.values(SHEET).map((cells) => cells[j])]),
  ]),
  'sets.gmt': tsv(
    CLINIC.sets.map((genes, set) => [NAMES[set], 'na', ...genes.map((i) => `G${i}`)]),
  ),
};
