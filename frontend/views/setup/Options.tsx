import { LARGEST_SEED } from '../../settings.ts';
import { Select, WholeNumber } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';
import { ScoreOptions } from './ScoreOptions.tsx';
import { TestOptions } from './TestOptions.tsx';

export function ScaleField() {
  const scale = useStore((state) => state.settings.scale);
  return (
    <Select
      label="Scale"
      value={scale}
      options={[
        ['auto', 'Recognise it'],
        ['as-is', 'Use values as they are'],
        ['log2', 'Take log₂'],
        ['counts', 'Normalise as counts'],
      ]}
      onChange={(next) => update({ scale: next })}
    />
  );
}

export function Options() {
  const { ids, minSize, maxSize, seed } = useStore((state) => state.settings);
  return (
    <details>
      <summary>Options</summary>
      <div className="form">
        <ScaleField />
        <Select
          label="Gene names"
          value={ids}
          options={[
            ['auto', 'Translate as needed'],
            ['literal', 'Match exactly'],
          ]}
          onChange={(next) => update({ ids: next })}
        />
        <WholeNumber
          label="Smallest set"
          value={minSize}
          min={1}
          onChange={(n) => update({ minSize: n ?? minSize })}
        />
        <WholeNumber
          label="Largest set"
          value={maxSize}
          min={1}
          placeholder="No limit"
          onChange={(n) => update({ maxSize: n })}
        />
        <WholeNumber
          label="Seed"
          value={seed}
          min={0}
          max={LARGEST_SEED}
          onChange={(n) => update({ seed: n ?? seed })}
        />
        <ScoreOptions />
        <TestOptions />
      </div>
    </details>
  );
}
