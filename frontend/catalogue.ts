// The data that ships with Eigenpath. scripts/data builds the files in frontend/public/data.
import type { Role } from './messages.ts';
import type { Settings } from './settings.ts';
import { GENE_TABLE_FILES } from './study/gene-tables.ts';
import { readSource } from './study/read/formats.ts';
import { readCollection } from './study/shipped.ts';
import type { Source } from './study/source.ts';
import type { Work } from './work.ts';

export interface Shipped {
  /** For gene sets, what the user types after `--sets`, in any letter case. */
  name: string;
  file: string;
  role: Role;
  credit?: string;
}

export interface Collection extends Shipped {
  title: string;
  summary: string;
  version: string;
  licence: string;
  credit: string;
  /** How many sets it holds. */
  count: number;
}

const MSIGDB = { role: 'sets', version: 'MSigDB 7.5.1', licence: 'CC BY 4.0' } as const;
const OWNERS =
  'MSigDB 7.5.1, © Broad Institute, MIT and the Regents of the University of California, CC BY 4.0.';

export const COLLECTIONS: Collection[] = [
  {
    ...MSIGDB,
    name: 'Hallmark',
    file: 'hallmark.sets.gzip',
    title: 'Hallmark',
    summary: 'Broad, well-defined processes with little overlap, and the best place to start.',
    count: 50,
    credit: `Liberzon et al. 2015. From ${OWNERS}`,
  },
  {
    ...MSIGDB,
    name: 'Reactome',
    file: 'reactome.sets.gzip',
    title: 'Reactome',
    summary: 'Curated, peer-reviewed pathways, from whole systems down to a few reactions.',
    count: 1615,
    credit: `Reactome (reactome.org), CC0. From ${OWNERS}`,
  },
  {
    ...MSIGDB,
    name: 'WikiPathways',
    file: 'wikipathways.sets.gzip',
    title: 'WikiPathways',
    summary: 'Pathways drawn by the research community, many of them about a disease.',
    count: 664,
    credit: `WikiPathways (wikipathways.org), CC0. From ${OWNERS}`,
  },
  {
    ...MSIGDB,
    name: 'GOBP',
    file: 'gobp.sets.gzip',
    title: 'GO biological process',
    summary: 'The Gene Ontology’s processes, which cover the most genes but overlap heavily.',
    count: 7658,
    credit: `The Gene Ontology Consortium (geneontology.org), CC BY 4.0. From ${OWNERS}`,
  },
];

export interface Example {
  title: string;
  summary: string;
  credit: string;
  files: Shipped[];
  settings: Partial<Settings>;
}

export const INFLUENZA: Example = {
  title: 'Influenza challenge',
  summary:
    '17 volunteers were infected with H3N2, and 9 fell ill. Which pathways set their blood apart 69 hours later?',
  credit:
    'Huang et al. 2011 (GEO GSE30550), as prepared in Bioconductor’s qusage 2.32.0 (Yaari et al. 2013). GPL ≥ 2.',
  files: [
    { name: 'influenza-expression.tsv', file: 'influenza-expression.tsv.gzip', role: 'expression' },
    { name: 'influenza-samples.tsv', file: 'influenza-samples.tsv', role: 'samples' },
    ...COLLECTIONS.filter(({ name }) => name === 'Hallmark'),
  ],
  settings: {
    filters: [{ column: 'hours', values: ['69'], keep: true }],
    question: {
      kind: 'compare',
      column: 'condition',
      a: 'symptomatic',
      b: 'asymptomatic',
      pooled: false,
    },
  },
};

/** Every file that `work.assets` can be asked for. */
export const SHIPPED_FILES = [
  ...new Set([...COLLECTIONS, ...INFLUENZA.files].map(({ file }) => file)),
  ...GENE_TABLE_FILES,
];

export async function readShipped(
  work: Work,
  { name, file, role, credit }: Shipped,
): Promise<Source> {
  const input = { name, blob: await work.assets(file) };
  if (role !== 'sets') return readSource(work, input, role);
  return {
    file: input,
    format: 'Built-in gene sets',
    role,
    sets: await readCollection(work, file),
    notes: credit ? [{ topic: 'sets', text: `${name}: ${credit}` }] : [],
  };
}
