import { useEffect, useId, useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react';
import type { Cells } from './cells.ts';
import { choose } from './choose.ts';
import { listen, middleOf, zoomed, type Handlers, type Point, type View } from './gestures.ts';
import { actionOf } from './keys.ts';
import { both, type Both, type Direction } from './model.ts';
import { Painter } from './painter.ts';
import { reveal } from './ruler.ts';
import { isZoomed, type Scene } from './scene.ts';
import { boxOf, describe, targetAt, type Target } from './targets.ts';
import { Tip } from './Tip.tsx';

interface Props {
  scene: Scene;
  view: View;
  cells: Cells;
  move: (change: (view: View) => View) => void;
  select: (direction: Direction, items: number[]) => void;
  /** Called when every cell has been coloured. */
  onPainted: () => void;
}

/** The mouse points at a place, whatever moves under it. A key or a tap holds on to a thing. */
type Attention = { point: Point } | { target: Target; shape: unknown[] } | null;

function useCanvas({ scene, cells, onPainted }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const draw = () => {
      painter.current ??= new Painter(element);
      const complete = painter.current.paint(scene, cells);
      element.ariaBusy = String(!complete);
      if (complete) onPainted();
      else frame = requestAnimationFrame(draw);
    };
    element.ariaBusy = 'true';
    let frame = requestAnimationFrame(draw);
    return () => cancelAnimationFrame(frame);
  }, [scene, cells, onPainted]);
  return canvas;
}

/** The canvas, and all that a pointer or a key does to it. */
export function Stage(props: Props) {
  const { scene, view, move, select } = props;
  const canvas = useCanvas(props);
  const help = useId();
  const [attention, setAttention] = useState<Attention>(null);
  const [left, setLeft] = useState<Both<number>>({ rows: 0, columns: 0 });

  // A target is a position, which means something else once the axes are rearranged.
  const shape = [
    props.cells,
    ...Object.values(scene.axes).flatMap(({ starts, dendrogram }) => [
      starts.join(),
      dendrogram?.tree,
    ]),
  ];
  let target: Target | null = null;
  if (attention && 'point' in attention)
    target = targetAt(scene, attention.point.x, attention.point.y);
  else if (attention?.shape.every((part, i) => part === shape[i])) target = attention.target;
  const hold = (held: Target | null) => setAttention(held && { target: held, shape });
  // The cursor is where it was left, unless the view has since moved away from there.
  const cursor = both((direction) => {
    const [first, end] = scene[direction].range;
    return left[direction] >= first && left[direction] < end ? left[direction] : first;
  });

  const handlers: Handlers = {
    scene,
    view,
    move,
    point: (point) => setAttention(point && { point }),
    leave: () => setAttention((last) => (last && 'point' in last ? null : last)),
    click(point, event) {
      const clicked = targetAt(scene, point.x, point.y);
      canvas.current?.focus({ preventScroll: true });
      if (event.pointerType === 'touch') hold(clicked);
      else setAttention({ point });
      if (clicked?.kind === 'cell') setLeft({ rows: clicked.rows, columns: clicked.columns });
      const modifiers = { toggle: event.ctrlKey || event.metaKey, extend: event.shiftKey };
      if (clicked) choose(scene, clicked, modifiers, select);
    },
  };
  const latest = useRef(handlers);
  useLayoutEffect(() => {
    latest.current = handlers;
  });
  useEffect(
    () => (canvas.current ? listen(canvas.current, () => latest.current) : undefined),
    [canvas],
  );

  const onKeyDown = (event: KeyboardEvent) => {
    const action = actionOf(scene, cursor, target, event);
    if (!action || (action.kind === 'leave' && !target)) return;
    event.preventDefault();
    if (action.kind === 'leave') hold(null);
    else if (action.kind === 'choose') {
      hold(action.target);
      choose(
        scene,
        action.target,
        { toggle: action.target.kind === 'item', extend: false },
        select,
      );
    } else if (action.kind === 'go') {
      setLeft(action.cursor);
      hold({ kind: 'cell', ...action.cursor });
      move((from) => both((d) => reveal(scene.layout[d], from[d], action.cursor[d])));
    } else {
      const box = target?.kind === 'cell' && boxOf(scene, target);
      const point = box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : middleOf(scene);
      move((from) => zoomed(scene, from, action.factor, point));
    }
  };

  const { width, height } = scene.layout;
  const description = target && describe(scene, target);
  const spoken = attention && 'target' in attention && description;
  const idle = isZoomed(scene) ? 'grab' : 'default';
  return (
    <div className="heatmap-stage" style={{ width, height }}>
      <canvas
        ref={canvas}
        style={{ width, height, cursor: target && target.kind !== 'cell' ? 'pointer' : idle }}
        tabIndex={0}
        role="application"
        aria-roledescription="heatmap"
        aria-label={`Cells of ${scene.model.name}`}
        aria-describedby={help}
        onKeyDown={onKeyDown}
        onFocus={({ currentTarget }) => {
          if (currentTarget.matches(':focus-visible')) hold({ kind: 'cell', ...cursor });
        }}
        onBlur={() => hold(null)}
      />
      <span id={help} hidden>
        Arrow keys read the cells, and Enter chooses one. R and C select its row and its column, and
        with Shift their cluster. Plus and minus zoom.
      </span>
      {target && description && (
        <Tip
          box={boxOf(scene, target)}
          point={attention && 'point' in attention ? attention.point : null}
          room={scene.layout}
          description={description}
        />
      )}
      <span className="heatmap-spoken" aria-live="polite">
        {spoken && [...spoken.headings, ...spoken.facts.map((fact) => fact.join(' '))].join(', ')}
      </span>
    </div>
  );
}
