// What the tab computes from the page's state. The last result of each kind is remembered.
import { listComparisons, sharingOptions } from '../../analysis/gsea/comparisons.ts';
import { runGsea, type Gsea } from '../../analysis/gsea/gsea.ts';
import { profileComparisons, type EnrichmentProfiles } from '../../analysis/gsea/profiles.ts';
import type { Settings } from '../../settings.ts';
import type { RankFile } from '../../study/read/rnk.ts';
import type { Work } from '../../work.ts';
import { analyser } from '../state/analysis.ts';
import { studyInputs, type Studies } from '../state/studies.ts';
import { useGsea } from './store.ts';

/** Trees and the choice of score come after the runs. */
function deciding({ gsea, ...settings }: Settings) {
  return { ...settings, tree: null, gsea: { ...gsea, clusterBy: null } };
}

/** Of a ranked list or, with none, of the current study's question. */
export function runOne(
  work: Work,
  { loaded, settings }: Pick<Studies, 'loaded' | 'settings'>,
  list: RankFile | null,
): Promise<Gsea> {
  const sources = loaded.map(({ source }) => source);
  return useGsea
    .getState()
    .memory.recall('one', [list, ...sources], deciding(settings), () =>
      runGsea(work, list ?? analyser, sources, settings),
    );
}

/** Null unless there are at least two comparisons. */
export function runAll(
  work: Work,
  state: Studies,
  lists: readonly RankFile[],
): Promise<EnrichmentProfiles | null> {
  const { loaded, settings } = state;
  const studies = sharingOptions(studyInputs(state), settings);
  const sources = loaded.map(({ source }) => source);
  const inputs = [...lists, ...sources, ...studies.flatMap((study) => study.sources)];
  const options = [deciding(settings), studies.map((each) => [each.name, deciding(each.settings)])];
  return useGsea.getState().memory.recall('all', inputs, options, async () => {
    const listed = await listComparisons(work, studies, { lists, sources, settings });
    return listed.comparisons.length < 2 ? null : profileComparisons(work, listed);
  });
}
