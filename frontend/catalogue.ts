// The data that ships with Eigenpath. scripts/data builds the files in frontend/public/data.
import type { Role } from './messages.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';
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

export interface ExampleStudy {
  name: string;
  files: Shipped[];
  settings: Partial<Settings>;
}

export interface Example extends ExampleStudy {
  /** For links. */
  id: string;
  title: string;
  summary: string;
  credit: string;
  /** Further studies, loaded beside the first to have their signatures compared. */
  others?: ExampleStudy[];
}

const QUSAGE = 'as prepared in Bioconductor’s qusage 2.32.0 (Yaari et al. 2013). GPL ≥ 2.';
const HUANG = 'Huang et al. 2011 (GEO GSE30550)';
const THAKAR = 'Thakar et al. 2015 (GEO GSE59635 and GSE59654)';

function filesOf(stem: string): Shipped[] {
  return [
    { name: `${stem}-expression.tsv`, file: `${stem}-expression.tsv.gzip`, role: 'expression' },
    { name: `${stem}-samples.tsv`, file: `${stem}-samples.tsv`, role: 'samples' },
    ...COLLECTIONS.filter(({ name }) => name === 'Hallmark'),
  ];
}

/** Each subject's later sample against their earlier one, for tests and for signatures. */
function beforeAndAfter(column: string, later: string, earlier: string): Partial<Settings> {
  const groups = { column, treated: later, control: earlier };
  return {
    question: { kind: 'compare', column, a: later, b: earlier, pooled: false },
    subjects: { kind: 'pair', column: 'subject' },
    signature: {
      ...DEFAULT_SETTINGS.signature,
      ratios: { kind: 'groups', ...groups, within: 'subject', paired: true },
    },
  };
}

function vaccineCohort(series: string): ExampleStudy {
  return {
    name: `Vaccine ${series}`,
    files: filesOf(series),
    settings: beforeAndAfter('visit', 'day 7', 'before'),
  };
}

export const INFLUENZA: Example = {
  id: 'influenza',
  name: 'Influenza challenge',
  title: 'Influenza challenge',
  summary:
    '17 volunteers were infected with H3N2, and 9 fell ill. Which pathways set their blood apart 69 hours later?',
  credit: `${HUANG}, ${QUSAGE}`,
  files: filesOf('influenza'),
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

/** Two groups, pairs, and several studies. */
export const EXAMPLES: Example[] = [
  INFLUENZA,
  {
    ...vaccineCohort('GSE59654'),
    id: 'vaccine',
    title: 'Before and after a vaccine',
    summary:
      '11 people gave blood before an influenza vaccine and 7 days after it. What changed within each person?',
    credit: `Thakar et al. 2015 (GEO GSE59654), ${QUSAGE}`,
  },
  {
    id: 'three-studies',
    name: 'Influenza illness',
    title: 'Infection or vaccine?',
    summary:
      '9 people ill with influenza, and 19 vaccinated in two other studies. Do their signatures cluster by what happened to them?',
    credit: `${HUANG} and ${THAKAR}, ${QUSAGE}`,
    files: filesOf('influenza'),
    settings: {
      ...beforeAndAfter('hours', '69', '0'),
      filters: [
        { column: 'hours', values: ['0', '69'], keep: true },
        { column: 'condition', values: ['symptomatic'], keep: true },
      ],
    },
    others: ['GSE59635', 'GSE59654'].map(vaccineCohort),
  },
];

export const STARTER_LIBRARY = {
  title: 'Starter library',
  summary:
    'Blood of volunteers over five days of H3N2 infection, and a week after an influenza vaccine, on Hallmark, Reactome and WikiPathways.',
  credit: `${HUANG} and ${THAKAR}, ${QUSAGE}`,
  file: 'starter.eplib.gzip',
};

const STUDIES = EXAMPLES.flatMap((example) => [example, ...(example.others ?? [])]);

/** Every file that `work.assets` can be asked for. */
export const SHIPPED_FILES = [
  ...new Set([...COLLECTIONS, ...STUDIES.flatMap(({ files }) => files)].map(({ file }) => file)),
  STARTER_LIBRARY.file,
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
