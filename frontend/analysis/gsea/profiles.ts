// Several comparisons by their enrichment scores, ready to be clustered (Beltrame et al. 2009).
import { at, byCode } from '../../collections.ts';
import { counted, InputError, noteOn, type Note } from '../../messages.ts';
import type { GseaSettings } from '../../settings/gsea.ts';
import type { Rows } from '../../study/rows.ts';
import { mapGently, type Work } from '../../work.ts';
import { notesOutput, records, table, text, type Outputs } from '../outputs.ts';
import type { Comparison, Listed } from './comparisons.ts';
import { recordOf, type GseaRecord } from './tables.ts';
import { describeVerdict, gseaMethods } from './wording.ts';

/** What is kept of one run. The running sums of hundreds would not fit in memory. */
interface Column extends Pick<Comparison, 'name' | 'study'> {
  records: Map<string, GseaRecord>;
  verdict: string;
  methods: string;
}

export interface EnrichmentProfiles {
  columns: Column[];
  /** The sets that every comparison tested. */
  sets: { name: string; title: string }[];
  /** Sets by comparisons. */
  es: Rows;
  nes: Rows;
  notes: Note[];
}

export async function profileComparisons(
  work: Work,
  { comparisons, notes: earlier }: Listed,
): Promise<EnrichmentProfiles> {
  const columns: Column[] = [];
  const titles = new Map<string, string>();
  const said = new Map<string, { note: Note; of: string[] }>();
  for (const [i, { name, study, run }] of comparisons.entries()) {
    const onProgress: Work['onProgress'] = ({ step, share }) => {
      const done = step.startsWith('Permuting') ? share : Number(step.startsWith('Estimating'));
      work.onProgress?.({ step: `GSEA of ${name}`, share: (i + done) / comparisons.length });
    };
    const result = await run({ ...work, onProgress }).catch((error: unknown) => {
      if (error instanceof InputError) error.message = `${name}: ${error.message}`;
      throw error;
    });
    const entries = await mapGently(work, result.findings, (finding) => {
      titles.set(finding.name, finding.title);
      return [finding.name, recordOf(result, finding)] as const;
    });
    const [verdict, methods] = [describeVerdict(result), gseaMethods(result)];
    columns.push({ name, study, records: new Map(entries), verdict, methods });
    await mapGently(work, result.notes, (note) => {
      const key = [note.text, ...(note.names ?? [])].join('\n');
      said.set(key, { note, of: [...(said.get(key)?.of ?? []), name] });
    });
  }

  const tested = [...titles.keys()].sort(byCode);
  const isShared = (name: string) => columns.every(({ records }) => records.has(name));
  const shared = tested.filter(isShared);
  if (shared.length === 0) {
    throw new InputError(
      'No gene set was tested in every comparison, so they cannot be clustered. Widen the size limits, or leave out the comparison that shares fewest genes.',
    );
  }
  const matrixOf = (score: 'es' | 'nes') =>
    mapGently(work, shared, (name) =>
      Float64Array.from(columns, ({ records }) => records.get(name)?.[score] ?? NaN),
    );
  return {
    columns,
    sets: shared.map((name) => ({ name, title: titles.get(name) ?? name })),
    es: await matrixOf('es'),
    nes: await matrixOf('nes'),
    notes: [
      ...earlier,
      ...noteOn(
        'sets',
        tested.filter((name) => !isShared(name)),
        (n) => `${counted(n, 'set')} not clustered, for not being tested in every comparison.`,
      ),
      ...[...said.values()].map(({ note, of }) =>
        of.length >= columns.length ? note : { ...note, text: `${of.join(', ')}: ${note.text}` },
      ),
    ],
  };
}

/** The 2003 form has no NES. */
export function clusteredScore({ form, clusterBy }: GseaSettings): 'es' | 'nes' {
  return form === '2003' ? 'es' : clusterBy;
}

export function profileMethods({ columns, sets }: EnrichmentProfiles, settings: GseaSettings) {
  const score = clusteredScore(settings) === 'es' ? 'enrichment' : 'normalised enrichment';
  return `${counted(columns.length, 'comparison')} were each described by the ${score} scores of the ${counted(sets.length, 'set')} tested in all of them, as in Beltrame et al. (2009).`;
}

/** `clustering` is what the trees add to the methods and the notes. */
export function profileOutputsOf(
  profiles: EnrichmentProfiles,
  settings: GseaSettings,
  clustering: { methods: string; notes: readonly Note[] },
): Outputs {
  const { columns, sets, notes } = profiles;
  const matrix = (rows: Rows) =>
    table(function* () {
      yield ['set', ...columns.map(({ name }) => name)];
      for (const [set, { name }] of sets.entries()) yield [name, at(rows, set)];
    });
  return {
    'gsea.tsv': records(function* () {
      for (const column of columns)
        for (const record of column.records.values()) yield { ...record, comparison: column.name };
    }),
    'es.tsv': matrix(profiles.es),
    ...(settings.form === '2005' && { 'nes.tsv': matrix(profiles.nes) }),
    'methods.txt': text((rename) => [
      ...columns.map(({ name, methods }) => rename(`${name}: ${methods}\n`)),
      `${`${profileMethods(profiles, settings)} ${clustering.methods}`.trim()}\n`,
    ]),
    'notes.txt': notesOutput([...notes, ...clustering.notes]),
  };
}
