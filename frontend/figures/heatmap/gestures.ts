// Mouse, pen, touch and wheel. The page keeps its scrolling unless the heatmap has the focus and
// can itself move that way.
import { holds } from './marks.ts';
import { both, type Both, type Direction } from './model.ts';
import { pan, within, zoomAt, type Span } from './ruler.ts';
import type { Scene } from './scene.ts';

export type View = Both<Span>;
export interface Point {
  x: number;
  y: number;
}

export interface Handlers {
  scene: Scene;
  view: View;
  move: (change: (view: View) => View) => void;
  point: (point: Point | null) => void;
  leave: () => void;
  click: (point: Point, event: PointerEvent) => void;
}

/** A press that moves less than this is a click. */
const SLOP = 5;
const WHEEL_LINE = 16;

const along = ({ x, y }: Point, direction: Direction) => (direction === 'rows' ? y : x);

export function panned({ layout }: Scene, view: View, by: Point): View {
  return both((direction) => pan(layout[direction], view[direction], along(by, direction)));
}

/** Beside the cells, only the axis that runs past the point is zoomed. */
export function zoomed({ layout }: Scene, view: View, factor: number, point: Point): View {
  return both((direction) => {
    const margin = layout[direction];
    const pixel = along(point, direction) - margin.origin;
    const reached = pixel >= 0 && pixel <= margin.length;
    return reached ? zoomAt(margin, view[direction], factor, pixel) : view[direction];
  });
}

export function middleOf({ layout: { cells } }: Scene): Point {
  return { x: cells.x + cells.width / 2, y: cells.y + cells.height / 2 };
}

/** Centres the view on a point of the overview. */
function jumped({ layout }: Scene, view: View, point: Point): View {
  const { overview: box } = layout;
  if (!box) return view;
  const shares = { x: (point.x - box.x) / box.width, y: (point.y - box.y) / box.height };
  return both((direction) => {
    const { zoom } = view[direction];
    return within(layout[direction], { zoom, from: along(shares, direction) - 0.5 / zoom });
  });
}

function canPan({ scene, view }: Handlers, by: Point): boolean {
  const direction = Math.abs(by.x) > Math.abs(by.y) ? 'columns' : 'rows';
  return Math.abs(panned(scene, view, by)[direction].from - view[direction].from) > 1e-12;
}

function onWheel(handlers: Handlers, event: WheelEvent, point: Point, focused: boolean): void {
  const { scene, move } = handlers;
  const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
  let by = { x: unit * event.deltaX, y: unit * event.deltaY };
  // A pinch on a trackpad arrives as a wheel with Ctrl.
  if (event.ctrlKey || event.metaKey) {
    event.preventDefault();
    const factor = Math.exp(-Math.max(-35, Math.min(35, by.y)) / 100);
    move((view) => zoomed(scene, view, factor, point));
    return;
  }
  if (event.shiftKey && by.x === 0) by = { x: by.y, y: 0 };
  if (!(focused || Math.abs(by.x) > Math.abs(by.y)) || !canPan(handlers, by)) return;
  event.preventDefault();
  move((view) => panned(scene, view, by));
}

function pinch({ scene, move }: Handlers, from: Point, to: Point, other: Point): void {
  const apart = ({ x, y }: Point) => Math.max(1, Math.hypot(x - other.x, y - other.y));
  const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
  const by = { x: (from.x - to.x) / 2, y: (from.y - to.y) / 2 };
  move((view) => zoomed(scene, panned(scene, view, by), apart(to) / apart(from), middle));
}

/** Listens until the returned function is called. `latest` gives the handlers of the moment. */
export function listen(element: HTMLElement, latest: () => Handlers): () => void {
  const stop = new AbortController();
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => element.addEventListener(name, listener, { signal: stop.signal, passive: false });
  const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }) => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const focused = () => document.activeElement === element;
  const pressed = new Map<number, Point>();
  let start = { x: 0, y: 0 };
  let gesture: 'click' | 'drag' | 'overview' = 'click';

  on('wheel', (event) => onWheel(latest(), event, pointOf(event), focused()));
  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    const { scene, move } = latest();
    const point = (start = pointOf(event));
    pressed.set(event.pointerId, point);
    element.setPointerCapture(event.pointerId);
    const { overview } = scene.layout;
    if (pressed.size > 1) gesture = 'drag';
    else gesture = overview && holds(overview, point.x, point.y) ? 'overview' : 'click';
    if (gesture === 'overview') move((view) => jumped(scene, view, point));
  });
  on('pointermove', (event) => {
    const handlers = latest();
    const { scene, move, point } = handlers;
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) {
      point(to);
      return;
    }
    if (gesture === 'click' && Math.hypot(to.x - start.x, to.y - start.y) < SLOP) return;
    if (gesture === 'click') gesture = 'drag';
    const other = [...pressed.values()].find((each) => each !== from);
    pressed.set(event.pointerId, to);
    point(null);
    if (gesture === 'overview') move((view) => jumped(scene, view, to));
    else if (other) pinch(handlers, from, to, other);
    else move((view) => panned(scene, view, { x: from.x - to.x, y: from.y - to.y }));
  });
  on('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && gesture === 'click') latest().click(start, event);
  });
  on('pointercancel', (event) => pressed.delete(event.pointerId));
  on('pointerleave', () => latest().leave());
  on('touchmove', (event) => {
    const touch = event.touches[0];
    if (!touch || !event.cancelable) return;
    const { x, y } = pointOf(touch);
    const ours = focused() && canPan(latest(), { x: start.x - x, y: start.y - y });
    if (ours || event.touches.length > 1 || gesture === 'overview') event.preventDefault();
  });
  return () => stop.abort();
}
