// What a host adds to the site, in one optional file beside it. docs/library.md describes it.
import * as v from 'valibot';
import { examples, InputError } from './messages.ts';

export const HOST_FILE = 'eigenpath.json';
const VERSION = 1;

/** The page may contact no other origin. */
const path = v.pipe(
  v.string(),
  v.regex(/^(?![a-z][\w+.-]*:|[/\\]{2})\S/i, 'Give a path on this site, not an address'),
);

/** Every kind of thing that a host offers has these. */
const offered = {
  title: v.pipe(v.string(), v.nonEmpty('Give a title')),
  summary: v.optional(v.string(), ''),
  credit: v.optional(v.string(), ''),
};

/** Each subject is an optional key, so that another can join without a new version. */
const hostSchema = v.object({
  version: v.optional(v.literal(VERSION, `This Eigenpath reads version ${VERSION} only`), VERSION),
  libraries: v.optional(v.array(v.object({ ...offered, file: path })), []),
});

export type HostConfiguration = v.InferOutput<typeof hostSchema> & {
  /** About keys that are misspelt, or meant for a later release. */
  warning?: string;
};

export const NO_CONFIGURATION: HostConfiguration = v.parse(hostSchema, {});

export function parseHostFile(text: string): HostConfiguration {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), hostSchema), text);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    const place = v.getDotPath(issue);
    throw new InputError(
      `This site’s ${HOST_FILE} cannot be used${place ? `, at ${place}` : ''}: ${issue.message}. Tell whoever runs the site.`,
    );
  }
  const unknown = Object.keys(JSON.parse(text) as object).filter(
    (key) => !(key in hostSchema.entries),
  );
  if (unknown.length === 0) return parsed.output;
  const warning = `This site’s ${HOST_FILE} has ${examples(unknown)}, which this Eigenpath does not know and has ignored.`;
  return { ...parsed.output, warning };
}
