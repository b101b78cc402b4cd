// project.json, which describes a project file. docs/formats.md documents it.
import * as v from 'valibot';
import { InputError } from '../messages.ts';
import { settingsSchema } from '../settings.ts';

export const MANIFEST = 'project.json';
export const FORMAT = 'eigenpath-project';
/** Rises whenever the settings gain a field, which an older release would silently ignore. */
export const VERSION = 1;

const file = v.object({ name: v.string(), entry: v.string() });
const strings = v.array(v.string());

const common = {
  name: v.string(),
  role: v.picklist(['expression', 'samples', 'sets', 'annotation']),
  origin: v.picklist(['file', 'typed', 'collection', 'default', 'example']),
};

const input = v.variant('kind', [
  v.object({
    kind: v.literal('file'),
    ...common,
    entry: v.string(),
    part: v.optional(v.string()),
    companions: v.optional(v.object({ genes: file, cells: file })),
  }),
  /** What came from no file of the user's is kept as it was used, whatever later releases ship. */
  v.object({
    kind: v.literal('contents'),
    ...common,
    format: v.string(),
    notes: strings,
    columns: v.optional(v.array(v.object({ name: v.string(), cells: strings }))),
    sets: v.optional(
      v.array(
        v.object({
          name: v.string(),
          title: v.optional(v.string()),
          description: v.string(),
          genes: strings,
        }),
      ),
    ),
  }),
]);
export type Input = v.InferOutput<typeof input>;

const manifest = v.object({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  savedBy: v.string(),
  inputs: v.array(input),
  studies: v.array(
    v.object({
      name: v.string(),
      /** Positions in `inputs`. */
      inputs: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
      settings: settingsSchema,
    }),
  ),
  current: v.pipe(v.number(), v.integer(), v.minValue(0)),
  view: v.string(),
  /** The current study's numbers as they were saved, to notice if another release changes them. */
  findings: v.nullable(v.string()),
  /** The entry that holds what each view keeps besides the studies. */
  kept: v.record(v.string(), v.string()),
});
export type Manifest = v.InferOutput<typeof manifest>;

export function damaged(name: string, why: string): InputError {
  return new InputError(`${name} is a damaged project file (${why}). Open another copy of it.`);
}

export function parseManifest(name: string, text: string): Manifest {
  const head = v.safeParse(
    v.pipe(
      v.string(),
      v.parseJson(),
      v.looseObject({ format: v.literal(FORMAT), version: v.number() }),
    ),
    text,
  );
  if (!head.success) throw damaged(name, `${MANIFEST} cannot be read`);
  if (head.output.version > VERSION) {
    throw new InputError(
      `${name} was saved by a newer Eigenpath (project format ${head.output.version}; this one reads up to ${VERSION}). Open it with a newer release.`,
    );
  }
  const whole = v.safeParse(manifest, head.output);
  if (!whole.success)
    throw damaged(name, `${v.getDotPath(whole.issues[0]) ?? MANIFEST} is not valid`);
  return whole.output;
}
