import type { EnrichmentProfiles } from '../../analysis/gsea/profiles.ts';
import { formatP } from '../../analysis/wording.ts';
import { at, unique } from '../../collections.ts';
import type { HeatmapModel } from '../../figures/heatmap/model.ts';
import type { Rows } from '../../study/rows.ts';

export function profileHeatmap(
  profiles: EnrichmentProfiles,
  score: 'es' | 'nes',
): HeatmapModel & { values: Rows } {
  const { sets, columns } = profiles;
  const values = profiles[score];
  const studies = columns.map(({ study }) => study);
  const largest = values.reduce(
    (most, row) => Math.max(most, ...row.map(Math.abs).filter(Boolean)),
    0,
  );
  return {
    name: 'Enrichment scores',
    values,
    unit: score === 'es' ? 'Enrichment score (ES)' : 'Normalised score (NES)',
    // Only the 2003 form's scores pass 1, and none of those is negative.
    scale:
      score === 'es' && largest > 1.001
        ? { kind: 'sequential', low: 0, high: Math.ceil(largest) }
        : { kind: 'diverging', limit: Math.ceil(10 * largest) / 10 || 1 },
    missing: 'no null score of its sign',
    rows: { noun: 'gene set', labels: sets.map(({ title }) => title) },
    columns: {
      noun: 'comparison',
      labels: columns.map(({ name }) => name),
      tracks: unique(studies).length > 1 ? [{ name: 'Study', labels: studies }] : [],
    },
    describe(row, column) {
      const record = at(columns, column).records.get(at(sets, row).name);
      return record ? `${record.change}, raw p ${formatP(record.p)}` : '';
    },
  };
}
