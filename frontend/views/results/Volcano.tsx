import type { Plot } from '@observablehq/plot';
import { useDeferredValue, useMemo, type MouseEvent } from 'react';
import type { Answer } from '../../analysis/findings.ts';
import { bestOf } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { volcano, type VolcanoPoint } from '../../figures/volcano.ts';
import { selectPathways, useSelection } from '../state/selection.ts';
import type { Entry } from './entries.ts';

interface Props {
  answer: Answer;
  entries: Entry[];
  /** Those that the search leaves in the table. */
  listed: Entry[];
}

/** How near a click must be to a dot, in pixels. */
const REACH = 16;

/** The table offers by keyboard what this offers by pointer. */
export function Volcano({ answer, entries, listed }: Props) {
  const selected = useDeferredValue(useSelection((state) => state.pathways));
  const { options, legend, notes, points } = useMemo(
    () => volcano(answer, entries, { listed: new Set(listed), selected }),
    [answer, entries, listed, selected],
  );

  const choose = (event: MouseEvent<HTMLElement>) => {
    const svg = (event.target as Element).closest<SVGSVGElement & Plot>('svg');
    if (!svg) return;
    const { left, top } = svg.getBoundingClientRect();
    const [x, y] = [svg.scale('x'), svg.scale('y')];
    const distance = (point: VolcanoPoint) =>
      Math.hypot(
        left + Number(x?.apply(point.x)) - event.clientX,
        top + Number(y?.apply(point.y)) - event.clientY,
      );
    const nearest = bestOf(points, (point) => -distance(point));
    if (!nearest || distance(nearest) > REACH) return;
    const names = new Set(event.ctrlKey || event.metaKey ? selected : []);
    if (!names.delete(nearest.name)) names.add(nearest.name);
    selectPathways(names);
  };

  return (
    <section
      className="card volcano"
      aria-label="All pathways"
      onClick={choose}
      // A press would otherwise pin the plot's tip in place.
      onPointerDownCapture={(event) => event.stopPropagation()}
    >
      <Figure name="Volcano plot" options={options} legend={legend} notes={notes} />
      <ul className="legend">
        {legend.map(({ label, colour }) => (
          <li key={colour}>
            <i style={{ background: colour }} />
            {label}
          </li>
        ))}
        {notes.map((note) => (
          <li key={note} className="muted">
            {note}
          </li>
        ))}
      </ul>
    </section>
  );
}
