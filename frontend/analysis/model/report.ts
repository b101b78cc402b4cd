// One sample's pathways, as the page lists them.
import { at } from '../../collections.ts';
import type { Note } from '../../messages.ts';
import type { Work } from '../../work.ts';
import { findThemes } from '../themes.ts';
import type { ModelSet } from './model.ts';
import type { Placed } from './place.ts';
import { rankSets } from './tables.ts';
import { describePlace, notePlacings } from './wording.ts';

export interface ReportRow extends ModelSet {
  set: number;
  percentile: number;
  direction: number;
  /** Its place in words. */
  change: string;
  measured: number;
  coverage: number;
  /** The set that leads its theme. */
  theme: number;
}

/** From the furthest out in the cohort. */
export async function reportOn(work: Work, placed: Placed, sample: number): Promise<ReportRow[]> {
  const { sets, genes } = placed.model;
  const placing = at(placed.placings, sample);
  const ranked = rankSets(placing).map((set) => ({ set, kind: describePlace(placing, set) }));
  const themes = await findThemes(work, sets, genes.length, ranked);
  return ranked.map(({ set, kind }, row) => ({
    ...at(sets, set),
    set,
    percentile: at(placing.percentiles, set),
    direction: at(placing.directions, set),
    change: kind,
    measured: at(placing.measured, set),
    coverage: at(placing.coverage, set),
    theme: at(themes, row),
  }));
}

const IN_FIGURE = 20;

/** What a figure has room for, from the highest percentile down: each theme's leader, if not all. */
export function furthestOut(rows: readonly ReportRow[]): ReportRow[] {
  const placed = rows.filter(({ percentile }) => !Number.isNaN(percentile));
  return placed
    .filter(({ set, theme }) => placed.length <= IN_FIGURE || set === theme)
    .slice(0, IN_FIGURE)
    .sort((a, b) => b.percentile - a.percentile);
}

/** The important notes that bear on one sample, without the names of the others. */
export function cautionsFor({ samples, placings, notes, model }: Placed, sample: number): Note[] {
  const alone = { model, samples: [at(samples, sample)], placings: [at(placings, sample)] };
  const general = notes.filter(({ topic }) => topic !== 'samples');
  return [...notePlacings(alone), ...general].filter(({ important }) => important);
}
