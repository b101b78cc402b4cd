// The other scores on whole public data sets, against GSVA 1.46 run on the same usable genes.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSources } from '../../frontend/study/read/formats.ts';
import { pack } from '../../frontend/study/rows.ts';
import { startWork } from '../support/engine.js';
import { publicData } from '../support/public-data.js';
import { asPeersTakeIt } from '../support/ranked.js';

const work = startWork();
const SCRIPT = fileURLToPath(new URL('scores.R', import.meta.url));

const Z = [{ method: 'zscore' }, { method: 'zscore' }];
const SSGSEA = [{ method: 'ssgsea' }, { method: 'ssgsea' }];
const gsva = (kernel, kcdf) => [{ method: 'gsva', kernel }, { kcdf }];

/** Leaves a run's inputs and results for R. */
async function writeRun(folder, { study, activity, settings }, inR) {
  const counts = settings.kernel === 'poisson';
  const recipe = { ...study.genes.recipe, ...(counts && { transform: 'none' }) };
  const { values, sets } = await asPeersTakeIt(work, study, recipe);
  const samples = recipe.columns.length;
  const write = (name, content) => writeFileSync(join(folder, name), content);
  mkdirSync(folder);
  write('task.json', JSON.stringify({ samples, sets, arguments: inR }));
  write('values', values);
  write('scores', pack(activity.scores).values);
  if (!counts) return;
  const genes = { rows: values.length / samples, columns: samples, values };
  write('levels', (await work.pool.call('kernelLevels', genes, recipe, 'poisson')).values);
}

it.each([
  {
    name: 'smoking arrays',
    paths: ['smoking/GSE994_series_matrix.txt.gz', 'genesets/HG_U133A.chip.gz'],
    runs: [Z, SSGSEA, gsva('gaussian', 'Gaussian'), gsva('none', 'none')],
  },
  {
    name: 'airway counts',
    paths: ['paired/airway/airway_rawcounts.csv.gz'],
    runs: [SSGSEA, gsva('gaussian', 'Gaussian'), gsva('poisson', 'Poisson')],
  },
])('matches GSVA on the $name', async ({ paths, runs }) => {
  const names = [...paths, 'genesets/h.all.v7.0.symbols.gmt'].map(publicData);
  const files = names.map(async (name) => ({ name, blob: await openAsBlob(name) }));
  const { sources } = await readSources(work, await Promise.all(files));
  const folder = mkdtempSync(join(tmpdir(), 'eigenpath-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const analyser = new Analyser();
  for (const [i, [settings, inR]] of runs.entries()) {
    const result = await analyser.run(work, sources, { ...DEFAULT_SETTINGS, ...settings });
    await writeRun(join(folder, String(i)), result, inR);
  }

  const found = JSON.parse(execFileSync('Rscript', [SCRIPT, folder], { encoding: 'utf8' }));
  console.table(runs.map(([settings], i) => ({ ...settings, ...found[i] })));
  runs.forEach(([{ kernel }], i) => {
    if (kernel !== 'poisson') return expect(found[i].scores).toBeLessThan(1e-8);
    // Whole counts give a few genes the same level but for the last bit, where the rounding of
    // R's ppois decides their order. Swapping neighbours among 16,000 genes moves a score by 6e-5.
    expect(found[i].levels).toBeLessThan(1e-13);
    expect(found[i].scores).toBeLessThan(2e-4);
  });
});
