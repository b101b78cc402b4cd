// The pathways and samples that are selected, in every view at once. They are kept by name, so
// that views of different analyses, each with its own order, agree on them.
import { useMemo } from 'react';
import { create } from 'zustand';
import { pick } from '../../collections.ts';
import { getState, setState, useStore } from './store.ts';

type Kind = 'pathways' | 'samples';

const NOTHING: Record<Kind, ReadonlySet<string>> = { pathways: new Set(), samples: new Set() };
export const useSelection = create(() => NOTHING);

export function selectSamples(names: Iterable<string>): void {
  useSelection.setState({ samples: new Set(names) });
}

/** The store's `selected`, the one pathway whose genes are shown, is kept among them. */
export function selectPathways(names: Iterable<string>): void {
  const pathways = new Set(names);
  useSelection.setState({ pathways });
  const { result, selected } = getState();
  const sets = result?.study.pathways.sets ?? [];
  if (pathways.has(sets[selected]?.name ?? '')) return;
  const strongest = result?.answer?.findings.map(({ set }) => set) ?? [...sets.keys()];
  const first = strongest.find((set) => pathways.has(sets[set]?.name ?? ''));
  if (first !== undefined) setState({ selected: first });
}

useStore.subscribe((state, last) => {
  if (state.loaded.length === 0 && last.loaded.length > 0) useSelection.setState(NOTHING);
  if (state.selected === last.selected && state.result === last.result) return;
  const name = state.result?.study.pathways.sets[state.selected]?.name;
  if (name !== undefined && !useSelection.getState().pathways.has(name))
    useSelection.setState({ pathways: new Set([name]) });
});

/** The selection by position among a view's own names. It can be spread into a heatmap's axis. */
export interface Linked {
  selected: ReadonlySet<number>;
  onSelect: (items: number[]) => void;
}

function useLinked(
  kind: Kind,
  names: readonly string[],
  select: (names: string[]) => void,
): Linked {
  const chosen = useSelection((state) => state[kind]);
  return useMemo(
    () => ({
      selected: new Set([...names.keys()].filter((item) => chosen.has(names[item] ?? ''))),
      onSelect: (items) => select(pick(names, items)),
    }),
    [chosen, names, select],
  );
}

/** `names` are the sets' `name`, not their `title`. */
export function useLinkedPathways(names: readonly string[]): Linked {
  return useLinked('pathways', names, selectPathways);
}

export function useLinkedSamples(names: readonly string[]): Linked {
  return useLinked('samples', names, selectSamples);
}
