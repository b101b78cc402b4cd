import type { Study } from '../../analysis/analyser.ts';
import { GSEA_WEIGHTS, MOST_GSEA_PERMUTATIONS } from '../../settings/gsea.ts';
import { Check, Select, WholeNumber } from '../common/controls.tsx';
import { useStore } from '../state/store.ts';
import { configureGsea } from './store.ts';

const WEIGHT_NAMES: Record<number, string> = { 0: '0 (classic)', 1: '1 (usual)' };

/** Offers only what has an effect: `study` is null for a ranked list. */
export function GseaOptions({ study, clustering }: { study: Study | null; clustering: boolean }) {
  const { form, ranking, permute, weight, signed, permutations, minSize, maxSize } = useStore(
    (state) => state.settings.gsea,
  );
  const anyStudy = useStore((state) => state.study !== null || state.others.length > 0);
  const several = clustering && anyStudy;
  return (
    <div className="gsea-options">
      <Select
        label="Form"
        value={form}
        options={[
          ['2005', '2005 (Subramanian)'],
          ['2003', '2003 (Mootha)'],
        ]}
        onChange={(next) => configureGsea({ form: next })}
      />
      {(several || study?.plan?.question.kind === 'compare') && (
        <Select
          label="Rank genes by"
          value={ranking}
          options={[
            ['signal-to-noise', 'Signal-to-noise'],
            ['t', 't statistic'],
          ]}
          onChange={(next) => configureGsea({ ranking: next })}
        />
      )}
      {form === '2005' && (
        <Select
          label="Weight"
          value={String(weight)}
          options={GSEA_WEIGHTS.map((each) => [String(each), WEIGHT_NAMES[each] ?? String(each)])}
          onChange={(next) =>
            configureGsea({ weight: GSEA_WEIGHTS.find((each) => String(each) === next) ?? weight })
          }
        />
      )}
      {(several || study) && (
        <Select
          label="Permute"
          value={permute}
          options={[
            ['labels', 'Sample labels'],
            ['genes', 'Genes'],
          ]}
          onChange={(next) => configureGsea({ permute: next })}
        />
      )}
      <WholeNumber
        label="GSEA permutations"
        value={permutations}
        min={1}
        max={MOST_GSEA_PERMUTATIONS}
        onChange={(n) => configureGsea({ permutations: n ?? permutations })}
      />
      <WholeNumber
        label="Fewest genes"
        value={minSize}
        min={1}
        onChange={(n) => configureGsea({ minSize: n ?? minSize })}
      />
      <WholeNumber
        label="Most genes"
        value={maxSize}
        min={1}
        placeholder="No limit"
        onChange={(n) => configureGsea({ maxSize: n })}
      />
      {form === '2003' && (
        <Check checked={signed} onChange={(next) => configureGsea({ signed: next })}>
          Keep the sign when ranking
        </Check>
      )}
    </div>
  );
}
