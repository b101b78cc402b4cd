// The search box and zoom buttons above a heatmap, and the line of status below it.
import { useState } from 'react';
import { at } from '../../collections.ts';
import { counted, whole } from '../../messages.ts';
import { Search } from '../../views/common/controls.tsx';
import { middleOf, zoomed } from './gestures.ts';
import { ZOOM_STEP } from './keys.ts';
import { LEGIBLE } from './layout.ts';
import { DIRECTIONS, type Direction } from './model.ts';
import { centreOn, spanOver } from './ruler.ts';
import { describeMerging, describeView, isZoomed } from './scene.ts';
import { find } from './search.ts';
import type { useView } from './useView.ts';

type Viewing = ReturnType<typeof useView>;

/** Goes to the first match as the user types, and to the next on Enter. */
export function Finder({
  scene,
  moveAlong,
  query,
  onQuery,
}: Viewing & { query: string; onQuery: (query: string) => void }) {
  const [hit, setHit] = useState(0);
  const goTo = (text: string, wanted: number) => {
    const hits = DIRECTIONS.flatMap((direction) => {
      const { axis, arranged } = scene[direction];
      return find(axis.labels, arranged.order, text).map((item) => ({ direction, item }));
    });
    onQuery(text);
    if (hits.length === 0) return;
    setHit(wanted % hits.length);
    const { direction, item } = at(hits, wanted % hits.length);
    const { margin, arranged } = scene[direction];
    moveAlong(direction, (from) =>
      centreOn(margin, from, at(arranged.positions, item), LEGIBLE[direction]),
    );
  };
  const hits = scene.rows.found.length + scene.columns.found.length;
  const nouns = [...new Set([scene.model.rows.noun, scene.model.columns.noun])].join(' or ');
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        goTo(query, hit + 1);
      }}
    >
      <Search label={`Find ${nouns}`} value={query} onChange={(text) => goTo(text, 0)} />
      <span className="muted" aria-live="polite">
        {query.trim() &&
          (hits > 0 ? `${whole(Math.min(hit + 1, hits))} of ${whole(hits)}` : 'No match')}
      </span>
      {hits > 1 && <button>Next</button>}
    </form>
  );
}

/** A button at its limit stays enabled, since one that is disabled loses the keyboard's focus. */
export function Zoom({ scene, view, move }: Viewing) {
  const zoom = (factor: number) => move((from) => zoomed(scene, from, factor, middleOf(scene)));
  const closest = DIRECTIONS.every((d) => view[d].zoom >= scene.layout[d].mostZoom);
  return (
    <div className="heatmap-zoom" role="group" aria-label="Zoom">
      <button
        aria-label="Zoom out"
        aria-disabled={!isZoomed(scene)}
        onClick={() => zoom(1 / ZOOM_STEP)}
      >
        −
      </button>
      <button aria-label="Zoom in" aria-disabled={closest} onClick={() => zoom(ZOOM_STEP)}>
        +
      </button>
      <button aria-disabled={!isZoomed(scene)} onClick={() => zoom(0)}>
        Fit all
      </button>
    </div>
  );
}

export function Status({
  scene,
  moveAlong,
  onClear,
}: Viewing & { onClear: (direction: Direction) => void }) {
  return (
    <p className="heatmap-status muted">
      <span>{[describeView(scene), describeMerging(scene)].join(' ')}</span>
      {DIRECTIONS.map((direction) => {
        const { selected, axis, margin } = scene[direction];
        if (selected.length === 0) return null;
        const [first, last] = [at(selected, 0), at(selected, selected.length - 1)];
        const which = `the selected ${axis.noun}s`;
        return (
          <span key={direction}>
            {counted(selected.length, axis.noun)} selected.
            {margin.mostZoom > 1 && (
              <button
                className="link"
                aria-label={`Zoom to ${which}`}
                onClick={() => moveAlong(direction, () => spanOver(margin, first, last + 1))}
              >
                Zoom to
              </button>
            )}
            <button
              className="link"
              aria-label={`Clear ${which}`}
              onClick={() => onClear(direction)}
            >
              Clear
            </button>
          </span>
        );
      })}
    </p>
  );
}
