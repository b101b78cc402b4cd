import { levelsOf, type Samples } from '../../study/columns.ts';
import type { Settings } from '../../settings.ts';
import type { GseaSettings } from '../../settings/gsea.ts';
import { Check, Select } from '../common/controls.tsx';
import { useStore } from '../state/store.ts';
import { configureGsea } from './store.ts';

type Groups = GseaSettings['comparisons'][number];

const WHOLE_STUDY = '\n';
const MOST_OFFERED = 40;

const same = (x: Groups) => (y: Groups) => x.column === y.column && x.a === y.a && x.b === y.b;

/** Each other group against the question's reference, and whatever was ticked before. */
function offeredGroups({ question, gsea }: Settings, samples: Samples | null): Groups[] {
  const asked = question?.kind === 'compare' ? question : null;
  const column = samples?.columns.find(({ name }) => name === asked?.column);
  if (!asked || !column) return [];
  const others = levelsOf(column)
    .filter(({ label, samples }) => label !== asked.a && label !== asked.b && samples.length > 1)
    .slice(0, MOST_OFFERED)
    .map(({ label }) => ({ column: asked.column, a: label, b: asked.b }));
  return [...others, ...gsea.comparisons.filter((each) => !others.some(same(each)))];
}

/** How the current study gives several comparisons, and by which score they are clustered. */
export function ClusterOptions() {
  const settings = useStore((state) => state.settings);
  const samples = useStore((state) => state.samples);
  const { question, gsea } = settings;
  const splits = (samples?.columns ?? []).filter(
    (column) =>
      column.name !== question?.column &&
      levelsOf(column).filter((level) => level.samples.length >= 3).length > 1,
  );
  const offered = offeredGroups(settings, samples);
  const tick = (groups: Groups, on: boolean) =>
    configureGsea({
      comparisons: offered.filter((each) =>
        each === groups ? on : gsea.comparisons.some(same(each)),
      ),
    });
  return (
    <div className="gsea-options">
      {question && (
        <Select
          label="Split this study by"
          value={gsea.within ?? WHOLE_STUDY}
          options={[[WHOLE_STUDY, 'Nothing'], ...splits.map(({ name }) => [name, name] as const)]}
          onChange={(name) => configureGsea({ within: name === WHOLE_STUDY ? null : name })}
        />
      )}
      {gsea.form === '2005' && (
        <Select
          label="Cluster by"
          value={gsea.clusterBy}
          options={[
            ['es', 'Enrichment score (ES)'],
            ['nes', 'Normalised score (NES)'],
          ]}
          onChange={(clusterBy) => configureGsea({ clusterBy })}
        />
      )}
      {offered.map((groups) => (
        <Check
          key={JSON.stringify(groups)}
          checked={gsea.comparisons.some(same(groups))}
          onChange={(on) => tick(groups, on)}
        >
          Also {groups.a} against {groups.b}
        </Check>
      ))}
    </div>
  );
}
