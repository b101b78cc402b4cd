import { METHOD_HINTS, METHOD_NAMES, standardises } from '../../analysis/score/wording.ts';
import { METHODS } from '../../settings/score.ts';
import { Check, Select } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';

export function ScoreOptions() {
  const settings = useStore((state) => state.settings);
  const { method, ranks, maxDiff, absRanking, normalise } = settings;
  return (
    <>
      {(standardises(settings) || ranks) && (
        <Check checked={ranks} onChange={(on) => update({ ranks: on })}>
          Rank each gene first (tames an outlier)
        </Check>
      )}
      {method === 'gsva' && (
        <Select
          label="GSVA score"
          value={!maxDiff ? 'extreme' : absRanking ? 'distance' : 'sum'}
          options={[
            ['sum', 'High minus low (maxDiff)'],
            ['extreme', 'The larger (no maxDiff)'],
            ['distance', 'High plus low (absRanking)'],
          ]}
          onChange={(next) =>
            update({ maxDiff: next !== 'extreme', absRanking: next === 'distance' })
          }
        />
      )}
      {method === 'ssgsea' && (
        <Check checked={normalise} onChange={(on) => update({ normalise: on })}>
          Divide ssGSEA scores by their range
        </Check>
      )}
    </>
  );
}

export function KernelField({ label = 'Kernel' }: { label?: string }) {
  const kernel = useStore((state) => state.settings.kernel);
  return (
    <Select
      label={label}
      value={kernel ?? 'gaussian'}
      options={[
        ['gaussian', 'Gaussian (log values)'],
        ['poisson', 'Poisson (raw counts)'],
        ['none', 'None (many samples)'],
      ]}
      onChange={(next) => update({ kernel: next })}
    />
  );
}

/** The choice of score, shown below the question. */
export function MethodField() {
  const method = useStore((state) => state.settings.method);
  return (
    <div className="form">
      <Select
        label="Score"
        value={method}
        options={METHODS.map((name) => [name, METHOD_NAMES[name]])}
        onChange={(next) => update({ method: next })}
      />
      {method === 'gsva' && <KernelField />}
      <p className="muted small">{METHOD_HINTS[method]}</p>
    </div>
  );
}
