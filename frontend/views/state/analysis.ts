// Keeps the study in step with the files and settings, and runs it.
import { Analyser } from '../../analysis/analyser.ts';
import type { Choice } from '../../messages.ts';
import type { Settings } from '../../settings.ts';
import { questionWithin } from '../../settings/question.ts';
import { signatureWithin } from '../../settings/signature.ts';
import type { Samples } from '../../study/columns.ts';
import { filterSamples } from '../../study/filter.ts';
import type { Work } from '../../work.ts';
import { EMPTY, getState, setState, type State } from './store.ts';
import { cancel, perform, type Commit } from './tasks.ts';

/** The page's own, which remembers the current study's steps. */
export let analyser = new Analyser();

export function sources() {
  return getState().loaded.map(({ source }) => source);
}

/** Drops the settings that name a column which went with its file. */
function withinColumns(settings: Settings, { columns }: Samples): Settings {
  const exists = (column: string) => columns.some(({ name }) => name === column);
  const filters = settings.filters.filter(({ column }) => exists(column));
  const signature = signatureWithin(settings.signature, exists);
  return { ...settings, filters, signature, ...questionWithin(settings, exists) };
}

/** Works out the samples and the study, and shows as much as could be worked out. */
async function prepare(work: Work, commit: Commit): Promise<void> {
  let reached: Partial<State> = { allSamples: null, samples: null };
  try {
    const { samples: all } = await analyser.join(work, sources(), getState().settings);
    const settings = withinColumns(getState().settings, all);
    // All the samples stay on offer if a filter fails, so that it can be mended.
    reached = { allSamples: all, samples: all, settings };
    reached.samples = filterSamples(all, settings).samples;
    commit(reached);
    commit({ study: await analyser.prepare(work, sources(), settings) });
  } catch (error) {
    commit({ ...reached, study: null });
    throw error;
  }
}

export function refresh(): Promise<boolean> {
  cancel(['prepare', 'run']);
  setState({ stale: true, problem: null });
  return perform('prepare', prepare);
}

/** For settings that the study and its activity result do not depend on. */
export function configure(patch: Partial<Settings>): void {
  setState({ settings: { ...getState().settings, ...patch } });
}

export function update(patch: Partial<Settings>): void {
  configure(patch);
  void refresh();
}

/** A choice adds to the filters, and may give only part of a group of settings. */
export function choose({ patch }: Choice): void {
  const { filters, signature, tree, gsea } = getState().settings;
  update({
    ...patch,
    filters: [...filters, ...(patch.filters ?? [])],
    signature: { ...signature, ...patch.signature },
    tree: { ...tree, ...patch.tree },
    gsea: { ...gsea, ...patch.gsea },
  });
}

export function run(): Promise<boolean> {
  cancel(['prepare', 'run']);
  setState({ problem: null });
  return perform('run', async (work, commit) => {
    await prepare(work, commit);
    const result = await analyser.run(work, sources(), getState().settings);
    const { tab: shown } = getState();
    const tab = ['heatmap', 'outlook', 'compare'].includes(shown) ? shown : 'results';
    commit({
      result,
      stale: false,
      tab,
      selected: result.answer?.findings[0]?.set ?? 0,
    });
  });
}

/** Prepares a study that has just become the current one, with the analyser that remembers it. */
export function resume(own: Analyser): Promise<boolean> {
  cancel();
  analyser = own;
  setState({
    allSamples: null,
    samples: null,
    study: null,
    result: null,
    selected: 0,
    pending: [],
  });
  return refresh();
}

/** Forgets everything, including what the steps remember. */
export function startOver(): void {
  cancel();
  analyser = new Analyser();
  setState(EMPTY);
}
