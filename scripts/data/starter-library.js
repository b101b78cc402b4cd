// Writes the starter library from the built-in examples, with the built command.
// Run from the project's root, after `npm run build`: node scripts/data/starter-library.js
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const DATA = 'frontend/public/data';

/**
 * `state` words a sample's row of the sheet, or gives null for a subject's own control.
 * @typedef {{ files: string, study: string, state: (row: string[]) => string | null }} Study
 */

/** @type {(series: string) => Study} */
const vaccine = (series) => ({
  files: series,
  study: `Influenza vaccine (${series})`,
  state: ([, visit, , response]) =>
    visit === 'before' ? null : `day 7 after vaccination, ${response} response`,
});

/** @type {Study[]} */
const STUDIES = [
  {
    files: 'influenza',
    study: 'H3N2 challenge (GSE30550)',
    state: ([, condition, hours]) => (hours === '0' ? null : `${hours} h after H3N2, ${condition}`),
  },
  vaccine('GSE59635'),
  vaccine('GSE59654'),
];

/** @param {string[]} args */
function eigenpath(...args) {
  execFileSync(process.execPath, ['dist/cli/eigenpath.js', ...args], { stdio: 'inherit' });
}

/** @param {Study} study */
function sheetOf({ files, state }) {
  const [header = [], ...rows] = readFileSync(join(DATA, `${files}-samples.tsv`), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  const lines = rows.map((row) => {
    const [subject, words] = [row[header.indexOf('subject')], state(row)];
    const title = words ? `${words} (${subject})` : 'their own baseline';
    return [row[0], subject, words ?? 'baseline', title].join('\t');
  });
  return ['sample\tsubject\tstate\ttitle', ...lines, ''].join('\n');
}

const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
try {
  for (const each of STUDIES) {
    const sheet = join(folder, `${each.files}.tsv`);
    writeFileSync(sheet, sheetOf(each));
    eigenpath(
      ...['signatures', '--expression', join(DATA, `${each.files}-expression.tsv.gzip`)],
      ...['--samples', sheet, '--sets', 'hallmark', 'reactome', 'wikipathways'],
      ...['--controls', 'state=baseline', '--pair', 'subject', '--study', each.study],
      ...['--cluster', 'none', '--out', join(folder, each.files)],
    );
  }
  eigenpath('library', 'merge', folder, '--out', folder);
  // Not ".gz", which some static hosts unpack on the way.
  const packed = gzipSync(readFileSync(join(folder, 'library.eplib')), { level: 9 });
  writeFileSync(join(DATA, 'starter.eplib.gzip'), packed);
} finally {
  rmSync(folder, { recursive: true });
}
