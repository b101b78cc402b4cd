// Pathway signatures (Beltrame et al. 2009) of one study or several. Each step is remembered, so
// that a new cut-off costs only the tests.
import { at, unique } from '../../collections.ts';
import { counted, examples, InputError, noteOn, type Note } from '../../messages.ts';
import type { Contrast } from '../../settings/signature.ts';
import type { Genes } from '../../study/genes.ts';
import type { Rows } from '../../study/rows.ts';
import { flatten } from '../../study/sets.ts';
import { mapGently, type Work } from '../../work.ts';
import { cutoffOf, fingerprintRatios, testRatios, type Test } from './fisher.ts';
import { choosePathways, matchPathways, type TestedSet } from './pathways.ts';
import { platformOf, sharedGenes, type Platform } from './platforms.ts';
import { prepareRatios, takeRatios, type Ratios, type StudyInput } from './ratios.ts';
import type { SampleSignature, SignatureSet, SignatureTable } from './signature.ts';
import { describeContrast } from './wording.ts';

export type { StudyInput };

export interface SignedStudy {
  ratios: Ratios;
  organism: string;
  /** The universe, before each column's missing ratios are taken out. */
  genes: Genes;
  /** Log2 ratios, contrasts by genes. */
  values: Rows;
  /** Every set that could be chosen, and those that were. */
  available: TestedSet[];
  sets: TestedSet[];
  /** One for each contrast, over `sets`. */
  tests: Test[];
  fingerprints: Float64Array[];
  notes: Note[];
}

/** Where a signature came from. */
export interface Origin {
  /** The sample's name, after its study's if any two studies have a name in common. */
  label: string;
  study: SignedStudy;
  /** Its place among the study's contrasts. */
  column: number;
  contrast: Contrast;
  test: Test;
}

export interface Signatures extends SignatureTable {
  /** One for each signature. */
  origins: Origin[];
  studies: SignedStudy[];
  notes: Note[];
}

async function signStudy(work: Work, ratios: Ratios, all: Platform[]): Promise<SignedStudy> {
  const { study } = ratios;
  const { memory } = study.analyser;
  const { signature, minSize, maxSize } = study.settings;
  const platform = await platformOf(work, ratios);
  const shared =
    signature.genes === 'own' || all.length === 1
      ? { genes: ratios.genes, notes: [] }
      : await memory.recall('shared genes', [ratios.genes, ...all], null, () =>
          sharedGenes(work, ratios, platform, all),
        );
  const { genes } = shared;
  const matched = await memory.recall('signature sets', [genes], [minSize, maxSize], () =>
    matchPathways(work, study, genes),
  );
  const chosen = await memory.recall('chosen sets', [matched], signature.pathways, () =>
    Promise.resolve(choosePathways(matched.sets, signature.pathways)),
  );

  const values = await takeRatios(work, ratios, genes);
  const sets = flatten(chosen.sets);
  const { sign, alpha } = signature;
  const options = { cutoff: cutoffOf(signature), sign, alpha, minSize };
  return {
    ratios,
    organism: signature.organism || platform.organism,
    genes,
    values,
    available: matched.sets,
    sets: chosen.sets,
    tests: await memory.recall('fisher', [chosen, values], options, () =>
      testRatios(work, values, sets, options),
    ),
    fingerprints: await memory.recall('fingerprints', [chosen, values], null, () =>
      fingerprintRatios(work, values, sets, minSize),
    ),
    notes: [ratios, shared, matched, chosen].flatMap(({ notes }) => notes),
  };
}

/** Puts values over `own` sets in their places among `all`. The others are missing, not zero. */
function spreadOver(all: readonly SignatureSet[], own: readonly SignatureSet[]) {
  const places = new Map(own.map(({ name }, set) => [name, set]));
  const from = all.map(({ name }) => places.get(name) ?? -1);
  if (from.every((place, set) => place === set)) return (values: Float64Array) => values;
  return (values: Float64Array) => new Float64Array(from.map((place) => values[place] ?? NaN));
}

/** Every set that some study has, by name. */
export function unionOf(lists: readonly SignatureSet[][]): SignatureSet[] {
  const entries = lists.flat().map(({ name, title, collection, genes }) => {
    return [name, { name, title, collection, genes }] as const;
  });
  return [...new Map(entries).values()];
}

