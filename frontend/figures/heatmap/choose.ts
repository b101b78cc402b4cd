// What a click, or its key, does to the selection.
import { at } from '../../collections.ts';
import type { Direction } from './model.ts';
import type { Scene } from './scene.ts';
import { positionsOf, type Target } from './targets.ts';

export interface Modifiers {
  /** Adds to the selection, or takes from it. */
  toggle: boolean;
  /** Reaches from the selection to the item. */
  extend: boolean;
}

export function choose(
  scene: Scene,
  target: Target,
  { toggle, extend }: Modifiers,
  select: (direction: Direction, items: number[]) => void,
): void {
  if (target.kind === 'cell') {
    const { onCell } = scene.model;
    const item = (direction: Direction) => at(scene[direction].arranged.order, target[direction]);
    if (onCell) onCell(item('rows'), item('columns'));
    else
      choose(
        scene,
        { kind: 'item', direction: 'rows', index: target.rows },
        { toggle, extend },
        select,
      );
    return;
  }
  const { axis, arranged, selected } = scene[target.direction];
  let [begin, end] = positionsOf(scene, target);
  if (extend && target.kind === 'item')
    [begin, end] = [
      Math.min(begin, selected[0] ?? begin),
      Math.max(end, (selected.at(-1) ?? 0) + 1),
    ];
  const items = arranged.order.slice(begin, end);
  const before = new Set(
    toggle ? Array.from(selected, (position) => at(arranged.order, position)) : [],
  );
  if (items.every((item) => before.has(item))) for (const item of items) before.delete(item);
  else for (const item of items) before.add(item);
  select(target.direction, [...before]);
  if (target.kind === 'node') axis.onNode?.(target.index - (axis.tree?.items ?? 0), items);
}
