// Fields with defaults. A project saved before a field existed opens with its default.
import * as v from 'valibot';

/** One of these words; the first is the default. */
export function oneOf<const Words extends readonly [string, ...string[]]>(words: Words) {
  return v.optional(v.picklist(words), words[0] as Words[number]);
}

export function flag(usual: boolean) {
  return v.optional(v.boolean(), usual);
}

export function wholeBetween(least: number, most = Number.MAX_SAFE_INTEGER) {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

/** Null by default. */
export function maybe<Schema extends v.GenericSchema>(schema: Schema) {
  return v.nullish(schema, null);
}
