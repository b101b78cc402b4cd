// The data that ships with Eigenpath. scripts/data builds the files in frontend/public/data.
import type { Role } from './messages.ts';
import type { Settings } from './settings.ts';
import { readSource } from './study/read/formats.ts';
import type { Source } from './study/source.ts';
import type { Work } from './work.ts';

export interface Shipped {
  /** What the user sees and, for gene sets, types after `--sets`. */
  name: string;
  file: string;
  role: Role;
  credit?: string;
}

export const COLLECTIONS: Shipped[] = [
  {
    name: 'Hallmark',
    file: 'hallmark.gmt.gzip',
    role: 'sets',
    credit:
      'MSigDB 7.5.1, © Broad Institute, MIT and the Regents of the University of California; Liberzon et al. 2015. CC BY 4.0.',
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

export const SHIPPED_FILES = [
  ...new Set([...COLLECTIONS, ...INFLUENZA.files].map(({ file }) => file)),
];

export async function readShipped(
  work: Work,
  { name, file, role, credit }: Shipped,
): Promise<Source> {
  const source = await readSource(work, { name, blob: await work.assets(file) }, role);
  if (credit) source.notes.push({ topic: 'sets', text: `${name}: ${credit}` });
  return source;
}
