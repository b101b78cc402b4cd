import { useMemo, useState } from 'react';
import { suggestRatios } from '../../analysis/signature/suggest.ts';
import { counted } from '../../messages.ts';
import type { Samples } from '../../study/columns.ts';
import { RatioEditor } from './RatioEditor.tsx';

/** For samples that no sheet describes: offers the controls that their names suggest. */
export function PairPrompt({ samples }: { samples: Samples }) {
  const [editing, setEditing] = useState(false);
  const plan = useMemo(() => suggestRatios(samples, null, false)[0]?.plan, [samples]);
  if (plan?.kind !== 'listed') return null;
  const { length } = plan.contrasts;
  return (
    <div>
      The sample names suggest{' '}
      {plan.paired ? counted(length, 'pair') : `${counted(length, 'treated sample')} and controls`}.{' '}
      <button className="link" onClick={() => setEditing(true)}>
        Check them…
      </button>
      {editing && <RatioEditor samples={samples} start={plan} onClose={() => setEditing(false)} />}
    </div>
  );
}
