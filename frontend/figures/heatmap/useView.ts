// The part of a heatmap that is in view, and the ways to change it.
import { useEffect, useEffectEvent, useMemo } from 'react';
import { at } from '../../collections.ts';
import type { View } from './gestures.ts';
import { LEGIBLE } from './layout.ts';
import { both, DIRECTIONS, type Direction } from './model.ts';
import { centreOn, WHOLE, within, type Span } from './ruler.ts';
import { sceneOf, spanFor, type Figure } from './scene.ts';
import { usePixelRatio } from './screen.ts';
import { useKeyed } from './useFigure.ts';

export function useView(figure: Figure) {
  const { model, layout, axes } = figure;
  const start = DIRECTIONS.map((d) => [axes[d].order.length, model[d].startLegible]).join();
  const [moved, setMoved] = useKeyed<View | null>(start, null);
  const settle = (view: View | null) => viewOf(model, layout, view);
  const view = useMemo(() => viewOf(model, layout, moved), [model, layout, moved]);
  const ratio = usePixelRatio();
  // Text and lines use all of a fine screen's pixels. For cells that would cost more than it shows.
  const scene = useMemo(() => sceneOf(figure, view, Math.min(1, ratio)), [figure, view, ratio]);

  const move = (change: (from: View) => View) => setMoved((last) => change(settle(last)));
  const moveAlong = (direction: Direction, change: (from: Span) => Span) =>
    move((from) => ({ ...from, [direction]: change(from[direction]) }));

  // One row that is selected elsewhere is brought into view.
  const { selected, range } = scene.rows;
  const only = selected.length === 1 ? at(axes.rows.order, at(selected, 0)) : null;
  const follow = useEffectEvent(() => {
    const position = at(selected, 0);
    if (position < range[0] || position >= range[1])
      moveAlong('rows', (from) => centreOn(layout.rows, from, position, 0));
  });
  useEffect(() => {
    if (only !== null) follow();
  }, [only]);

  return { scene, view, move, moveAlong };
}

function viewOf(model: Figure['model'], layout: Figure['layout'], moved: View | null): View {
  return both((direction) => {
    const margin = layout[direction];
    if (moved) return within(margin, moved[direction]);
    return model[direction].startLegible ? spanFor(margin, LEGIBLE[direction]) : WHOLE;
  });
}
