import { Analyser } from '../../../frontend/analysis/analyser.ts';
import { runGsea } from '../../../frontend/analysis/gsea/gsea.ts';
import { COLLECTIONS, readShipped } from '../../../frontend/catalogue.ts';
import { DEFAULT_SETTINGS } from '../../../frontend/settings.ts';
import { pack } from '../../../frontend/study/rows.ts';

export async function measure({ work, time, sources, share }, { question, repeats, alone }) {
  // The analyser remembers the prepared study, so the time is that of matching the sets, ranking,
  // permuting and judging, as GSEApy's is.
  const analyser = new Analyser();
  const timed = (given, options) => {
    const gsea = { ...DEFAULT_SETTINGS.gsea, minSize: 10, ...options };
    const settings = { ...DEFAULT_SETTINGS, ids: 'literal', question, gsea };
    return time(repeats, () => runGsea(work, analyser, given, settings));
  };
  const { seconds: labels, result } = await timed(sources);
  const gobp = await readShipped(
    work,
    COLLECTIONS.find(({ name }) => name === 'GOBP'),
  );
  const seconds = {
    GSEA: labels,
    'GSEA, gene permutations': (await timed(sources, { permute: 'genes' })).seconds,
    'GSEA, GO BP': (await timed([...sources.filter(({ sets }) => !sets), gobp])).seconds,
  };
  if (alone) return { seconds };

  const { rows, recipe } = result.expression;
  share('all-genes.f64', (await work.pool.call('transformRows', pack(rows), recipe)).values);
  const task = {
    groups: [...result.basis.plan.design.labels].map((label) => (Number.isNaN(label) ? -1 : label)),
    sets: result.findings.map(({ members }) => [...members]),
    es: result.findings.map(({ es }) => es),
    nes: result.findings.map(({ nes }) => nes),
  };
  return { seconds, task };
}
