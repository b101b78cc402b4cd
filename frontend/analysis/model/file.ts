// The .epmodel file: JSON Lines with a header, then the genes, then the sets. See docs/models.md.
import * as v from 'valibot';
import { at } from '../../collections.ts';
import { counted, errorAt, InputError } from '../../messages.ts';
import { LIMITS, megabytes } from '../../study/limits.ts';
import type { InputFile } from '../../study/source.ts';
import { mapGently, type Work } from '../../work.ts';
import type { Model, ModelSet } from './model.ts';

const FORMAT = 'eigenpath-model';
const VERSION = 1;
const MEND = 'Use an unchanged copy, or save the model again from its cohort.';

const finite = v.pipe(v.number(), v.finite());
const size = v.pipe(finite, v.minValue(0));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
/** In one pass, because a large collection has a million of them. */
const numbers = v.custom<number[]>((list) => Array.isArray(list) && list.every(Number.isFinite));
const rising = v.pipe(
  numbers,
  v.check((list) => list.length >= 2 && list.every((x, i) => x >= (list[i - 1] ?? x))),
);

const headerSchema = v.object({
  samples: count,
  genes: count,
  sets: count,
  found: v.string(),
  transform: v.picklist(['none', 'log2', 'log2-plus-one', 'log-cpm']),
  floor: size,
  depth: size,
  limits: v.object({
    coverage: size,
    whole: size,
    depth: size,
    shift: size,
    spread: size,
    correlation: finite,
    distance: size,
    usualShift: size,
    usualCorrelation: finite,
    usualDistance: size,
  }),
  deviates: rising,
});
type Header = v.InferOutput<typeof headerSchema>;

function geneSchema({ transform }: Header) {
  return v.object({
    gene: v.string(),
    row: v.optional(v.string()),
    copy: v.optional(
      v.pipe(
        v.tuple([count, count]),
        v.check(([which, of]) => which <= of),
      ),
    ),
    mean: finite,
    sd: size,
    pooled: transform === 'log-cpm' ? size : v.optional(size),
    gaps: v.optional(v.boolean()),
  });
}

function setSchema({ genes, deviates }: Header) {
  const isGene = (gene: number) => Number.isInteger(gene) && gene >= 0 && gene < genes;
  const isUnit = (weights: number[]) =>
    Math.abs(weights.reduce((sum, weight) => sum + weight * weight, 0) - 1) < 1e-6;
  return v.pipe(
    v.object({
      set: v.string(),
      title: v.string(),
      description: v.string(),
      listed: count,
      explained: size,
      unstable: v.boolean(),
      scale: v.pipe(finite, v.gtValue(0)),
      knots: v.pipe(rising, v.length(deviates.length)),
      members: v.pipe(numbers, v.everyItem(isGene)),
      weights: v.pipe(numbers, v.check(isUnit)),
    }),
    v.forward(
      v.check(({ members, weights }) => members.length === weights.length),
      ['members'],
    ),
  );
}

export function* modelLines(model: Model): Generator<string> {
  const { samples, found, genes, levels, limits, deviates, sets } = model;
  const { transform, floor, depth } = levels;
  const line = (value: object) => `${JSON.stringify(value)}\n`;
  yield line({
    format: FORMAT,
    version: VERSION,
    samples,
    genes: genes.length,
    sets: sets.length,
    found,
    transform,
    floor,
    depth,
    limits,
    deviates: [...deviates],
  });
  for (const [i, { name, row, copy }] of genes.entries()) {
    yield line({
      gene: name,
      ...(row !== name && { row }),
      copy,
      mean: levels.means[i],
      sd: levels.deviations[i],
      pooled: levels.profile[i],
      ...(levels.gaps[i] === 1 && { gaps: true }),
    });
  }
  for (const { name, title, description, listed, explained, unstable, scale, ...set } of sets) {
    yield line({
      set: name,
      title,
      description,
      listed,
      explained,
      unstable,
      scale,
      knots: [...set.knots],
      members: [...set.members],
      weights: [...set.weights],
    });
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readLines({ name, blob }: InputFile): Promise<string[]> {
  if (!(await blob.slice(0, 200).text()).includes(`"${FORMAT}"`)) {
    throw new InputError(
      `${name} is not a reference model. Choose an .epmodel file that Eigenpath saved.`,
    );
  }
  if (blob.size > LIMITS.tableBytes) {
    throw new InputError(
      `${name} is larger than the limit of ${megabytes(LIMITS.tableBytes)}. Save a model with fewer gene sets.`,
    );
  }
  return (await blob.text()).trimEnd().split('\n');
}

export async function readModel(work: Work, file: InputFile): Promise<Model> {
  const lines = await readLines(file);
  const read = <Schema extends v.GenericSchema>(schema: Schema, index: number) => {
    const { success, output, issues } = v.safeParse(schema, parseJson(at(lines, index)));
    if (success) return output;
    const field = v.getDotPath(issues[0]);
    const fault = field ? `its “${field}” is missing or impossible` : 'the line cannot be read';
    throw errorAt(file.name, index + 1, `the model is damaged: ${fault}. ${MEND}`);
  };

  const { version } = read(v.object({ version: count }), 0);
  if (version > VERSION) {
    throw new InputError(
      `${file.name} is a model of version ${version}, and this Eigenpath reads up to version ${VERSION}. Update Eigenpath.`,
    );
  }
  const header = read(headerSchema, 0);
  const expected = 1 + header.genes + header.sets;
  if (lines.length !== expected) {
    throw new InputError(
      `${file.name} is damaged: it has ${counted(lines.length, 'line')} and should have ${counted(expected, 'line')}. ${MEND}`,
    );
  }

  const [ofGene, ofSet] = [geneSchema(header), setSchema(header)];
  const first = 1 + header.genes;
  const genes = await mapGently(work, lines.slice(1, first), (_, i) => read(ofGene, 1 + i));
  const sets = await mapGently(work, lines.slice(first), (_, i): ModelSet => {
    const { set, knots, members, weights, ...rest } = read(ofSet, first + i);
    return {
      ...rest,
      name: set,
      knots: new Float64Array(knots),
      members: new Int32Array(members),
      weights: new Float64Array(weights),
    };
  });
  const { samples, found, transform, floor, depth, limits, deviates } = header;
  return {
    samples,
    found,
    genes: genes.map(({ gene, row = gene, copy }) => ({ name: gene, row, ...(copy && { copy }) })),
    levels: {
      transform,
      floor,
      depth,
      profile: Float64Array.from(transform === 'log-cpm' ? genes : [], ({ pooled = 0 }) => pooled),
      means: Float64Array.from(genes, ({ mean }) => mean),
      deviations: Float64Array.from(genes, ({ sd }) => sd),
      gaps: Int32Array.from(genes, ({ gaps }) => (gaps ? 1 : 0)),
    },
    limits,
    deviates: new Float64Array(deviates),
    sets,
  };
}
