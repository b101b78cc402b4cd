import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { packLists } from '../../frontend/analysis/gsea/kept.ts';
import { writeProject } from '../../frontend/project/write.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSource } from '../../frontend/study/read/formats.ts';
import { readRankFile } from '../../frontend/study/read/rnk.ts';
import { eigenpath, parseTsv } from '../support/command.js';
import { fileOf, startWork } from '../support/engine.js';
import { gseaCommand } from '../support/gsea-command.js';
import { plainScore } from '../support/plain-gsea.js';
import { gaussians, times } from '../support/simulate.js';

const work = startWork(1);
const input = (path) => fileURLToPath(new URL(`../inputs/${path}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const SETS = ['--sets', input('clean/sets.gmt'), '--min-size', '5'];
const FILES = [
  '--expression',
  input('clean/expression.tsv'),
  '--samples',
  input('clean/samples.tsv'),
];
const STUDY = [...FILES, ...SETS, '--compare', 'group:treated:control'];
const scoresOf = (rows) => Object.fromEntries(rows.map(({ set, es }) => [set, es]));

it('writes gsea.tsv, and a ranking that gives the same scores again', async () => {
  const { status, stdout, rows, files } = await gseaCommand(...STUDY);
  expect(status).toBe(0);
  expect(files['gsea.tsv']).toMatch(/^set\tsize\tes\tnes\tp\tq\tp_fwer\tleading_edge\t/);
  expect(stdout).toContain('all 924 permutations of the sample labels');
  expect(files['methods.txt']).toContain('Subramanian et al. (2005)');

  const again = await gseaCommand('--rnk', save('own.rnk', files['ranking.rnk']), ...SETS);
  for (const { set, es } of again.rows) expect(es).toBeCloseTo(scoresOf(rows)[set], 12);
  expect(again.rows).toHaveLength(rows.length);
  expect(again.stdout).toContain('Permuting genes ignores their correlation');
});

it('clusters ranked lists by their scores', async () => {
  const normal = gaussians(2);
  const bases = times(2, () => times(200, normal));
  const metrics = times(4, (i) => bases[i % 2].map((x) => x + 0.1 * normal()));
  const lists = metrics.map((metric, i) =>
    save(`${'abcd'[i]}.rnk`, metric.map((x, gene) => `G${gene}\t${x}\n`).join('')),
  );
  const members = times(10, (set) => times(20, (i) => 20 * set + i));
  const gmt = members.map((genes, set) => `S${set}\tna\tG${genes.join('\tG')}\n`).join('');
  const { files, rows } = await gseaCommand('--rnk', ...lists, '--sets', save('own.gmt', gmt));

  expect(rows).toHaveLength(40);
  parseTsv(files['es.tsv']).forEach(({ c }, set) => {
    expect(c).toBeCloseTo(plainScore(metrics[2], members[set]).es, 12);
  });
  expect(files['tree.nwk']).toMatch(/\([ac]:[\d.]+,[ac]:[\d.]+\)100/);
  expect(files['tree.nwk']).toMatch(/\([bd]:[\d.]+,[bd]:[\d.]+\)100/);
});

it('takes further comparisons, and further studies after --', async () => {
  const { status, stderr, files } = await gseaCommand(
    ...[...STUDY, '--compare', 'group:control:treated', '--study', 'One'],
    ...['--', ...FILES, '--compare', 'group:treated:control', '--study', 'Two'],
  );
  expect(status, stderr).toBe(0);
  for (const row of parseTsv(files['es.tsv'])) {
    const first = row['One: treated against control'];
    expect(row['One: control against treated']).toBeCloseTo(-first, 12);
    expect(row['Two: treated against control']).toBe(first);
  }
});

it('reruns a project’s ranked list as the command runs the file', async () => {
  const ranking = (await gseaCommand(...STUDY)).files['ranking.rnk'];
  const source = await readSource(work, fileOf('sets.gmt', readFileSync(SETS[1])), 'sets');
  const settings = { ...DEFAULT_SETTINGS, gsea: { ...DEFAULT_SETTINGS.gsea, minSize: 5 } };
  const project = await writeProject(work, {
    studies: [{ name: 'Study', loaded: [{ source, origin: 'file' }], settings }],
    current: 0,
    view: 'share',
    findings: null,
    kept: { gsea: await packLists([await readRankFile(work, fileOf('own.rnk', ranking))]) },
  });
  const saved = save('own.eigenpath', Buffer.from(await project.arrayBuffer()));
  const { status, stderr } = await eigenpath('run', saved, '--out', join(folder, 'run'));
  expect(status, stderr).toBe(0);
  const { files } = await gseaCommand('--rnk', save('own.rnk', ranking), ...SETS);
  expect(readFileSync(join(folder, 'run/gsea/gsea.tsv'), 'utf8')).toBe(files['gsea.tsv']);
});

it.each([
  [[...FILES, ...SETS], /needs a question/],
  [SETS, /Give --expression with --compare, or a ranked list/],
  [[...FILES, ...SETS, '--anova', 'group'], /Use `eigenpath activity`/],
  [[...STUDY, '--adjust', 'age'], /with no covariates/],
  [[...STUDY, '--parametric'], /Use `eigenpath activity`/],
  [[...STUDY, '--signed'], /--signed is for --form 2003/],
  [[...STUDY, '--form', '2003', '--weight', '2'], /--weight is for --form 2005/],
  [[...STUDY, '--bootstrap', '10'], /--bootstrap needs several comparisons/],
  [['--rnk', 'a.rnk', ...SETS, '--pair', 'donor'], /--pair needs --expression/],
  [['--rnk', 'a.rnk', ...SETS, '--ranking', 't'], /--ranking needs --expression/],
  [[...STUDY, '--max-size', '4'], /No set has 5 to 4 usable genes/],
])('refuses flags that it cannot honour (%#)', async (args, message) => {
  const { status, stderr } = await gseaCommand(...args);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});
