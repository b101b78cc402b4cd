// Effect sizes with their intervals.
import type { Design, EffectSizes } from '../../wasm/core.ts';
import { at, unique } from '../collections.ts';
import type { Level } from '../study/columns.ts';
import { joined, spreadRows, type Rows } from '../study/rows.ts';
import type { Work } from '../work.ts';

export async function estimateEffects(work: Work, scores: Rows, design: Design) {
  const parts = await spreadRows(work, 'Estimating effects', scores, (worker, slice) =>
    worker.call('estimateEffects', slice, design),
  );
  const join = (name: keyof EffectSizes) => joined(parts.map((part) => part[name]));
  return { effect: join('effect'), low: join('low'), high: join('high') };
}

/** One group's correlation for every set (Tomfohr et al. 2005, Figure 3). */
export interface GroupCorrelation {
  label: string;
  /** Subjects. */
  size: number;
  /** Null if the group is too small, or its values do not vary. */
  effects: EffectSizes | null;
}

/** `design` is a correlation over all the groups. */
export async function correlateWithin(
  work: Work,
  scores: Rows,
  design: Design,
  groups: readonly Level[],
): Promise<GroupCorrelation[]> {
  const results: GroupCorrelation[] = [];
  for (const { label, samples } of groups) {
    const tested = samples.filter(
      (j) => at(design.subjects, j) >= 0 && !Number.isNaN(design.labels[j]),
    );
    const members = unique(tested.map((j) => at(design.subjects, j)));
    const numbers = new Map(members.map((subject, number) => [subject, number]));
    const subjects = design.subjects.map(() => -1);
    for (const j of tested) subjects[j] = numbers.get(at(design.subjects, j)) ?? -1;
    const effects = await estimateEffects(work, scores, { ...design, subjects }).catch(
      (error: unknown) => {
        if ((error as Error).name === 'InputError') return null;
        throw error;
      },
    );
    results.push({ label, size: members.length, effects });
  }
  return results;
}
