// From a heatmap's props and the user's choices to a figure, redoing only what has changed.
import { useMemo, useState } from 'react';
import { arrange, positionsIn, type Choice } from './arrange.ts';
import { Cells } from './cells.ts';
import type { Colouring } from './colours.ts';
import { layOut } from './layout.ts';
import type { Axis, HeatmapModel } from './model.ts';
import { colouringOf, type Figure } from './scene.ts';
import { useTheme } from './screen.ts';
import { find } from './search.ts';

/** The array of the last render, if this one holds the same. */
function useSame<T>(items: readonly T[]): readonly T[] {
  const [last, setLast] = useState(items);
  const same = useMemo(
    () => last.length === items.length && last.every((item, i) => item === items[i]),
    [last, items],
  );
  if (!same) setLast(items);
  return same ? last : items;
}

/** State that returns to `start` whenever `key` changes. */
export function useKeyed<T>(key: unknown, start: T) {
  const [state, setState] = useState({ key, value: start });
  const set = (change: (value: T) => T) =>
    setState((last) => ({ key, value: change(last.key === key ? last.value : start) }));
  return [state.key === key ? state.value : start, set] as const;
}

const NO_CHOICE: Partial<Choice> = {};
const NO_ITEMS: readonly number[] = [];
const NO_TINT: Partial<Colouring> = {};

function useAxis(axis: Axis, query: string) {
  const { order: given, tree, tracks, side, sortBy, splitBy } = axis;
  const labels = useSame(axis.labels);
  // A tree that arrives is shown, whatever the order was before.
  const [chosen, setChosen] = useKeyed(Boolean(tree), NO_CHOICE);
  const [own, setOwn] = useKeyed(labels, NO_ITEMS);
  const sorter = chosen.sort?.startsWith('side') ? side : undefined;
  const arranged = useMemo(
    () => arrange({ labels, order: given, tree, tracks, side: sorter, sortBy, splitBy }, chosen),
    [labels, given, tree, tracks, sorter, sortBy, splitBy, chosen],
  );
  const order = useSame(arranged.order);
  const found = useMemo(() => find(labels, order, query), [labels, order, query]);
  const selected = axis.selected ?? own;
  const emphasis = useMemo(
    () => ({ selected: positionsIn(arranged, selected), found: positionsIn(arranged, found) }),
    [arranged, selected, found],
  );
  return {
    arranged,
    order,
    found,
    emphasis,
    chosen,
    choose: (patch: Partial<Choice>) => setChosen((last) => ({ ...last, ...patch })),
    select(items: number[]) {
      setOwn(() => items);
      axis.onSelect?.(items);
    },
  };
}

export function useFigure(model: HeatmapModel, width: number, query: string) {
  const theme = useTheme();
  const rows = useAxis(model.rows, query);
  const columns = useAxis(model.columns, query);
  const [tint, setTint] = useKeyed(JSON.stringify(model.scale), NO_TINT);
  const { palette, low, high, ternary, merge } = { ...colouringOf(model.scale), ...tint };
  const colouring = useMemo(
    () => ({ palette, low, high, ternary, merge }),
    [palette, low, high, ternary, merge],
  );

  const values = useSame(model.values);
  const cells = useMemo(
    () => new Cells({ values, rows: rows.order, columns: columns.order }, colouring, theme.dark),
    [values, rows.order, columns.order, colouring, theme.dark],
  );
  const axes = useMemo(
    () => ({ rows: rows.arranged, columns: columns.arranged }),
    [rows.arranged, columns.arranged],
  );
  const layout = useMemo(() => layOut(model, axes, { width }), [model, axes, width]);
  const figure = useMemo((): Figure => {
    const emphasis = { rows: rows.emphasis, columns: columns.emphasis };
    return { model, axes, emphasis, layout, colouring, theme, landmarks: true };
  }, [model, axes, rows.emphasis, columns.emphasis, layout, colouring, theme]);
  const tintWith = (patch: Partial<Colouring>) => setTint((last) => ({ ...last, ...patch }));
  return { figure, cells, rows, columns, tintWith };
}
