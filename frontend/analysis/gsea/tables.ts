import { at } from '../../collections.ts';
import { notesOutput, records, table, text, type Outputs } from '../outputs.ts';
import { genesAt, type Enrichment, type Gsea } from './gsea.ts';
import { gseaMethods } from './wording.ts';

export type GseaRecord = ReturnType<typeof recordOf>;

/** A row of gsea.tsv. */
export function recordOf(result: Gsea, finding: Enrichment) {
  return {
    set: finding.name,
    size: finding.members.length,
    es: finding.es,
    nes: finding.nes,
    p: finding.p,
    q: finding.q,
    p_fwer: finding.pFwer,
    leading_edge: genesAt(result, finding.leading).join(',') || null,
    p_fwer_both: finding.pFwerBoth,
    change: finding.change,
    leading_size: finding.leading.length,
  };
}

export function gseaOutputsOf(result: Gsea): Outputs {
  const { findings, genes, list, metric, notes } = result;
  return {
    'gsea.tsv': records(function* () {
      for (const finding of findings) yield recordOf(result, finding);
    }),
    'ranking.rnk': table(function* () {
      yield ['#gene', 'metric'];
      for (const gene of list.genes) yield [at(genes, gene), at(metric, gene)];
    }),
    'methods.txt': text((rename) => [`${rename(gseaMethods(result))}\n`]),
    'notes.txt': notesOutput(notes),
  };
}

/** One set's ranked genes, and its leading edge as a list that other tools take. */
export function memberOutputsOf(result: Gsea, finding: Enrichment): Outputs {
  const { positions, after, leading } = finding;
  return {
    'genes.tsv': records(() => {
      const edge = new Set(leading);
      return Array.from(positions, (position, i) => ({
        gene: at(result.genes, at(result.list.genes, position)),
        rank: position + 1,
        metric: at(result.metric, at(result.list.genes, position)),
        running_sum: at(after, i),
        leading_edge: edge.has(position) ? 'TRUE' : 'FALSE',
      }));
    }),
    'leading-edge.grp': table(() => genesAt(result, leading).map((gene) => [gene])),
  };
}
