import { useState } from 'react';
import { unionOf, type Signatures } from '../../analysis/signature/make.ts';
import { counted } from '../../messages.ts';
import { Check, Select } from '../common/controls.tsx';
import { useStore } from '../state/store.ts';
import { PathwayChooser } from './PathwayChooser.tsx';
import { setSignature } from './confirm.ts';

interface DecimalProps {
  label: string;
  value: number;
  /** The value must lie strictly between these. */
  between: [number, number];
  onChange: (value: number) => void;
}

/** Reports each allowed value as it is typed, and takes back any other on leaving. */
function Decimal({ label, value, between: [least, most], onChange }: DecimalProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const allows = (text: string) => Number(text) > least && Number(text) < most;
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        step={most === 1 ? 0.01 : 0.25}
        value={typed ?? value}
        aria-invalid={typed !== null && !allows(typed)}
        onChange={({ target }) => {
          setTyped(target.value);
          if (allows(target.value)) onChange(Number(target.value));
        }}
        onBlur={() => setTyped(null)}
      />
    </label>
  );
}

const fold = (log2: number) => `${Number((2 ** Math.abs(log2)).toPrecision(3))}-fold`;

/** What counts as a change and as a call, in every study. */
export function Rules({ signatures }: { signatures: Signatures | null }) {
  const { cutoff, sigmas, up, down, sign, alpha, pathways, genes } = useStore(
    ({ settings }) => settings.signature,
  );
  const several = useStore(({ others }) => others.length > 0);
  const [choosing, setChoosing] = useState(false);
  return (
    <section className="card rules" aria-label="Cut-offs">
      <div className="buttons">
        <Select
          label="A gene has changed"
          value={cutoff}
          options={[
            ['sigma', 'if far from the sample’s mean'],
            ['fixed', 'if beyond fixed ratios'],
          ]}
          onChange={(cutoff) => setSignature({ cutoff })}
        />
        {cutoff === 'sigma' ? (
          <Decimal
            label="Standard deviations (σ)"
            value={sigmas}
            between={[0, Infinity]}
            onChange={(sigmas) => setSignature({ sigmas })}
          />
        ) : (
          <>
            <Decimal
              label="Up, log₂"
              value={up}
              between={[0, Infinity]}
              onChange={(up) => setSignature({ up })}
            />
            <Decimal
              label="Down, log₂"
              value={down}
              between={[-Infinity, 0]}
              onChange={(down) => setSignature({ down })}
            />
            <span className="muted small">
              {fold(up)} up, {fold(down)} down
            </span>
          </>
        )}
        <Decimal
          label="Call at adjusted p (q) up to"
          value={alpha}
          between={[0, 1]}
          onChange={(alpha) => setSignature({ alpha })}
        />
      </div>
      <div className="buttons">
        <Select
          label="A pathway’s direction"
          value={sign}
          options={[
            ['sum', 'that of its changed genes'],
            ['relative', 'relative to other changed genes'],
          ]}
          onChange={(sign) => setSignature({ sign })}
        />
        <button disabled={!signatures} onClick={() => setChoosing(true)}>
          Choose pathways…
        </button>
        {pathways && (
          <span>
            {counted(pathways.length, 'pathway')} chosen.{' '}
            <button className="link" onClick={() => setSignature({ pathways: null })}>
              Use all
            </button>
          </span>
        )}
        {several && (
          <Check
            checked={genes === 'shared'}
            onChange={(shared) => setSignature({ genes: shared ? 'shared' : 'own' })}
          >
            Only genes that all studies have
          </Check>
        )}
      </div>
      {choosing && signatures && (
        <PathwayChooser
          sets={unionOf(signatures.studies.map(({ available }) => available))}
          start={pathways}
          onClose={() => setChoosing(false)}
        />
      )}
    </section>
  );
}