function signaturesOf(work: Work, study: SignedStudy, sets: SignatureSet[]) {
  const { ratios, organism, tests, fingerprints } = study;
  const align = spreadOver(sets, study.sets);
  const collection = unique(study.sets.map((set) => set.collection)).join(', ');
  const describe = describeContrast(ratios);
  return mapGently(work, ratios.contrasts, (contrast, j): SampleSignature => {
    const { pef, sbef } = at(tests, j);
    return {
      sample: contrast.sample,
      study: ratios.study.name,
      condition: contrast.condition,
      description: describe(contrast),
      organism,
      collection,
      pef: align(pef),
      sbef: align(sbef),
      fingerprint: align(at(fingerprints, j)),
    };
  });
}

/** With several studies, an error says which one it is about. */
async function namingStudy<T>(name: string | null, job: () => Promise<T>): Promise<T> {
  try {
    return await job();
  } catch (error) {
    if (name !== null && error instanceof InputError) error.message = `${name}: ${error.message}`;
    throw error;
  }
}

/** The studies have the same gene sets. No value of one enters the ratios of another. */
export async function makeSignatures(
  work: Work,
  inputs: readonly StudyInput[],
): Promise<Signatures> {
  const names = inputs.map(({ name }) => name);
  const twice = names.filter((name, i) => names.indexOf(name) < i);
  if (twice.length > 0)
    throw new InputError(`Two studies are named ${examples(twice)}. Give each its own name.`);
  const several = inputs.length > 1;
  const prefix = (name: string) => (several ? `${name}: ` : '');

  const all: Ratios[] = [];
  const platforms: Platform[] = [];
  for (const input of inputs) {
    const ratios = await namingStudy(several ? input.name : null, () => prepareRatios(work, input));
    all.push(ratios);
    platforms.push(await platformOf(work, ratios));
  }
  const studies: SignedStudy[] = [];
  for (const ratios of all) {
    const name = several ? ratios.study.name : null;
    studies.push(await namingStudy(name, () => signStudy(work, ratios, platforms)));
  }

  const sets = unionOf(studies.map((study) => study.sets));
  const samples = all.flatMap(({ contrasts }) => contrasts.map(({ sample }) => sample));
  const clash = unique(samples).length < samples.length;
  const signatures: SampleSignature[][] = [];
  for (const study of studies) signatures.push(await signaturesOf(work, study, sets));
  return {
    sets,
    signatures: signatures.flat(),
    origins: studies.flatMap((study) =>
      study.ratios.contrasts.map((contrast, column) => ({
        label: (clash ? prefix(study.ratios.study.name) : '') + contrast.sample,
        study,
        column,
        contrast,
        test: at(study.tests, column),
      })),
    ),
    studies,
    notes: studies.flatMap(({ ratios, notes }) =>
      notes.map((note) => ({ ...note, text: prefix(ratios.study.name) + note.text })),
    ),
  };
}

export interface Attempt {
  /** Null if no study is ready. */
  signatures: Signatures | null;
  /** What stands in a study's way, by its name. */
  problems: Map<string, Error>;
}

/** Leaves out the studies that are not set up or cannot give ratios, so that none holds up the rest. */
export async function signReadyStudies(
  work: Work,
  inputs: readonly StudyInput[],
): Promise<Attempt> {
  const problems = new Map<string, Error>();
  const ready: StudyInput[] = [];
  for (const input of inputs.filter(({ settings }) => settings.signature.ratios)) {
    try {
      await prepareRatios(work, input);
      ready.push(input);
    } catch (error) {
      if (!(error instanceof Error && error.name === 'InputError')) throw error;
      problems.set(input.name, error);
    }
  }
  if (ready.length === 0) return { signatures: null, problems };
  const signatures = await makeSignatures(work, ready);
  const left = inputs.filter((input) => !ready.includes(input)).map(({ name }) => name);
  const text = (n: number) =>
    `${counted(n, 'study', 'studies')} left out, for having no ratios yet.`;
  signatures.notes.push(...noteOn('samples', left, text, true));
  return { signatures, problems };
}
