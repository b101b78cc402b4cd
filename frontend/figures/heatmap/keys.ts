// What each key does to the cursor, the view and the selection.
import { at } from '../../collections.ts';
import type { Both, Direction } from './model.ts';
import { clamp } from './ruler.ts';
import type { Scene } from './scene.ts';
import type { Target } from './targets.ts';

export type Action =
  | { kind: 'go'; cursor: Both<number> }
  | { kind: 'choose'; target: Target }
  | { kind: 'zoom'; factor: number }
  | { kind: 'leave' };

export const ZOOM_STEP = 2;

/** The row or column under the cursor; with Shift, the next larger cluster or group around it. */
function around(scene: Scene, direction: Direction, position: number, last: Target | null): Target {
  const { dendrogram, order, starts, titles } = scene[direction].arranged;
  const climbing = last?.kind === 'node' && last.direction === direction;
  const from = climbing ? last.index : at(order, position);
  const index = dendrogram?.branches[from]?.parent ?? (climbing ? from : undefined);
  if (index !== undefined) return { kind: 'node', direction, index };
  if (!titles.some(Boolean)) return { kind: 'item', direction, index: position };
  return { kind: 'group', direction, index: starts.findLastIndex((start) => start <= position) };
}

/** `last` is what is being described, if anything. */
export function actionOf(
  scene: Scene,
  cursor: Both<number>,
  last: Target | null,
  {
    key,
    shiftKey,
    ctrlKey,
    metaKey,
    altKey,
  }: Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey' | 'altKey'>,
): Action | null {
  const go = (direction: Direction, by: number): Action => {
    const position = clamp(cursor[direction] + by, 0, scene[direction].ruler.count - 1);
    return { kind: 'go', cursor: { ...cursor, [direction]: position } };
  };
  const page = (direction: Direction) => {
    const [first, end] = scene[direction].range;
    return Math.max(1, end - first - 1);
  };
  const step = (direction: Direction) => (shiftKey ? page(direction) : 1);
  const choose = (direction: Direction): Action => ({
    kind: 'choose',
    target: shiftKey
      ? around(scene, direction, cursor[direction], last)
      : { kind: 'item', direction, index: cursor[direction] },
  });
  if (key === 'Home' || key === 'End')
    return go(ctrlKey || metaKey ? 'rows' : 'columns', key === 'Home' ? -Infinity : Infinity);
  if (ctrlKey || metaKey || altKey) return null;
  switch (key.toLowerCase()) {
    case 'arrowup':
      return go('rows', -step('rows'));
    case 'arrowdown':
      return go('rows', step('rows'));
    case 'arrowleft':
      return go('columns', -step('columns'));
    case 'arrowright':
      return go('columns', step('columns'));
    case 'pageup':
      return go('rows', -page('rows'));
    case 'pagedown':
      return go('rows', page('rows'));
    case '+':
    case '=':
      return { kind: 'zoom', factor: ZOOM_STEP };
    case '-':
      return { kind: 'zoom', factor: 1 / ZOOM_STEP };
    case '0':
      return { kind: 'zoom', factor: 0 };
    case 'enter':
    case ' ':
      return { kind: 'choose', target: { kind: 'cell', ...cursor } };
    case 'r':
      return choose('rows');
    case 'c':
      return choose('columns');
    case 'escape':
      return { kind: 'leave' };
    default:
      return null;
  }
}
