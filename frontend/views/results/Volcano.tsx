import type { Plot } from '@observablehq/plot';
import { useDeferredValue, useMemo, type MouseEvent } from 'react';
import type { Answer } from '../../analysis/findings.ts';
import { ALPHA, formatP, formatSigned, STATISTICS } from '../../analysis/wording.ts';
import { bestOf } from '../../collections.ts';
import { Figure } from '../../figures/Figure.tsx';
import { heightOf, KINDS, volcano, type VolcanoPoint } from '../../figures/volcano.ts';
import { whole } from '../../messages.ts';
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

function legendOf(points: (VolcanoPoint & { change: string })[]) {
  return (['up', 'down', 'mixed', 'none'] as const).flatMap((kind) => {
    const members = points.filter((point) => point.kind === kind);
    const [change = '', other] = new Set(members.map((point) => point.change));
    const label = kind === 'none' ? 'not significant' : other ? 'significant' : change;
    return members.length > 0
      ? [{ label: `${label} (${whole(members.length)})`, colour: KINDS[kind] }]
      : [];
  });
}

/** The table offers by keyboard all that this offers by pointer. */
export function Volcano({ answer, entries, listed }: Props) {
  const selection = useDeferredValue(useSelection((state) => state.pathways));
  const { effect } = STATISTICS[answer.plan.design.statistic];
  const points = useMemo(() => {
    const inTable = new Set(listed);
    return entries.flatMap((entry) => {
      const { name, title, change, finding } = entry;
      if (!finding || !Number.isFinite(finding.effect)) return [];
      return {
        name,
        title,
        change,
        effect: finding.effect,
        p: finding.p,
        kind: finding.pFwer < ALPHA ? finding.direction : ('none' as const),
        detail: `${title}\n${change}\nEffect ${formatSigned(finding.effect)}, adjusted p ${formatP(finding.pFwer)}`,
        listed: inTable.has(entry),
      };
    });
  }, [entries, listed]);
  const { options, legend } = useMemo(() => {
    const marked = points.map((point) => ({ ...point, selected: selection.has(point.name) }));
    return {
      options: volcano(marked, { effect, smallestP: answer.smallestP }),
      legend: legendOf(marked),
    };
  }, [points, selection, effect, answer]);

  const choose = (event: MouseEvent<HTMLElement>) => {
    const svg = (event.target as Element).closest<SVGSVGElement & Plot>('svg');
    if (!svg) return;
    const { left, top } = svg.getBoundingClientRect();
    const [x, y] = [svg.scale('x'), svg.scale('y')];
    const distance = (point: (typeof points)[number]) =>
      Math.hypot(
        left + Number(x?.apply(point.effect)) - event.clientX,
        top + Number(y?.apply(heightOf(point))) - event.clientY,
      );
    const nearest = bestOf(points, (point) => -distance(point));
    if (!nearest || distance(nearest) > REACH) return;
    const names = new Set(event.ctrlKey || event.metaKey ? selection : []);
    if (!names.delete(nearest.name)) names.add(nearest.name);
    selectPathways(names);
  };

  const left = entries.length - points.length;
  return (
    // A press would otherwise pin the plot's tip in place.
    <section
      className="card volcano"
      aria-label="All pathways"
      onClick={choose}
      onPointerDownCapture={(event) => event.stopPropagation()}
    >
      <Figure name="Volcano plot" options={options} legend={legend} />
      <ul className="legend">
        {legend.map(({ label, colour }) => (
          <li key={colour}>
            <i style={{ background: colour }} />
            {label}
          </li>
        ))}
        {points.some(({ p }) => p <= answer.smallestP) && (
          <li className="muted">dashed: smallest attainable p</li>
        )}
        {left > 0 && <li className="muted">{whole(left)} without a finite effect not drawn</li>}
      </ul>
    </section>
  );
}
