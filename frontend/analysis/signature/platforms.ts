// What studies from different platforms, or organisms, have in common.
import { at, indicesOf, pick, unique } from '../../collections.ts';
import { counted, InputError, noteOn, quoted, whole, type Note } from '../../messages.ts';
import type { SignatureSettings } from '../../settings/signature.ts';
import { loadGeneTables } from '../../study/gene-tables.ts';
import type { Genes } from '../../study/genes.ts';
import { findOrigin } from '../../study/organism.ts';
import { mapGently, type Work } from '../../work.ts';
import type { Ratios } from './ratios.ts';

export interface Platform {
  /** Blank unless it is human, mouse or rat. */
  organism: string;
  /** A gene's name in all studies: its human ortholog, where it has one. */
  keyOf: (gene: string) => string;
  /** The keys of every gene that the table lists, even with too few counts. */
  keys: ReadonlySet<string>;
}

export function platformOf(work: Work, { study, identities }: Ratios): Promise<Platform> {
  return study.analyser.memory.recall('platform', [identities], null, async () => {
    const genes = unique(identities.genes).filter((gene) => gene !== null);
    const literal = study.settings.ids === 'literal';
    const origin = literal ? null : await findOrigin(work, genes, await loadGeneTables(work), true);
    const keyOf = (gene: string) => (origin?.table?.toHuman(gene) ?? gene).toUpperCase();
    const keys = new Set(await mapGently(work, genes, keyOf));
    return { organism: origin?.table?.organism ?? '', keyOf, keys };
  });
}

/** With less than this share of its genes left, a study's signatures would say little. */
const LEAST_SHARED = 0.05;

/** A study's genes that every platform lists. Another universe would give other p-values. */
export async function sharedGenes(
  work: Work,
  { study, genes }: Ratios,
  own: Platform,
  all: readonly Platform[],
): Promise<{ genes: Genes; notes: Note[] }> {
  const isShared = await mapGently(work, genes.names, (name) => {
    const key = own.keyOf(name);
    return all.every(({ keys }) => keys.has(key));
  });
  const kept = indicesOf(isShared).filter((gene) => isShared[gene]);
  if (kept.length === isShared.length) return { genes, notes: [] };
  if (kept.length < LEAST_SHARED * isShared.length) {
    const patch = { signature: { genes: 'own' } as SignatureSettings };
    throw new InputError(
      `Only ${whole(kept.length)} of the ${counted(isShared.length, 'gene')} of ${quoted(study.name)} are in every study. Remove the study that has few genes, or test each on its own.`,
      { choices: [{ label: 'Test each study on its own genes', patch }] },
    );
  }

  const renumbered = new Map(kept.map((gene, place) => [gene, place]));
  return {
    genes: {
      ...genes,
      names: pick(genes.names, kept),
      rows: pick(genes.rows, kept),
      positions: pick(genes.positions, kept),
      find: (member) => renumbered.get(genes.find(member) ?? -1),
    },
    notes: noteOn(
      'genes',
      genes.names.filter((_, gene) => !at(isShared, gene)),
      (n) =>
        `${counted(n, 'gene')} left out because another study’s table lacks them; ${whole(kept.length)} remain.`,
      true,
    ),
  };
}
