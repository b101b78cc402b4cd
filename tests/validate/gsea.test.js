import { openAsBlob, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Analyser } from '../../frontend/analysis/analyser.ts';
import { runGsea } from '../../frontend/analysis/gsea/gsea.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';
import { readSources } from '../../frontend/study/read/formats.ts';
import { parseTsv } from '../support/command.js';
import { startWork } from '../support/engine.js';
import { gseaCommand } from '../support/gsea-command.js';
import { publicData } from '../support/public-data.js';
import { compare } from '../support/studies.js';

const work = startWork();
const mean = (values) => values.reduce((sum, x) => sum + x, 0) / values.length;

describe('the p53 study, against a run of the desktop program', () => {
  const path = (name) => publicData(`gsea_examples/p53_desktop_run/${name}`);
  const SEEDS = 30;
  /** Each set's row of the desktop's report, and our findings from as many permutations. */
  let sets;

  beforeAll(async () => {
    const names = ['p53_hgu95av2_collapsed_to_symbols.gct.gz', 'p53.cls', 'gene_sets.gmt'];
    const files = names.map(async (name) => ({ name, blob: await openAsBlob(path(name)) }));
    const { sources } = await readSources(work, await Promise.all(files));
    const question = compare('class', '0', '1');
    const settings = { ...DEFAULT_SETTINGS, scale: 'as-is', ids: 'literal', question };
    const analyser = new Analyser();
    const findings = [];
    for (let seed = 1; seed <= SEEDS; seed++)
      findings.push(...(await runGsea(work, analyser, sources, { ...settings, seed })).findings);
    sets = ['mut', 'wt']
      .flatMap((side) =>
        parseTsv(readFileSync(path(`gsea_report_for_${side}_1626989856425.tsv`), 'utf8')),
      )
      .map((theirs) => ({ theirs, ours: findings.filter(({ name }) => name === theirs.NAME) }));
    expect([sets.length, findings.length]).toEqual([135, 135 * SEEDS]);
  }, 300_000);

  it('has the same sizes, scores and leading edges', () => {
    const gaps = sets.map(({ ours, theirs }) => Math.abs(ours[0].es - theirs.ES));
    console.log(`ES: largest difference ${Math.max(...gaps)}`);
    expect(Math.max(...gaps)).toBeLessThan(1e-5);
    for (const { ours, theirs } of sets) {
      const [{ members, leading, name }] = ours;
      const tags = Number(/tags=(\d+)%/.exec(theirs['LEADING EDGE'])[1]);
      expect(members.length, name).toBe(theirs.SIZE);
      expect(Math.abs((100 * leading.length) / members.length - tags), name).toBeLessThan(0.501);
    }
  });

  it.each([
    ['nes', 'NES'],
    ['p', 'NOM p-val'],
    ['q', 'FDR q-val'],
    ['pFwer', 'FWER p-val'],
  ])('differs in %s no more than our own seeds do', (field, column) => {
    const gaps = sets.map(({ ours, theirs }) => {
      const values = ours.map((finding) => finding[field]);
      const centre = mean(values);
      const deviation = Math.sqrt(mean(values.map((x) => (x - centre) ** 2)));
      const gap = Math.abs(theirs[column] - centre);
      // One of some 500 same-sign draws: we add one to both counts, and the desktop does not.
      return { gap, errors: Math.max(0, gap - 0.002) / (deviation || Number.MIN_VALUE) };
    });
    const sorted = (key) => gaps.map((each) => each[key]).sort((a, b) => a - b);
    const [gap, errors] = [sorted('gap'), sorted('errors')];
    console.log(
      `${column}: median difference ${gap[67]} (${errors[67]} sd), largest ${gap[134]} (${errors[134]} sd)`,
    );
    // For normal errors the median is 0.67 standard deviations.
    expect(errors[67]).toBeLessThan(1);
    expect(errors[134]).toBeLessThan(4.5);
  });
});

it('finds the interferon response in each virus experiment, and clusters them', async () => {
  const { status, stderr, files, rows } = await gseaCommand(
    ...['--expression', publicData('paired/virus/GSE147507_RawReadCounts.tsv.gz')],
    ...['--samples', publicData('paired/virus/design.csv'), '--sets', 'hallmark'],
    ...['--compare', 'Treatment:CoV2:mock', '--compare', 'Treatment:RSV:mock', '--within', 'Base'],
  );
  expect(status, stderr).toBe(0);
  const interferon = rows.filter(({ set }) => set === 'HALLMARK_INTERFERON_ALPHA_RESPONSE');
  expect(interferon.map(({ comparison }) => comparison)).toEqual([
    'Base CoV002: CoV2 against mock',
    'Base SARS004: CoV2 against mock',
    'Base svRNA184: RSV against mock',
  ]);
  for (const { es } of interferon) expect(es).toBeGreaterThan(0.6);
  expect(files['tree.nwk'].match(/against mock/g)).toHaveLength(3);
});
