import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { eigenpath, parseTsv } from '../support/command.js';

const { values, sets, pef } = JSON.parse(
  readFileSync(new URL('../fixtures/signature.json', import.meta.url), 'utf8'),
);

it('matches R’s phyper and p.adjust, with missing values and unchanged genes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const names = values[0].map((_, j) => `S${j}`);
  const tables = {
    expression: [
      ['gene', ...names],
      ...values.map((row, i) => [`G${i + 1}`, ...row.map((x) => x ?? 'NA')]),
    ],
    samples: [['sample', 'group'], ...names.map((name, j) => [name, j < 2 ? 'a' : 'b'])],
    sets: sets.map((members, k) => [`SET${k}`, 'na', ...members.map((i) => `G${i}`)]),
  };
  const inputs = Object.entries(tables).flatMap(([role, rows]) => {
    const path = join(folder, role === 'sets' ? 'sets.gmt' : role);
    writeFileSync(path, rows.map((row) => `${row.join('\t')}\n`).join(''));
    return [`--${role}`, path];
  });

  const { stderr } = await eigenpath(
    'signatures',
    ...inputs,
    '--ids',
    'literal',
    '--compare',
    'group:a:b',
    '--out',
    folder,
  );
  expect(stderr).toBe('');
  const read = (name) =>
    parseTsv(readFileSync(join(folder, name), 'utf8')).map(({ S0, S1 }) => [S0, S1]);
  expect(read('pef.tsv')).toEqual(pef.map((row) => row.map((x) => expect.closeTo(x, 9))));
  expect(read('sbef.tsv').slice(0, 2)).toEqual([
    [1, 0],
    [0, -1],
  ]);
});
